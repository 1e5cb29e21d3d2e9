return rules {
  start = function()
    print(world:walls()[1].position)
  end,
}
