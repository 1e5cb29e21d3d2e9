-- Uses a place: it claims a slot or waits its turn, walks there, holds still and runs `run`.

local ON_THE_SPOT = 0.06 -- metres from its slot that it shuffles to
local SHUFFLING_SECONDS = 2 -- after which it makes do with where it is

---@param self Self
---@param _ Agent
---@param stand Stand
local function note_stand(self, _, stand)
  self.stand = stand
end

---@param self Self
---@return Call
local function walk(self)
  return { "go_to", target = self.stand, within = self.stand.within }
end

---@param self Self
---@param agent Agent
local function face(self, agent)
  if self.stand.heading then
    agent:face(self.stand.heading)
  end
end

---@param self Self
---@param agent Agent
local function stay(self, agent)
  agent:hold()
  face(self, agent)
end

---@param self Self
---@return number
local function patience_left(self)
  return math.max((self.patience or math.huge) - self.elapsed, 0)
end

local GRANTED = { on = "@granted", action = note_stand, to = "approach" }
local QUEUED = { on = "@queued", action = note_stand, to = "line_up" }
local MOVED_UP = { on = "@moved", action = note_stand, to = "line_up" }
local SLOT_MOVED = { on = "@moved", action = note_stand, to = "approach" }
local FULL = { after = patience_left, to = "failed", result = "full" }

return machine {
  args = { "target", "run?", "patience?" },
  calls = { "run" },
  enter = function(self, agent)
    agent:claim(self.target, { as = "slot", wait = self.patience ~= 0 })
  end,
  start = "ask",
  transitions = { { on = "@refused", to = "failed" } },
  states = {
    ask = { transitions = { GRANTED, QUEUED } },
    line_up = {
      run = walk,
      transitions = { GRANTED, FULL, MOVED_UP, { on = "done", to = "queue" }, { on = "failed", to = "queue" } },
    },
    queue = {
      enter = function(self, agent)
        if not self.stand.within and agent:clear_to(self.stand) then
          agent:attract(self.stand)
        end
        face(self, agent)
      end,
      transitions = { GRANTED, FULL, MOVED_UP },
    },
    approach = { run = walk, transitions = { QUEUED, SLOT_MOVED, { on = "done", to = "shuffle" } } },
    shuffle = {
      enter = function(self, agent)
        agent:attract(self.stand, { within = ON_THE_SPOT })
        face(self, agent)
      end,
      transitions = { QUEUED, SLOT_MOVED, { on = "@arrived", to = "turn" }, { after = SHUFFLING_SECONDS, to = "turn" } },
    },
    turn = {
      enter = stay,
      transitions = {
        QUEUED,
        SLOT_MOVED,
        { on = "@faced", to = "occupy" },
        {
          after = function(self)
            return self.stand.heading and SHUFFLING_SECONDS or 0
          end,
          to = "occupy",
        },
      },
    },
    occupy = {
      enter = stay,
      run = function(self)
        self.run = self.run or { "wait", seconds = math.huge }
        self.run["place?"] = self.stand.place
        return self.run
      end,
      transitions = { { on = "done", to = "done" }, QUEUED, SLOT_MOVED },
    },
  },
}
