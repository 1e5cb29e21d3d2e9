return rules {
  start = function()
    print(world.size)
  end,
}
