return rules {
  start = function()
    print("walls", #world:walls(), "locked", world:door("vault").locked)
  end,
}
