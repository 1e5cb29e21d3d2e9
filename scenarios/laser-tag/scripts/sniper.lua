-- Stays at its post, scanning, and shoots at what it sees.

return repertoire {
  behaviors = { "attack", "wait.node" },
  update = require("show"),
  utility = require("tally"),
}
