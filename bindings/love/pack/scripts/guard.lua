-- Walks from post to post, looks into noises, and chases and grabs whom it sees. Edit this while the game runs.

---@param _ Self
---@param agent Agent
---@return boolean
local function sees_thief(_, agent)
  return agent:sees("prey") ~= nil
end

---@param self Self
---@param agent Agent
local function walk(self, agent)
  agent:limit { speed = self.walk }
end

---@param self Self
---@param _ Agent
---@param sound { position: Vector }
local function note_noise(self, _, sound)
  self.clue = sound.position
end

local SEEN = { when = sees_thief, to = "notice" }
local HEARD = { on = "footstep", action = note_noise, to = "investigate" }

return machine {
  params = {
    walk = param(1.2, { min = 0.2, max = 4 }), -- metres a second, when it is not chasing
    reaction = param(0.6, { min = 0, max = 3 }), -- seconds from seeing the thief to running
    reach = param(1, { min = 0.6, max = 3 }), -- metres from which it grabs
  },
  start = "patrol",
  states = {
    patrol = {
      enter = walk,
      run = function()
        local posts = world:places("Post")
        return { "go_to", target = posts[math.random(#posts)] }
      end,
      transitions = { SEEN, HEARD, { on = "done", to = "look_round" }, { on = "failed", to = "look_round" } },
    },
    look_round = {
      update = function(_, agent)
        agent:face(agent.heading + 0.1)
      end,
      transitions = { SEEN, HEARD, { after = 2, to = "patrol" } },
    },
    investigate = {
      enter = function(self, agent)
        hud.say("?")
        walk(self, agent)
      end,
      run = function(self)
        return { "go_to", target = self.clue, within = 1 }
      end,
      transitions = { SEEN, { on = "done", to = "look_round" }, { on = "failed", to = "look_round" } },
    },
    notice = {
      enter = function(self, agent)
        hud.say("!")
        self.thief = agent:nearest("prey")
        self.clue = self.thief.position
        agent:face(self.thief)
      end,
      transitions = {
        {
          after = function(self)
            return self.reaction
          end,
          to = "chase",
        },
      },
    },
    chase = {
      update = function(self, agent)
        if sees_thief(self, agent) then
          self.clue = self.thief.position
        end
      end,
      run = function(self)
        return { "go_to", target = self.thief, within = self.reach }
      end,
      transitions = {
        { on = "done", to = "grab" },
        { on = "failed", to = "investigate" },
        {
          when = function(self, agent)
            return not sees_thief(self, agent)
          end,
          to = "investigate",
        },
      },
    },
    -- The game decides whether the grab lands.
    grab = {
      run = function(self)
        return { "act", name = "grab", target = self.thief, seconds = 0.3 }
      end,
      transitions = { { on = "done", to = "look_round" }, { on = "failed", to = "chase" } },
    },
  },
}
