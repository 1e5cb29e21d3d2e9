return rules {
  start = function()
    local a, b = world:place("a"), world:place("b")
    print("a is captain", a:has_tag("captain"), "a is guard", a:has_tag("guard"))
    print("b points", b.public.points, "b contains (5.8, 1.2)", b:contains(vec(5.8, 1.2)))
  end,
}
