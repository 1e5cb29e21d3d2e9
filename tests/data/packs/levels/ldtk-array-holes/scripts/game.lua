return rules {
  start = function()
    local targets, seen = world:place("Switch").public.targets, 0
    for _ in ipairs(targets) do
      seen = seen + 1
    end
    print(targets, "#", #targets, "ipairs", seen)
  end,
}
