-- Turns on the spot to a target or a heading, in cycles of at most a quarter turn: one foot leads, the other follows.

local QUARTER = math.pi / 2

---@param self Self
---@return boolean
local function turned(self)
  return math.abs(self.left) <= self.within
end

return machine {
  args = { "target" },
  params = {
    direction = "shortest", -- or "clockwise" or "counterclockwise", as seen on screen
    finish = true, -- false leaves the last cycle open, which looks better when a walk follows
    within = param(0.03, { min = 0, max = 3 }), -- radians that are not worth turning
  },
  enter = function(self, agent)
    local heading = type(self.target) == "number" and self.target
    local _, angle = agent:sense(heading and agent.position + vec(1, 0):rotate(heading) or self.target)
    local way = ({ shortest = 0, clockwise = 1, counterclockwise = -1 })[self.direction]
    assert(way, '`direction` must be "shortest", "clockwise" or "counterclockwise"')
    self.left = angle
    if way * angle < 0 and not turned(self) then
      self.left = angle + way * 2 * math.pi
    end
  end,
  start = "measure",
  states = {
    measure = {
      transitions = { { when = turned, to = "done" }, { to = "lead" } },
    },
    lead = {
      enter = function(self, agent)
        local angle = math.max(-QUARTER, math.min(QUARTER, self.left))
        self.left, self.heading = self.left - angle, agent.heading + angle
        agent:face(self.heading)
      end,
      transitions = {
        {
          on = "@faced",
          when = function(self, agent)
            return turned(self) and (not self.finish or agent.gait == "forces")
          end,
          to = "done",
        },
        { on = "@faced", to = "follow" },
      },
    },
    follow = {
      enter = function(self, agent)
        agent:face(self.heading)
      end,
      transitions = {
        { on = "@settled", when = turned, to = "done" },
        { on = "@settled", to = "lead" },
      },
    },
  },
}
