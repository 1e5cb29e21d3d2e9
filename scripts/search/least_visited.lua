-- Searches by heading for the node that it has visited least, the nearest by roadmap among equals.

local primitives = require("primitives")

---The nodes around the agent, ring by ring. It looks only past nodes that it has been to, so it needs no map.
---@param self Self
---@param agent Agent
---@return { node: Node, rank: number }[]
local function candidates(self, agent)
  local ring, found = { agent:node() }, {}
  local met = { [ring[1]] = true }
  for hops = 1, self.hops do
    local outer = {}
    for _, inner in ipairs(ring) do
      for _, node in ipairs(inner.neighbors) do
        if not met[node] then
          local visits = agent:visits(node)
          met[node] = true
          -- Ties break at random, or agents that set out together would stay together.
          table.insert(found, { node = node, rank = visits * (self.hops + 1) + hops + math.random() })
          outer[#outer + 1] = visits > 0 and node or nil
        end
      end
    end
    ring = outer
  end
  return found
end

return primitives.search(function(self, agent)
  local found = candidates(self, agent)
  table.sort(found, function(a, b)
    return a.rank < b.rank
  end)
  for _, candidate in ipairs(found) do
    if not agent:reached(candidate.node, self.within) and agent:path_length(candidate.node) < math.huge then
      return candidate.node
    end
  end
end, {
  within = param(0.8, { min = 0, max = 20 }), -- metres from a node at which it turns for the next
  hops = param(8, { min = 1, max = 12 }), -- edges from here that it considers
})
