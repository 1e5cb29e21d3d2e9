return rules {
  start = function()
    print(world:place("post").public)
  end,
}
