-- Strolls, and now and then stops for a rest.

return choice {
  options = {
    { name = "rest", run = { "wait", seconds = 3 }, score = 0.8, cooldown = 10 },
    { name = "stroll", run = "wander", score = 0.2 },
  },
}
