return rules {
  start = function()
    for _, a in ipairs(world:agents()) do
      print(a.id, a.position)
    end
  end,
}
