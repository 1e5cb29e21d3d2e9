-- What a guard does about its suspicion: patrol, investigate, raise the alarm, chase, search, and patrol again.

---@param self Self
---@param agent Agent
---@return boolean
local function curious(self, agent)
  return agent.public.suspicion >= self.curious
end

---@param _ Self
---@param agent Agent
---@return boolean
local function sees_thief(_, agent)
  return agent:sees("prey") ~= nil
end

---@param self Self
---@param agent Agent
---@return boolean
local function certain(self, agent)
  return agent.public.suspicion >= 1 and sees_thief(self, agent)
end

---@param self Self
---@param agent Agent
local function walk(self, agent)
  agent:limit { speed = self.walk }
end

---@param _ Self
---@param agent Agent
---@param alarm { thief: Vector }
local function note_alarm(_, agent, alarm)
  agent.public.suspicion, agent.memory.clue = 1, alarm.thief
end

local CERTAIN = { when = certain, to = "raise_alarm" }
local CALLED = { on = "alarm", action = note_alarm, to = "respond" }

return machine {
  params = {
    curious = param(0.3, { min = 0.05, max = 1 }), -- the suspicion at which it leaves its route
    walk = param(1.2, { min = 0.2, max = 5 }), -- metres a second, when it is not running
    shout = param(25, { min = 0, max = 100 }), -- metres that its alarm carries
    shout_seconds = param(0.8, { min = 0, max = 10 }), -- that it stands still to raise it
    search_seconds = param(20, { min = 0, max = 600 }), -- before it gives the thief up
  },
  enter = function(_, agent)
    agent.public.suspicion = 0
  end,
  alongside = { "suspicion", "footsteps" },
  start = "patrol",
  states = {
    patrol = {
      enter = walk,
      run = "patrol",
      transitions = { CERTAIN, CALLED, { when = curious, to = "investigate" } },
    },
    investigate = {
      enter = walk,
      run = "investigate",
      transitions = { CERTAIN, CALLED, { on = "done", to = "patrol" } },
    },
    raise_alarm = {
      enter = function(self, agent)
        self.thief = agent:nearest("prey")
        agent.memory.clue = self.thief.position
        agent:face(self.thief)
        agent:sound("alarm", { range = self.shout, data = { thief = agent.memory.clue } })
      end,
      run = function(self)
        return { "seeker.point_out", target = self.thief }
      end,
      transitions = {
        {
          after = function(self)
            return self.shout_seconds
          end,
          to = "respond",
        },
      },
    },
    -- It runs to where the thief was last seen, by itself or by whoever shouted.
    respond = {
      run = function(_, agent)
        return { "go_to", target = agent.memory.clue, within = 3 * agent.radius }
      end,
      transitions = {
        { when = sees_thief, to = "chase" },
        CALLED,
        { on = "done", to = "search" },
        { on = "failed", to = "search" },
      },
    },
    chase = {
      run = function(_, agent)
        return { "seeker.catch", target = agent:nearest("prey") }
      end,
      transitions = { { on = "done", to = "patrol" }, { on = "failed", to = "search" } },
    },
    -- The standard `find` goes through the rooms one by one.
    search = {
      enter = walk,
      run = { "find", what = "prey" },
      transitions = {
        { when = sees_thief, to = "raise_alarm" },
        CALLED,
        { on = "failed", to = "patrol" },
        {
          after = function(self)
            return self.search_seconds
          end,
          to = "patrol",
        },
      },
    },
  },
}
