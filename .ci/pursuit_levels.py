"""Generates levels for the `pursuit` pack: two meadows, joined by a passage with two blind corners."""

import random

WIDTH = 44
HEIGHT = 28
# That of the passage, and of the wall that parts the meadows from the west.
THICKNESS = 2
RIDGE_DEPTH = 6


def outcrop(chance: random.Random, wall: int) -> list[list[int]]:
    """It stands on the southern edge of the west, short of the way round the wall."""
    left = chance.randint(3, wall - 9)
    right = left + chance.randint(2, 5)
    tip = chance.randint(11, 23)
    return [[left, HEIGHT], [left, tip], [right, tip], [right, HEIGHT]]


def level(number: int) -> str:
    """Keys for a scenario that extends one of the pack's. The same number gives the same text."""
    chance = random.Random(number)
    wall = chance.randint(22, 29)
    wall_end = HEIGHT - chance.randint(3, 7)
    east = wall + THICKNESS
    top = chance.randint(8, 13)
    bottom = top + RIDGE_DEPTH
    north_mouth = chance.randint(38, 41)
    south_mouth = north_mouth - chance.randint(3, 5)
    west_ridge = [
        [wall, 0],
        [east, 0],
        [east, top],
        [north_mouth, top],
        [north_mouth, top + THICKNESS],
        [south_mouth, top + THICKNESS],
        [south_mouth, bottom],
        [east, bottom],
        [east, wall_end],
        [wall, wall_end],
    ]
    east_ridge = [
        [north_mouth + THICKNESS, top],
        [WIDTH, top],
        [WIDTH, bottom],
        [south_mouth + THICKNESS, bottom],
        [south_mouth + THICKNESS, bottom - THICKNESS],
        [north_mouth + THICKNESS, bottom - THICKNESS],
    ]
    lines = [
        f"walls.outcrop.polygon = {outcrop(chance, wall)}",
        f"walls.ridge_west.polygon = {west_ridge}",
        f"walls.ridge_east.polygon = {east_ridge}",
        f"places.north.circle = {[chance.randint(east + 3, WIDTH - 3), 4, 2]}",
        f"places.south.circle = {[chance.randint(east + 3, WIDTH - 3), HEIGHT - 4, 2]}",
        f"places.den.circle = {[chance.randint(3, wall - 3), chance.randint(3, 8), 2]}",
    ]
    return "\n".join(lines) + "\n"
