-- How a search gets a look at a spot. It is cancelled as soon as the spot comes into sight.

return task {
  args = { "target" },
  methods = {
    {
      name = "walk there",
      steps = function(self)
        return { { "go_to", target = self.target, known = true, patience = 4 }, { "turn", target = self.target } }
      end,
    },
  },
}
