-- What the dogs and the judge both work out about the sheep.

local primitives = require("primitives")

local flocks = {}

---The sheep that are not yet in the pen, and the middle of them.
---@return Agent[] loose
---@return Vector middle
function flocks.loose()
  local pen, loose, sum = world:place("pen"), {}, vec(0, 0)
  for _, sheep in ipairs(world:agents("sheep")) do
    if not pen:contains(sheep) then
      table.insert(loose, sheep)
      sum = sum + sheep.position
    end
  end
  return loose, sum / math.max(#loose, 1)
end

---How many separate flocks they make, where those within `gap` metres of each other are in the same one.
---@param sheep Agent[]
---@param gap number
---@return integer
function flocks.count(sheep, gap)
  local met, count = {}, 0
  for _, first in ipairs(sheep) do
    local open = not met[first] and { first } or {}
    count, met[first] = count + #open, true
    while #open > 0 do
      local position = table.remove(open).position
      for _, other in ipairs(sheep) do
        if not met[other] and other.position:distance(position) <= gap then
          met[other] = true
          table.insert(open, other)
        end
      end
    end
  end
  return count
end

---Where sheep at a point must go next: to the gate, and once in line with that, into the pen.
---@param point Vector
---@return Vector
function flocks.goal(point)
  local gate, pen = world:place("gate").position, world:place("pen").position
  return math.abs(point.y - gate.y) < 3.5 and point.x > gate.x - 4 and pen or gate - vec(2, 0)
end

---Takes a dog toward a point for one think, going round the sheep rather than through them.
---@param dog Agent
---@param point Vector
---@param berth number Metres that it keeps from them.
function flocks.skirt(dog, point, berth)
  local offset, sheep = dog:offset(point), dog:nearest("prey")
  local way = offset:unit()
  if sheep and offset:length() > 2 and dog:sense(sheep) < berth then
    local outward = -dog:offset(sheep):unit()
    local along = outward:rotate(math.pi / 2)
    way = way:dot(outward) < 0 and (along * (along:dot(way) < 0 and -1 or 1) + outward * 0.5):unit() or way
  end
  primitives.move(dog, way * math.min(offset:length(), 1))
end

return flocks
