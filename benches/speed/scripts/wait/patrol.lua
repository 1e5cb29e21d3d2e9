-- The standard patrol, with a grazer's route in its own meadow.

local meadow = require("meadow")
local primitives = require("primitives")

return behavior {
  applicable = primitives.all_quiet,
  run = function(_, agent)
    return { "std/wait.patrol", route = agent.group == "grazers" and meadow.route(agent) or nil }
  end,
}
