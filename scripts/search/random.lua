-- Searches by a random walk on the roadmap.

local primitives = require("primitives")

return primitives.search(function(_, agent)
  local neighbors = agent:node().neighbors
  return neighbors[math.random(math.max(#neighbors, 1))]
end, {
  within = param(0.8, { min = 0, max = 20 }), -- metres from a node at which it turns for the next
})
