return rules {
  start = function()
    for _, d in ipairs(world:doors()) do
      print(d.name, d.position, "locked", d.locked, d.public)
    end
  end,
}
