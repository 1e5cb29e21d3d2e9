-- Tells the dogs of each quarter metre gained or lost, and each time that the flock splits or joins up.

local flocks = require("flocks")

---How the sheep stand.
---@return integer quarters Their mean distance from the pen, in quarter metres.
---@return integer parts How many flocks the loose ones make, or 1 if there are none.
---@return integer penned
local function survey()
  local loose, all, metres, out = flocks.loose(), #world:agents("sheep"), 0, 0
  for _, flock in ipairs(loose) do
    out, metres = out + #flock, metres + #flock * flocks.middle(flock):distance(world:place("pen").position)
  end
  return math.floor(4 * metres / math.max(all, 1)), math.max(#loose, 1), all - out
end

---@param change integer
---@param up string
---@param down string
local function announce(change, up, down)
  for _ = 1, math.abs(change) do
    world:send("dogs", change > 0 and up or down)
  end
end

return rules {
  start = function(self)
    self.splits, self.quarters, self.parts, self.penned = 0, survey()
  end,
  update = function(self)
    if world.tick % 10 == 0 then
      local quarters, parts, penned = survey()
      announce(quarters - self.quarters, "further", "nearer")
      announce(parts - self.parts, "split", "joined")
      self.splits = self.splits + math.max(parts - self.parts, 0)
      self.quarters, self.parts, self.penned = quarters, parts, penned
    end
    local sheep = #world:agents("sheep")
    hud.score("Penned", string.format("%d of %d", self.penned, sheep))
    hud.score("Splits", self.splits)
    if self.penned == sheep then
      hud.banner(string.format("All penned in %d seconds", world.time))
    end
  end,
  finished = function(self)
    return self.penned == #world:agents("sheep")
  end,
  metrics = function(self)
    return { penned = self.penned, splits = self.splits, seconds = world.time }
  end,
}
