-- Stands still for a moment.

return behavior {
  run = { "wait", seconds = 0.5 },
}
