return rules {
  start = function()
    local d = world:doors()[1]
    print(d.name, "locked", d.locked, d.color, d.public)
  end,
}
