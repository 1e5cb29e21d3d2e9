-- Hides from the predators in sight behind the nearest obstacle.

local primitives = require("primitives")

return primitives.hide(function()
  return true
end, {
  seconds = param(4, { min = 0, max = 600 }), -- that it stays hidden
  spots = param(1, { min = 1, max = 500 }), -- the nearest hiding spots that it considers
})
