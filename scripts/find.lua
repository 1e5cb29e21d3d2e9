-- Looks for something, region by region, until it is in sight or nowhere is left.
-- An argument written `find(...)` runs this.

local LEAVING_A_REGION = 1000 -- metres that it would walk to finish a search region that the scenario draws
local ROUNDING = 0.001 -- metres

---What is wanted, if it is in sight: an agent by selector, or a place, door or wall by name, tag or handle.
---@param self Self
---@param agent Agent
---@return any
local function sighted(self, agent)
  if not self.things then
    return agent:sees(self.what)
  end
  for _, thing in ipairs(self.things) do
    if agent:sees(thing) then
      return agent:sees(thing)
    end
  end
end

---@param self Self
---@param lead Lead
---@return boolean
local function leaves_place(self, lead)
  return self.lead ~= nil and self.lead.place ~= nil and lead.place ~= self.lead.place
end

---@param self Self
---@param agent Agent
---@param leads Lead[]
---@return Lead?
local function best_lead(self, agent, leads)
  local best, lowest = nil, math.huge
  for _, lead in ipairs(leads) do
    local _, angle = agent:sense(lead.toward)
    local score = lead.distance + self.momentum * math.abs(angle) + self.thoroughness * lead.doorways
    score = leaves_place(self, lead) and score + LEAVING_A_REGION or score
    score = self.score and require(self.score)(agent, lead) or score
    if score < lowest then
      best, lowest = lead, score
    end
  end
  return best
end

---The lead that takes the least walking and turning is the best, unless something else counts against it.
---@param self Self
---@param agent Agent
---@return Lead|false|nil lead False if it must wait for `@planned`.
local function next_lead(self, agent)
  if not self.score and self.momentum >= 0 and self.thoroughness >= 0 then
    local easiest = agent:unexplored { queue = true, momentum = self.momentum, margin = ROUNDING }
    if not easiest then
      return false
    end
    local best = best_lead(self, agent, easiest)
    if not best or (best.doorways == 0 and not leaves_place(self, best)) then
      return best
    end
  end
  local leads = agent:unexplored { queue = true }
  return leads and best_lead(self, agent, leads)
end

---`self` is copied at every think, so it keeps no more of a lead than it needs.
---@param lead Lead
---@return table
local function essentials(lead)
  return { region = lead.region, position = lead.position, floor = lead.floor, height = lead.height, place = lead.place }
end

---@param self Self
---@param agent Agent
---@return boolean
local function needs_lead(self, agent)
  return self.is_queued or agent:sees(self.lead) or agent:region_state(self.lead.region) == "explored"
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
    self.things = self.things[1] and self.things
    agent:begin_search()
  end,
  start = "explore",
  transitions = { { when = sighted, to = "done", result = sighted } },
  states = {
    explore = {
      enter = function(self, agent)
        local lead = next_lead(self, agent)
        self.is_queued = lead == false or nil
        if lead ~= false then
          self.lead = lead and essentials(lead)
        end
      end,
      run = function(self)
        if self.is_queued or not self.lead then
          return { "wait", seconds = self.is_queued and math.huge or 0 }
        end
        local position, floor = self.lead.position, self.lead.floor
        return { "explore", target = floor and { position = position, floor = floor } or position }
      end,
      transitions = {
        {
          after = function(self)
            return (self.lead or self.is_queued) and math.huge or 0
          end,
          to = "failed",
          result = "nowhere left to look",
        },
        { on = "@planned", when = needs_lead, to = "explore" },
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
