-- Looks for something, region by region, until it is in sight or nowhere is left.
-- An argument written `find(...)` runs this.

local LEAVING_A_REGION = 1000 -- metres that it would walk to finish a search region that the scenario draws

---What is wanted, if it is in sight: an agent by selector, or a place, door or wall by name, tag or handle.
---@param self Self
---@param agent Agent
---@return any
local function sighted(self, agent)
  for _, thing in ipairs(self.things) do
    if agent:sees(thing) then
      return agent:sees(thing)
    end
  end
end

---@param self Self
---@param agent Agent
---@return Lead?
local function best_lead(self, agent)
  local best, lowest = nil, math.huge
  for _, lead in ipairs(agent:unexplored()) do
    local _, angle = agent:sense(lead.toward)
    local score = lead.distance + self.momentum * math.abs(angle) + self.thoroughness * lead.doorways
    local leaves_place = self.lead and self.lead.place and lead.place ~= self.lead.place
    score = leaves_place and score + LEAVING_A_REGION or score
    score = self.score and require(self.score)(agent, lead) or score
    if score < lowest then
      best, lowest = lead, score
    end
  end
  return best
end

return machine {
  args = { "what", "score?" },
  params = {
    momentum = param(0.8, { min = 0, max = 10 }), -- metres that it would walk to save turning a radian
    thoroughness = param(4, { min = 0, max = 50 }), -- metres that it would walk to finish a room before leaving it
  },
  enter = function(self, agent)
    self.things = {}
    if type(self.what) == "string" then
      for _, tagged in ipairs { world:places(self.what), world:doors(self.what), world:walls(self.what) } do
        table.move(tagged, 1, #tagged, #self.things + 1, self.things)
      end
    end
    self.things[1] = self.things[1] or self.what
    agent:begin_search()
  end,
  start = "explore",
  transitions = { { when = sighted, to = "done", result = sighted } },
  states = {
    explore = {
      run = function(self, agent)
        self.lead = best_lead(self, agent)
        if not self.lead then
          return { "wait", seconds = 0 }
        end
        local position, floor = self.lead.position, self.lead.floor
        return { "explore", target = floor and { position = position, floor = floor } or position }
      end,
      transitions = {
        {
          when = function(self)
            return not self.lead
          end,
          to = "failed",
          result = "nowhere left to look",
        },
        {
          when = function(self, agent)
            return agent:sees(self.lead) or agent:region_state(self.lead.region) == "explored"
          end,
          to = "explore",
        },
        { on = "done", to = "skip" },
        { on = "failed", to = "skip" },
      },
    },
    -- It has done what it could and still cannot see the spot.
    skip = {
      enter = function(self, agent)
        agent:cross_off(self.lead.region)
      end,
      transitions = { { to = "explore" } },
    },
  },
}
