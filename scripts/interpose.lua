-- Stands between `target` and `from`, wherever they go, and faces `from`.

local IN_POSITION = 0.5 -- metres from its point, within which it turns to face

return machine {
  args = { "target", "from" },
  params = { share = param(0.5, { min = 0, max = 1 }) }, -- of the way from `target` to `from`
  enter = function(self, agent)
    self.target, self.from = agent:resolve(self.target), agent:resolve(self.from)
    agent:attract(self.target, { weight = 0 }) -- only to learn whether either is gone
    agent:attract(self.from, { weight = 0 })
  end,
  start = "stand",
  states = {
    stand = {
      update = function(self, agent)
        local to_target = agent:offset(self.target)
        local point = agent.position + to_target + (agent:offset(self.from) - to_target) * self.share
        local path = not agent:clear_to(point) and agent:path_to(point, { open_doors = false, nearest = true })
        if path then
          agent:follow(path)
        else
          agent:attract(point)
        end
        if agent:reached(point, IN_POSITION) then
          agent:face(self.from)
        end
      end,
      transitions = { { on = "@gone", to = "failed", result = "the target is gone" } },
    },
  },
}
