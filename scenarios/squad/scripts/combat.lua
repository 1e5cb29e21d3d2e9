-- What both sides do in a fight: choose a foe, find cover, and fire from it.

local TOO_CLOSE = 5 -- metres from the foe, inside which nothing counts as cover
local SNUG = 0.9 -- metres from the wall that it hides behind, at most
local BULLET_SPEED = 45 -- metres a second

---Keeps `memory.foe` on the nearest enemy in sight, or else on the last one, while that is alive and on this floor.
---@param _ Self
---@param agent Agent
---@return boolean
local function has_foe(_, agent)
  local seen, foe = agent:nearest("prey"), agent.memory.foe
  if seen and not foe then
    agent:sound("contact", { range = 15, data = { foe = seen } })
  end
  foe = seen or foe
  agent.memory.foe = foe and foe.alive and foe.floor == agent.floor and foe or nil
  return agent.memory.foe ~= nil
end

---The nearest free point by a wall that hides a crouching body from the enemy, and lets a standing one fire.
---@param self Self
---@param agent Agent
---@return Point?
local function find_cover(self, agent)
  local foe = agent.memory.foe
  return agent:query({
    within = self.within,
    hidden_from = { foe, "prey" },
    sees = foe,
    unclaimed = true,
    reachable = true,
    limit = 1,
    score = function(point)
      local from = { position = point, floor = foe.floor }
      local wall = world:cast(from, foe, { blocks = "bodies", agents = false })
      local is_snug = wall and wall.position:distance(point) < SNUG and point:distance(foe.position) > TOO_CLOSE
      return is_snug and -point:distance(agent.position) or nil
    end,
  })[1]
end

---A shot that is not true still lands near the foe, and keeps its head down.
---@param self Self
---@param agent Agent
local function shoot(self, agent)
  local foe = agent.memory.foe
  local is_true = agent:sees(foe) and math.random() < self.accuracy
  local astray = vec(0.9, 0):rotate(agent:offset(foe):angle() + (math.random() < 0.5 and 1.4 or -1.4))
  agent:launch("bullet", is_true and foe or foe.position + astray, { speed = BULLET_SPEED })
end

local fire = machine {
  args = {},
  params = {
    accuracy = param(0.3, { min = 0, max = 1 }), -- the share of its shots that are aimed true
    burst = param(2, { min = 0.5, max = 10 }), -- seconds
  },
  start = "aim",
  states = {
    aim = {
      enter = function(_, agent)
        agent:face(agent.memory.foe)
        agent:pose("aim")
      end,
      transitions = {
        { every = 0.5, action = shoot, to = "aim" },
        {
          when = function(self)
            return self.elapsed > self.burst
          end,
          to = "done",
        },
      },
    },
  },
}

---@param self Self
---@param agent Agent
---@return boolean
local function is_blown(self, agent)
  local foe = agent.memory.foe
  return agent.crouching
    and (agent:seen_by("predator") ~= nil or agent:sense(foe) > agent.sight_range or foe ~= self.foe)
end

---Claims cover, runs there, and then ducks and fires by turns. Near misses keep it down.
local fight_from_cover = machine {
  args = {},
  params = { within = param(10, { min = 1, max = 30 }) }, -- metres that it would run for cover
  enter = function(self, agent)
    self.foe, self.cover = agent.memory.foe, find_cover(self, agent)
    if self.cover then
      agent:claim(self.cover)
    end
  end,
  start = "ask",
  transitions = { { on = "@refused", to = "done" } },
  states = {
    ask = { transitions = { { on = "@granted", to = "run" }, { to = "failed", result = "no cover", after = 0.1 } } },
    run = {
      run = function(self)
        return { "go_to", target = self.cover, within = 0.15 }
      end,
      transitions = { { on = "done", to = "duck" } },
    },
    duck = {
      enter = function(self, agent)
        agent:crouch()
        agent:hold()
        agent:face(self.foe)
      end,
      transitions = {
        { after = 0.5, when = is_blown, to = "failed", result = "exposed" },
        {
          after = function()
            return 1 + math.random()
          end,
          to = "fire",
        },
      },
    },
    fire = {
      run = fire,
      transitions = { { on = "near_miss", after = 1, to = "duck" }, { on = "done", to = "duck" } },
    },
  },
}

return {
  has_foe = has_foe,
  fire = fire,
  fight_from_cover = fight_from_cover,
  ---The `on` of a fighter's outermost activity.
  listen = {
    ---@type fun(self: Self, agent: Agent, share: number)
    health = function(_, _, share)
      hud.bar("health", share)
    end,
    ---@type fun(self: Self, agent: Agent, call: Sound, caller: Agent)
    contact = function(_, agent, call, caller)
      agent.memory.foe = agent.memory.foe or (caller.group == agent.group and call.foe or nil)
    end,
  },
}
