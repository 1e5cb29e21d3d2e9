-- Walks in a random direction.

return behavior {
  enter = function(_, agent)
    agent:steer(vec(1, 0):rotate(math.random() * 2 * math.pi))
    agent:avoid("walls")
  end,
}
