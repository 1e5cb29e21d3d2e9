-- At every think, asks for a path to one point.

return behavior {
  args = { "target" },
  update = function(self, agent)
    agent.public.has_path = agent:path_to(self.target) ~= nil
  end,
}
