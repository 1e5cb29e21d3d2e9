-- What the dogs and the judge both work out about the sheep.

local primitives = require("primitives")

local GAP = 3 -- metres between two sheep of one flock, at most
local BERTH = 5 -- metres that a dog keeps from the sheep while it goes round them

local flocks = {}

---The flocks that are not yet in the pen, the largest first.
---@return Agent[][]
function flocks.loose()
  local pen, left, found = world:place("pen"), {}, {}
  for _, sheep in ipairs(world:agents("sheep")) do
    if not pen:contains(sheep) then
      left[#left + 1] = { sheep = sheep, at = sheep.position }
    end
  end
  while #left > 0 do
    local open, flock = { table.remove(left) }, {}
    while #open > 0 do
      local member = table.remove(open)
      table.insert(flock, member.sheep)
      for index = #left, 1, -1 do
        if left[index].at:distance(member.at) <= GAP then
          table.insert(open, table.remove(left, index))
        end
      end
    end
    table.insert(found, flock)
  end
  table.sort(found, function(a, b)
    return #a > #b or (#a == #b and a[1].id < b[1].id)
  end)
  return found
end

---@param flock Agent[]
---@return Vector
function flocks.middle(flock)
  local sum = vec(0, 0)
  for _, sheep in ipairs(flock) do
    sum = sum + sheep.position
  end
  return sum / #flock
end

---For one think, takes a dog round to the far side of a flock from a goal, and presses it that way.
---@param dog Agent
---@param flock Agent[]
---@param goal Vector
---@param behind number Metres from the hindmost sheep.
function flocks.press(dog, flock, goal, behind)
  local middle, depth = flocks.middle(flock), 0
  local back = (middle - goal):unit():rotate(dog.id % 2 == 0 and 0.25 or -0.25)
  for _, sheep in ipairs(flock) do
    depth = math.max(depth, (sheep.position - middle):dot(back))
  end
  local offset, outward = dog:offset(middle + back * (depth + behind)), (dog.position - middle):unit()
  local way, nearest = offset:unit(), dog:nearest("prey")
  if outward:dot(back) < 0.8 and nearest and dog:sense(nearest) < BERTH then
    local along = outward:rotate(math.pi / 2)
    way = (along * (along:dot(back) < 0 and -1 or 1) + outward * 0.5):unit()
  end
  primitives.move(dog, way * math.min(offset:length(), 1))
end

return flocks
