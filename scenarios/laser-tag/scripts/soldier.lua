-- Searches at random, and shoots at what it finds.

return repertoire {
  behaviors = { "attack", "search.random" },
  update = require("show"),
  utility = require("tally"),
}
