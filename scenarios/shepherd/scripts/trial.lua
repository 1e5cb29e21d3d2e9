-- Tells the dogs of each quarter metre gained or lost, and each time that the flock splits or joins up.

local flocks = require("flocks")

---The mean distance from the pen, in whole quarter metres. A sheep that is in it counts as 0.
---@param loose Agent[]
---@return integer
local function quarters_left(loose)
  local metres = 0
  for _, sheep in ipairs(loose) do
    metres = metres + sheep:sense("pen")
  end
  return math.floor(4 * metres / math.max(#world:agents("sheep"), 1))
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
    local loose = flocks.loose()
    self.left, self.flocks, self.splits = quarters_left(loose), flocks.count(loose, 3), 0
  end,
  update = function(self)
    if world.tick % 10 == 0 then
      local loose = flocks.loose()
      local left, count = quarters_left(loose), math.max(flocks.count(loose, 3), 1)
      announce(left - self.left, "further", "nearer")
      announce(count - self.flocks, "split", "joined")
      self.left, self.flocks, self.splits = left, count, self.splits + math.max(count - self.flocks, 0)
    end
  end,
  finished = function()
    return #flocks.loose() == 0
  end,
  metrics = function(self)
    return { penned = #world:agents("sheep") - #flocks.loose(), splits = self.splits, seconds = world.time }
  end,
}
