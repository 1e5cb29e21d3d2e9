-- Collects two mugs, fills them at the tap, and brings them to seated guests who have none.

---@type fun(self: Self): boolean
local function picks_guest(self)
  self.guest = nil
  for _, guest in ipairs(world:agents("seated")) do
    self.guest = self.guest or (not guest:carries("mug") and guest or nil)
  end
  return self.guest ~= nil
end

---@type fun(self: Self): boolean
local function still_seated(self)
  return self.guest:has_tag("seated")
end

---@type fun(self: Self): Call
local function serve(self)
  return { "give", target = self.guest, item = "mug" }
end

local round = tree.sequence {
  tree.loop(2, { "take", target = "mug", patience = math.huge }),
  { "use", target = "tap", run = { "wait", seconds = 1 } },
  tree.loop(
    2,
    tree.retry(
      math.huge,
      tree.sequence {
        tree.retry(math.huge, tree.sequence { { "wait", seconds = 0.5 }, tree.condition(picks_guest) }),
        tree.sequence { reactive = true, tree.condition(still_seated), serve },
      }
    )
  ),
}

return tree.loop(math.huge, tree.succeed(round))
