-- Runs straight at the middle of the flock, as an untrained dog would.

local flocks = require("flocks")
local primitives = require("primitives")

return behavior {
  update = function(_, agent)
    local _, middle = flocks.loose()
    primitives.move(agent, primitives.toward(agent, middle))
  end,
}
