-- Stands until the alarm, and then goes to the player.

return machine {
  params = { seconds = 1 },
  start = "stand",
  states = {
    stand = {
      transitions = {
        {
          after = function(self)
            return self.seconds
          end,
          to = "chase",
        },
      },
    },
    chase = { run = { "go_to", target = "player" }, transitions = { { on = "done", to = "done" } } },
  },
}
