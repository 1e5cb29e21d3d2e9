-- Keeps the handles of the first walkers to say farewell, each in one place only, and reads them much later.

local report = require("report")

-- One for each of the first farewells.
local STORES = {
  function(_, agent, walker)
    agent.memory.value = walker
  end,
  function(_, agent, walker)
    agent.memory.keys = { [walker] = "by key" }
  end,
  function(_, agent, walker)
    agent.memory.nested = { list = { { walker } } }
  end,
  function(_, agent, walker)
    agent.public.value = walker
  end,
  function(_, agent, walker)
    agent.public.keys = { [walker] = "by public key" }
  end,
  function(self, _, walker)
    self.value = walker
  end,
  function(_, agent, walker)
    agent:send(agent, "parcel", { walker = walker })
  end,
}

local function read_all(self, agent)
  report.full("memory", agent.memory.value)
  for walker, label in pairs(agent.memory.keys) do
    report.brief(label, walker)
  end
  report.brief("nested", agent.memory.nested.list[1][1])
  report.brief("public", agent.public.value)
  for walker, label in pairs(agent.public.keys) do
    report.brief(label, walker)
  end
  report.brief("self", self.value)

  local walker = agent.memory.value
  print("senses", report.point(agent:offset(walker)), report.id(agent:sees(walker)), agent:reached(walker))
  print("last seen", report.sighting(agent:last_seen(walker)))
  agent:send(walker, "greeting")
end

return behavior {
  params = {
    period = param(200, { min = 1 }), -- ticks between reports
  },
  enter = function(self)
    self.farewells = 0
    self.next_report = self.period
  end,
  on = {
    farewell = function(self, agent, data, sender)
      self.farewells = self.farewells + 1
      local store = STORES[self.farewells]
      if store then
        store(self, agent, sender)
      end
      agent:emit("heard", { id = sender.id, alive = sender.alive, at = sender.position, wait = world.tick - data.at })
    end,
    -- This handle is passed on for ever, so it lives in a message and nowhere else.
    parcel = function(self, agent, data)
      if world.tick >= self.next_report then
        report.brief("message", data.walker)
      end
      agent:send(agent, "parcel", data)
    end,
  },
  update = function(self, agent)
    if world.tick >= self.next_report then
      self.next_report = self.next_report + self.period
      if self.farewells >= #STORES then
        read_all(self, agent)
      end
    end
  end,
}
