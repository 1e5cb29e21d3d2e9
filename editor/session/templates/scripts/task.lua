-- Goes to prey that it sees, or else waits for a while and strolls.

return task {
  methods = {
    {
      name = "go to it",
      applicable = function(_, agent)
        return agent:sees("prey")
      end,
      steps = function(_, agent)
        return { { "go_to", target = agent:nearest("prey") } }
      end,
    },
    { name = "pass the time", steps = { { "wait", seconds = 2 }, "wander" } },
  },
}
