-- Keeps the time of day, and counts what the village gets up to.

local COUNTS = { "meals", "talks", "most_drinking", "longest_queue", "most_in_bed" }

---@type fun(what: string): fun(self: Self)
local function count(what)
  return function(self)
    self[what] = self[what] + 1
  end
end

return rules {
  params = { day = param(240, { min = 30, max = 3600 }) }, -- seconds, from seven in the morning to the next
  start = function(self)
    for _, name in ipairs(COUNTS) do
      self[name] = 0
    end
  end,
  on = { ate = count("meals"), talked = count("talks") },
  update = function(self)
    local hour, in_bed, drinking = (7 + 24 * world.time / self.day) % 24, 0, 0
    world.public.is_night = hour >= 23 or hour < 6
    for _, beds in ipairs(world:places("bed")) do
      in_bed = in_bed + #beds.users
    end
    for _, guest in ipairs(world:agents("seated")) do
      drinking = drinking + #guest.carrying
    end
    self.most_in_bed, self.most_drinking = math.max(self.most_in_bed, in_bed), math.max(self.most_drinking, drinking)
    self.longest_queue = math.max(self.longest_queue, #world:place("bar").waiting)
    hud.score("Time", string.format("%02d:%02d", math.floor(hour), math.floor(hour % 1 * 6) * 10))
    hud.score("Meals", self.meals)
  end,
  metrics = function(self)
    local counts = {}
    for _, name in ipairs(COUNTS) do
      counts[name] = self[name]
    end
    return counts
  end,
}
