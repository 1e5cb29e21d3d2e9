-- Weighs hunger and loneliness against the day's work, and goes to bed at night.

---A score that rises from 0 to 1 as the seconds since a need was last met go from `from` to `to`.
---@type fun(need: string, from: number, to: number): fun(self: Self, agent: Agent): number
local function rising(need, from, to)
  return function(_, agent)
    return curve.linear(world.time - agent.memory[need], from, to)
  end
end

---Holds a pose and says something, and has then met a need.
---@type fun(need: string, seconds: number, pose: string?, words: string[]): OperatorSpec
local function meeting(need, seconds, pose, words)
  return operator {
    name = need,
    run = { "wait", seconds = seconds },
    enter = function(_, agent)
      hud.say(words[math.random(#words)])
      if pose then
        agent:pose(pose)
      end
    end,
    effect = function(_, agent)
      agent.memory[need] = world.time
      agent:emit(need)
    end,
  }
end

---@type fun(): number
local function night()
  return world.public.is_night and 2 or 0
end

local dine = behavior {
  enter = function(_, agent)
    agent:add_tag("seated")
  end,
  run = meeting("ate", 24, "sit", { "Stew!", "At last." }),
  exit = function(_, agent)
    agent:remove_tag("seated")
    agent:drop("mug")
  end,
}

local supper = tree.sequence {
  { "use", target = "bar", run = meeting("ordered", 2, "wave", { "Supper, please." }) },
  { "use", target = "table", run = dine },
}
local hoe = meeting("worked", 15, "reach", { "Hup." })
local chat = { "meet", with = "own_group", patience = 6, run = meeting("talked", 7, nil, { "Fine day.", "Any news?" }) }

return choice {
  inertia = 0.5,
  enter = function(_, agent)
    agent.memory = { ate = -40 - 80 * math.random(), talked = -80 * math.random() }
  end,
  options = {
    { name = "sleep", score = night, run = { "use", target = "bed", run = meeting("slept", 600, "lie", { "Zzz" }) } },
    { name = "eat", score = rising("ate", 100, 160), run = supper, cooldown = 5 },
    { name = "talk", score = rising("talked", 50, 150), run = tree.sequence { { "go_to", target = "green" }, chat } },
    { name = "work", score = 0.2, run = { "use", target = "field", patience = 0, run = hoe }, cooldown = 3 },
    { name = "stroll", score = 0.1, run = tree.timeout(8, { "wander", place = "green" }) },
  },
}
