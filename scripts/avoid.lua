-- Makes the agent keep its distance from walls, doors and other agents for the rest of its life. Done at once.

return machine {
  args = {},
  -- Below 0.5, a weight never outweighs a goal, so the agent can still reach a wall or catch another agent.
  params = {
    walls = param(0.45, { min = 0, max = 10 }),
    doors = param(0.45, { min = 0, max = 10 }),
    agents = param(0.4, { min = 0, max = 10 }),
    range = param(0.8, { min = 0.05, max = 20 }), -- metres
    fov = param(math.rad(220), { min = 0, max = 2 * math.pi }), -- the sector that it senses, in radians
  },
  start = "bind",
  states = {
    bind = {
      enter = function(self, agent)
        agent:avoid("walls", { weight = self.walls, range = self.range, fov = self.fov, lasting = true })
        agent:avoid("doors", { weight = self.doors, range = self.range, fov = self.fov, lasting = true })
        agent:avoid(nil, { weight = self.agents, range = self.range, fov = self.fov, lasting = true })
      end,
      transitions = { { to = "done" } },
    },
  },
}
