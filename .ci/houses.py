"""Random houses of sixteen rooms, for measuring the search."""

import random
from dataclasses import dataclass
from typing import NamedTuple

ROOMS_ACROSS = 4
# Metres.
ROOM_WIDTH = 5
DOOR_WIDTH = 1.0
# The chance of a door between two rooms that are already connected.
EXTRA_DOOR_CHANCE = 0.2


class Room(NamedTuple):
    column: int
    row: int


@dataclass(frozen=True)
class Partition:
    """The wall between a room and the one to its east or south."""

    near: Room
    far: Room

    def point(self, metres: float) -> list[float]:
        x = self.far.column * ROOM_WIDTH + metres * (self.far.row - self.near.row)
        y = self.far.row * ROOM_WIDTH + metres * (self.far.column - self.near.column)
        return [x, y]

    def table(self, name: str, start: float, end: float) -> str:
        """A wall or a door along a stretch of it, as TOML."""
        return f"[{name}]\nline = {[self.point(start), self.point(end)]}\n"


def partitions_of(rooms: list[Room]) -> list[Partition]:
    partitions = []
    for room in rooms:
        for neighbor in (Room(room.column + 1, room.row), Room(room.column, room.row + 1)):
            if neighbor in rooms:
                partitions.append(Partition(near=room, far=neighbor))
    return partitions


def hiding_position(dice: random.Random, room: Room, *, in_corner: bool) -> list[float]:
    def inset() -> float:
        if in_corner:
            return dice.choice([0.36, ROOM_WIDTH - 0.36])
        return dice.uniform(0.4, ROOM_WIDTH - 0.4)

    return [room.column * ROOM_WIDTH + inset(), room.row * ROOM_WIDTH + inset()]


def house(seed: int) -> str:
    """The hider's `at` and the level, as TOML. With an odd seed, the hider is in a corner.

    Closed doors join the rooms along a random spanning tree, and in a few more places.
    """
    dice = random.Random(seed)
    rooms = [Room(column, row) for column in range(ROOMS_ACROSS) for row in range(ROOMS_ACROSS)]
    partitions = partitions_of(rooms)
    dice.shuffle(partitions)
    hider = hiding_position(dice, dice.choice(rooms), in_corner=seed % 2 == 1)
    width = ROOM_WIDTH * ROOMS_ACROSS
    text = f"at = [{hider}]\n[world]\nsize = {[width, width]}\n"

    connected_to = {room: {room} for room in rooms}
    for number, partition in enumerate(partitions):
        if partition.far in connected_to[partition.near] and dice.random() > EXTRA_DOOR_CHANCE:
            text += partition.table(f"walls.w{number}", 0, ROOM_WIDTH)
            continue
        joined = connected_to[partition.near] | connected_to[partition.far]
        for room in joined:
            connected_to[room] = joined
        door_start = dice.uniform(0.5, ROOM_WIDTH - 0.5 - DOOR_WIDTH)
        door_end = door_start + DOOR_WIDTH
        text += partition.table(f"walls.w{number}", 0, door_start)
        text += partition.table(f"walls.v{number}", door_end, ROOM_WIDTH)
        text += partition.table(f"doors.d{number}", door_start, door_end)
    return text
