return rules {
  start = function()
    for _, p in ipairs(world:places()) do
      print(p.name, p.position, p.public)
    end
  end,
}
