-- Holds a walker as an argument, heads for it, and ends with it as its result.

return behavior {
  args = { "walker" },
  params = {
    seconds = 6,
  },
  update = function(self, agent)
    agent:attract(self.walker)
    if self.elapsed >= self.seconds then
      return "done", self.walker
    end
  end,
}
