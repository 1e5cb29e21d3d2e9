-- Keeps every result, so that the hash of the run holds all their digits.

return rules {
  update = function(self)
    local a, b, t = 1000 * math.random(), 7 * math.random(), math.random()
    local u, v = vector.create(a, b, t), vector.create(t, a, b)
    local cross, unit, between = vector.cross(u, v), vector.normalize(u), vector.lerp(u, v, t)
    self[world.tick] = {
      a % b,
      a % 7,
      1000.5 % 7.3,
      a ^ t,
      math.fmod(a, b),
      math.lerp(a, b, t),
      math.map(t, b, a, a, t),
      vector.dot(u, v),
      vector.magnitude(u),
      vec(cross.x, cross.y),
      vec(unit.x, unit.y),
      vec(between.x, between.y),
    }
  end,
}
