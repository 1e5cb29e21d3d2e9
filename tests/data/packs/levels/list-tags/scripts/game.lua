return rules {
  start = function()
    local p = world:places()[1]
    print(p.public, "has_tag dark:", p:has_tag("dark"))
  end,
}
