-- Claims the nearest free item of a kind or tag, walks to it and picks it up.

local LEANING_REACH = 0.95 -- metres beyond its own body
local NEAR = 4 -- metres, within which it tries another side of the item if it is held up

---@param self Self
---@param _ Agent
---@param item Item
local function note_item(self, _, item)
  self.item = item
end

---@param self Self
---@return Item
local function the_item(self)
  return self.item
end

---@param _ Self
---@param agent Agent
---@return boolean
local function is_held_up(_, agent)
  return agent.velocity:length() < 0.2 * agent.speed
end

---Whether it can get no nearer, as when somebody sits in front of the item, and can reach it from here.
---@param self Self
---@param agent Agent
---@return boolean
local function must_lean(self, agent)
  return is_held_up(self, agent) and agent:reached(self.item, agent.radius + LEANING_REACH)
end

---Whether it is held up near the item, and has found a free point beside it to try from.
---@param self Self
---@param agent Agent
---@return boolean
local function finds_other_side(self, agent)
  if not (is_held_up(self, agent) and agent:reached(self.item, agent.radius + NEAR)) then
    return false
  end
  local within = agent.radius + LEANING_REACH
  self.side =
    agent:query({ around = self.item, within = within, spacing = within / 4, reachable = true, unclaimed = true })[1]
  return self.side ~= nil
end

local GRANTED = { on = "@granted", action = note_item, to = "fetch" }
local ANOTHER_ITEM = { on = "@moved", action = note_item, to = "fetch" }
local QUEUED = { on = "@queued", to = "ask" }

return machine {
  args = { "target" },
  params = {
    patience = param(0, { min = 0, max = 3600 }), -- seconds that it waits for an item to be free
    seconds = param(0.4, { min = 0, max = 60 }), -- that it takes to pick the item up
  },
  enter = function(self, agent)
    agent:claim(self.target, { as = "item", wait = self.patience > 0 })
  end,
  start = "ask",
  transitions = {
    {
      on = "@refused",
      to = "failed",
      result = function(_, _, why)
        return why == "no path" and why or "none"
      end,
    },
  },
  states = {
    ask = {
      transitions = {
        GRANTED,
        {
          on = "@queued",
          after = function(self)
            return self.patience
          end,
          to = "failed",
          result = "none",
        },
      },
    },
    fetch = {
      run = function(self)
        return { "go_to", target = self.item }
      end,
      transitions = {
        ANOTHER_ITEM,
        QUEUED,
        { on = "done", to = "reach" },
        { every = 1, when = must_lean, to = "reach" },
        { every = 1, after = 1, when = finds_other_side, to = "go_round" },
      },
    },
    go_round = {
      run = function(self)
        return { "go_to", target = self.side }
      end,
      transitions = { ANOTHER_ITEM, QUEUED, { on = "done", to = "fetch" }, { on = "failed", to = "fetch" } },
    },
    reach = {
      enter = function(self, agent)
        agent:face(self.item)
        agent:pose("reach")
      end,
      transitions = {
        ANOTHER_ITEM,
        QUEUED,
        {
          after = function(self)
            return self.seconds
          end,
          action = function(self, agent)
            agent:take(self.item)
          end,
          to = "check",
        },
      },
    },
    check = {
      transitions = {
        {
          when = function(self, agent)
            return self.item.holder == agent
          end,
          to = "done",
          result = the_item,
        },
        { to = "ask" },
      },
    },
  },
}
