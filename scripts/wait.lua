-- Stands by for some seconds.

return machine {
  args = { "seconds" },
  start = "waiting",
  states = {
    waiting = {
      transitions = {
        {
          after = function(self)
            return self.seconds
          end,
          to = "done",
        },
      },
    },
  },
}
