-- A choice: paces the yard, fights whoever gets in, and falls back to the flag once it is badly hurt.

local combat = require("combat")

---@param self Self
---@param agent Agent
---@return number
local function threatened(self, agent)
  return combat.has_foe(self, agent) and 1 or 0
end

---@param _ Self
---@param agent Agent
---@return number
local function hurt(_, agent)
  return curve.linear(agent.public.health, 8, 4)
end

---@param _ Self
---@param agent Agent
---@return number
local function off_the_roof(_, agent)
  return agent.floor == "roof" and 0 or 1
end

local fight = tree.fallback {
  keep = combat.has_foe,
  { combat.fight_from_cover, within = 5 },
  { combat.fire, accuracy = 0.5 },
}

return choice {
  every = 0.25,
  on = combat.listen,
  options = {
    { name = "fall_back", score = { hurt = hurt, off_the_roof = off_the_roof }, run = { "go_to", target = "flag" } },
    { name = "fight", score = { threatened = threatened, will = 0.6 }, run = fight },
    { name = "pace", score = { off_the_roof = off_the_roof, boredom = 0.1 }, run = { "wander", range = 2, pause = 6 } },
  },
}
