-- Passes on whatever comes first out of its memory, so that any difference in order spreads.

local shy = drive {
  params = { metres = 1 },
  stress = function(self, distance, angle)
    return math.max(0, self.metres - distance) ^ 1.5 * math.cos(angle / 2)
  end,
}

return machine {
  enter = function(_, agent)
    agent.memory.rumours = { ["from " .. agent.id] = 1 }
    agent.memory.met = {}
    agent:bind(shy, "own_group", { metres = 0.8 })
  end,
  on = {
    rumour = function(_, agent, data, sender)
      local rumours = agent.memory.rumours
      rumours[data.text] = (rumours[data.text] or 0) + data.loudness
      agent.memory.met[sender] = agent:last_seen(sender) or true
    end,
  },
  update = function(_, agent)
    local rumours, count = agent.memory.rumours, 0
    for text in pairs(rumours) do
      count = count + 1
      if count == 1 and math.random() < 0.1 then
        agent:sound("rumour", { range = 3, data = { text = text } })
        agent.public.said = text
      elseif count > 6 then
        rumours[text] = nil
      end
    end
    local friend = next(agent.memory.met)
    if friend and math.random() < 0.02 then
      agent:send(friend, "come", { to = agent.position })
      agent:emit("called", { said = friend.public.said, friend = friend })
    end
  end,
  start = "roam",
  states = {
    roam = {
      run = "wander",
      alongside = { "avoid" },
      transitions = {
        {
          on = "come",
          action = function(self, _, data)
            self.to = data.to
          end,
          to = "visit",
        },
      },
    },
    visit = {
      run = function(self)
        return { "go_to", target = self.to }
      end,
      transitions = { { on = "done", to = "roam" }, { on = "failed", to = "roam" }, { after = 4, to = "roam" } },
    },
  },
}
