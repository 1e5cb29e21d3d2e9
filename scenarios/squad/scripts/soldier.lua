-- One of the squad. It fights while it knows of a foe, and otherwise leads the way or keeps formation.

local combat = require("combat")

local FLANKING_RANGE = 9 -- metres from the foe
local CLOSE_ENOUGH = 6 -- metres from the foe, when it has no cover
local WORTH_FLANKING = 8 -- metres; any nearer to that point, it has a good angle already

---@param _ Self
---@param agent Agent
---@return boolean
local function leads(_, agent)
  return world.public.leader == agent
end

---@param _ Self
---@param agent Agent
---@return boolean
local function is_flanker(_, agent)
  return world.public.flanker == agent and agent.memory.foe.group == "riflemen"
end

---Finds a point to the side of the foe, as the rest of the squad sees it.
---@param self Self
---@param agent Agent
---@return boolean
local function finds_flank(self, agent)
  local foe = agent.memory.foe
  local front = (world.public.leader.position - foe.position):unit()
  self.flank = agent:query({
    around = foe,
    within = FLANKING_RANGE + 2,
    sees = foe,
    reachable = true,
    limit = 1,
    score = function(point)
      local offset = point - foe.position
      local squareness = 1 - math.abs(offset:unit():dot(front) + 0.15)
      return squareness - 0.1 * math.abs(offset:length() - FLANKING_RANGE) - 0.005 * point:distance(agent.position)
    end,
  })[1]
  return self.flank ~= nil and agent:sense(self.flank) > WORTH_FLANKING
end

---Screens the middle of its run from the foe.
---@param self Self
---@param agent Agent
local function throw_smoke(self, agent)
  local midway = (agent.position + self.flank.position) / 2
  hud.say("Smoke out!")
  agent:launch("smoke", midway + (agent.memory.foe.position - midway) * 0.4, { arc = true })
end

local flank = tree.sequence {
  name = "flank",
  tree.condition(is_flanker),
  tree.succeed(tree.timeout(4, combat.fight_from_cover)),
  tree.condition(finds_flank),
  tree.action(throw_smoke),
  { "wait", seconds = 1.5 },
  function(self)
    return { "go_to", target = self.flank }
  end,
  tree.loop(4, { combat.fire, accuracy = 0.6 }),
}

---@param _ Self
---@param agent Agent
---@return Call
local function close_in(_, agent)
  return { "go_to", target = agent.memory.foe, within = CLOSE_ENOUGH }
end

local fight = tree.fallback {
  name = "fight",
  tree.cooldown(20, flank),
  tree.timeout(20, combat.fight_from_cover),
  tree.sequence { name = "push", tree.succeed(tree.timeout(1.5, close_in)), combat.fire },
}

local set_charge = operator {
  enter = function(_, agent)
    hud.say("Fire in the hole!")
    agent:pose("reach")
  end,
  run = { "wait", seconds = 2.5 },
  effect = function(_, agent)
    agent:emit("charge_set")
  end,
}

local advance = tree.sequence {
  name = "advance",
  tree.fallback {
    tree.condition(function()
      return world.public.is_breached
    end),
    tree.sequence { { "use", target = "breach", run = set_charge }, { "wait", seconds = 0.5 } },
  },
  { "go_to", target = "flag" },
  { "wait", seconds = 1 },
}

---@return Call
local function fall_in()
  return { "formation", leader = world.public.leader, shape = "wedge", spacing = 1.8 }
end

return tree.loop(
  math.huge,
  tree.succeed(tree.fallback {
    reactive = true,
    tree.sequence { reactive = true, tree.condition(combat.has_foe), fight },
    tree.sequence { reactive = true, tree.condition(leads), advance },
    fall_in,
  }),
  { on = combat.listen }
)
