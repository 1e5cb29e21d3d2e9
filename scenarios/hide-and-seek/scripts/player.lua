-- The goals of a player, in either role: three states for hiding and four for seeking.

---It knows that it has been seen only if it sees the seeker looking at it.
---@param _ Self
---@param agent Agent
---@return boolean
local function meets_seekers_eye(_, agent)
  local seeker = agent:nearest("seekers")
  return seeker ~= nil and agent:seen_by(seeker) ~= nil
end

---@param role string
---@return fun(self: Self, agent: Agent, data: any): boolean
local function next_role_is(role)
  return function(_, _, data)
    return data.role == role
  end
end

---@param _ Self
---@param agent Agent
local function leave_play(_, agent)
  agent:remove_tag("hiding")
end

local TAGGED = { on = "tagged", action = leave_play, to = "ready" }

return machine {
  args = { "hide_at?" },
  params = {
    count = param(15, { min = 0, max = 120 }), -- seconds that the seeker keeps its eyes shut
    walk = param(1.7, { min = 0.2, max = 5 }), -- metres a second, when nobody is racing
  },
  start = function(_, agent)
    return agent.group == "seekers" and "go_home" or "ready"
  end,
  transitions = {
    { on = "new_round", when = next_role_is("seeker"), action = leave_play, to = "go_home" },
    { on = "new_round", when = next_role_is("hider"), action = leave_play, to = "ready" },
  },
  states = {
    ready = {
      enter = function(self, agent)
        agent:limit { speed = self.walk }
      end,
      run = function(self)
        return self.hide_at and { "wait", seconds = 0 } or { "go_to", target = "home", within = 1 }
      end,
      transitions = { { on = "start", to = "hide" }, { on = "failed", after = 1, to = "ready" } },
    },
    hide = {
      enter = function(_, agent)
        agent:add_tag("hiding")
      end,
      run = function(self)
        return { "hider.lie_low", seconds = self.count, spot = self.hide_at }
      end,
      transitions = {
        TAGGED,
        { on = "spotted", to = "evade" },
        { when = meets_seekers_eye, to = "evade" },
        { on = "done", to = "evade" },
        { on = "failed", to = "evade" },
        -- Someone who has taken it over may walk it home while it still means to hide.
        {
          after = function(self)
            return self.count + 5
          end,
          when = function(_, agent)
            return agent:reached("home")
          end,
          to = "evade",
        },
      },
    },
    evade = {
      enter = function(_, agent)
        agent:avoid("seekers", { range = 3.5, weight = 0.9, fov = math.rad(200) })
      end,
      run = { "go_to", target = "home" },
      transitions = {
        TAGGED,
        {
          on = "done",
          action = function(self, agent)
            leave_play(self, agent)
            hud.say("Home!")
            agent:emit("safe")
          end,
          to = "ready",
        },
        { on = "failed", after = 1, to = "evade" },
      },
    },
    go_home = {
      enter = function()
        hud.say("I'll count. Go and hide!")
      end,
      run = { "go_to", target = "home" },
      transitions = { { on = "done", after = 3, to = "count" }, { on = "failed", after = 1, to = "go_home" } },
    },
    count = {
      enter = function(self, agent)
        self.count_began = world.time
        agent:limit { sight_range = 0 }
        agent:pose("cover_eyes")
        agent:send("hiders", "start")
        agent:emit("started")
      end,
      update = function(self)
        hud.say(self.count_began and math.ceil(self.count_began + self.count - world.time))
      end,
      run = function(self)
        return { "wait", seconds = self.count }
      end,
      transitions = {
        {
          on = "done",
          action = function(_, agent)
            hud.say("Ready or not!")
            agent:emit("counted")
          end,
          to = "seek",
        },
      },
    },
    seek = {
      enter = function(self, agent)
        agent:limit { speed = self.walk }
        agent:avoid("walls", { range = 0.8, weight = 0.45 })
      end,
      run = { "seeker.point_out", target = find("hiding", { as = "quarry" }) },
      transitions = { { on = "done", to = "chase" }, { on = "failed", to = "seek" } },
    },
    chase = {
      run = function(self)
        return { "seeker.catch", target = self.quarry }
      end,
      transitions = { { on = "done", to = "seek" }, { on = "failed", to = "seek" } },
    },
  },
}
