-- Walks to its mirror image across the middle of the world.

return behavior {
  run = function(_, agent)
    return { "go_to", target = vec(world.size.x - agent.position.x, agent.position.y) }
  end,
}
