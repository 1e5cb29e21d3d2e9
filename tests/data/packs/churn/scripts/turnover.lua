-- Removes walkers at a steady rate and replaces them. It keeps two of the removed, and asks much of them later.

local report = require("report")

-- A walker is kept only from this tick on, so that it has had time to see and to learn.
local FIRST_KEPT = 60

local function read_senses(walker, keeper)
  local distance, angle = walker:sense(keeper)
  print("  sense", string.format("%.3f %.3f", distance, angle), report.point(walker:offset(keeper)))
  print("  path", string.format("%.3f", walker:path_length(keeper)), walker:clear_to(keeper), walker:reached(keeper))
  print("  sight", report.id(walker:nearest()), #walker:visible(), #walker:visible_walls(), report.id(walker:seen_by()))
  print("  line of sight", world:line_of_sight(walker, keeper))
end

local function read_knowledge(walker)
  local seen = walker.public.friend or world:agents("stalker")[1]
  print("  last saw", report.id(seen), report.sighting(walker:last_seen(seen)))
  local learned = walker:learned()
  for _, name in ipairs({ "roam.greet", "roam.rest", "roam.stroll" }) do
    local estimate = learned[name] or { utility = 0, samples = 0 }
    print("  learned", name, string.format("%.4f", estimate.utility), estimate.samples)
  end
end

-- What the rules change of a removed agent shows in the next report. The last three calls do nothing.
local function honour(walker)
  walker.public.medals = (walker.public.medals or 0) + 1
  walker:add_tag("honoured")
  walker.color = "silver"
  walker:join("veterans")
  world:send(walker, "greeting")
  world:restart(walker)
  world:remove(walker)
end

local function read_all(self)
  report.full("kept", self.value)
  read_senses(self.value, world:agents("keeper")[1])
  read_knowledge(self.value)
  for walker, label in pairs(self.keys) do
    report.full(label, walker)
    honour(walker)
  end
end

return rules {
  params = {
    removals = param(1, { min = 0, max = 100 }), -- walkers a tick; a fraction carries over
    period = param(200, { min = 1 }), -- ticks between reports
  },
  start = function(self)
    self.population = #world:agents("walkers")
    self.due = 0
    self.removed = 0
  end,
  on = {
    leaving = function(self, _, walker)
      world:remove(walker)
      self.removed = self.removed + 1
      if world.tick < FIRST_KEPT then
        return
      end
      if not self.value and walker.public.friend then
        self.value = walker
      elseif not self.keys then
        self.keys = { [walker] = "kept by key" }
      end
    end,
  },
  update = function(self)
    local walkers = world:agents("walkers")
    for _ = #walkers + 1, self.population do
      world:spawn("walkers")
    end
    self.due = self.due + self.removals
    while self.due >= 1 and #walkers > 0 do
      world:send(table.remove(walkers, math.random(#walkers)), "leave")
      self.due = self.due - 1
    end
    if world.tick % self.period == 0 and self.value and self.keys then
      read_all(self)
    end
  end,
  metrics = function(self)
    return { removed = self.removed, walkers = #world:agents("walkers"), kept = self.value }
  end,
}
