-- Goes to a door, pulls it shut, and steps clear of its swing on the side that it came from.

---@param self Self
---@return boolean
local function is_closed(self)
  return self.target.closed
end

return machine {
  args = { "target" },
  params = { patience = param(8, { min = 0, max = 600 }) }, -- seconds that it waits for the door to swing
  enter = function(self)
    self.target = type(self.target) == "string" and world:door(self.target) or self.target
  end,
  start = "approach",
  transitions = { { when = is_closed, to = "done", result = "closed" } },
  states = {
    approach = {
      run = function(self)
        return { "go_to", target = self.target }
      end,
      transitions = { { on = "done", to = "pull" } },
    },
    pull = {
      enter = function(self, agent)
        local door = self.target
        local half = door.position - door.hinge
        local out = half:unit():rotate(math.pi / 2)
        local side = out:dot(agent:offset(door)) > 0 and -1 or 1
        agent:close(door)
        agent:face(door)
        agent:attract(door.position + half + out * side * (2 * half:length() + agent.radius), { weight = 2 })
      end,
      transitions = {
        {
          after = function(self)
            return self.patience
          end,
          to = "failed",
          result = "blocked",
        },
      },
    },
  },
}
