-- Measures how much of a flock the starlings are.

return rules {
  metrics = function()
    local birds, neighbors, agreement = world:agents("starlings"), 0, 0
    for _, bird in ipairs(birds) do
      for _, other in ipairs(bird:visible("own_group")) do
        neighbors = neighbors + 1
        agreement = agreement + bird.velocity:unit():dot(other.velocity:unit())
      end
    end
    -- Alignment is 1 when every bird flies the way its neighbours do, and near 0 when they ignore each other.
    return { neighbors = neighbors / math.max(#birds, 1), alignment = agreement / math.max(neighbors, 1) }
  end,
}
