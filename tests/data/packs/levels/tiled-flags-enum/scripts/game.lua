return rules {
  start = function()
    for _, w in ipairs(world:walls()) do
      print(w.name)
    end
  end,
}
