-- The same watchman as a tree and as a machine. He walks a beat, but stands still while he is hurt or sees a thief.

---@param _ Self
---@param agent Agent
---@return boolean
local function is_hurt(_, agent)
  return (world.tick + agent.id) % 400 < 20
end

---@param _ Self
---@param agent Agent
---@return Agent?
local function sees_thief(_, agent)
  return agent:nearest("thieves")
end

---@param self Self
---@param agent Agent
local function note_post(self, agent)
  self.post = agent.position
end

---@param self Self
---@return Call
local function walk_out(self)
  return { "go_to", target = self.post + vec(8, 0) }
end

---@param self Self
---@return Call
local function walk_back(self)
  return { "go_to", target = self.post }
end

local STAND = { "wait", seconds = 1 }

return {
  as_tree = tree.loop(
    math.huge,
    tree.fallback {
      reactive = true,
      tree.sequence { tree.condition(is_hurt), STAND },
      tree.sequence { tree.condition(sees_thief), STAND },
      tree.sequence { walk_out, walk_back },
    },
    { enter = note_post }
  ),
  as_machine = machine {
    enter = note_post,
    start = "out",
    transitions = { { when = is_hurt, to = "rest" } },
    states = {
      rest = { run = STAND, transitions = { { on = "done", to = "out" } } },
      stare = { run = STAND, transitions = { { on = "done", to = "out" } } },
      out = { run = walk_out, transitions = { { when = sees_thief, to = "stare" }, { on = "done", to = "back" } } },
      back = { run = walk_back, transitions = { { when = sees_thief, to = "stare" }, { on = "done", to = "out" } } },
    },
  },
}
