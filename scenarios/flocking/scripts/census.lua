-- Measures how much of a flock the starlings are.

local SHOWN_EVERY = 40 -- ticks, since a census asks every bird what it sees

---@return { neighbors: number, alignment: number }
local function census()
  local birds, neighbors, agreement = world:agents("starlings"), 0, 0
  for _, bird in ipairs(birds) do
    for _, other in ipairs(bird:visible("own_group")) do
      neighbors = neighbors + 1
      agreement = agreement + bird.velocity:unit():dot(other.velocity:unit())
    end
  end
  -- Alignment is 1 when every bird flies the way its neighbours do, and near 0 when they ignore each other.
  return { neighbors = neighbors / math.max(#birds, 1), alignment = agreement / math.max(neighbors, 1) }
end

return rules {
  update = function()
    if world.tick % SHOWN_EVERY == 1 then
      local now = census()
      hud.score("Alignment", string.format("%.2f", now.alignment))
      hud.score("Neighbours", string.format("%.1f", now.neighbors))
    end
  end,
  metrics = census,
}
