-- Hides from the predators in sight behind the nearest obstacle of its own colour.

local primitives = require("primitives")

return primitives.hide(function(agent, wall)
  return wall.color == agent.color
end, {
  seconds = param(4, { min = 0, max = 600 }), -- that it stays hidden
  spots = param(100, { min = 1, max = 500 }), -- the nearest hiding spots that it considers
})
