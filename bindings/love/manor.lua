-- The game's own level, read from a Tiled map, and its own physics. Lengths are metres, and a tile is one.

local zaroff = require("zaroff")

---@class Box
---@field name string
---@field x number
---@field y number
---@field width number
---@field height number

---@class Manor
---@field width number
---@field height number
---@field things table<string, Box[]> By their class in Tiled.
local Manor = {}
Manor.__index = Manor

---@param path string
---@return Manor
function Manor.read(path)
  local map = zaroff.decode(love.filesystem.read(path))
  local things, scale = {}, map.tilewidth
  for _, layer in ipairs(map.layers) do
    for _, object in ipairs(layer.objects or {}) do
      things[object.type] = things[object.type] or {}
      table.insert(things[object.type], {
        name = object.name ~= "" and object.name or object.type:lower() .. "_" .. object.id,
        x = object.x / scale,
        y = object.y / scale,
        width = object.width / scale,
        height = object.height / scale,
      })
    end
  end
  return setmetatable({ width = map.width, height = map.height, things = things }, Manor)
end

---The level as Zaroff takes it.
---@return table
function Manor:for_zaroff()
  local level = { world = { size = { self.width, self.height } }, walls = {}, places = {} }
  for class, tables in pairs { Wall = level.walls, Post = level.places, Exit = level.places } do
    for _, box in ipairs(self.things[class]) do
      tables[box.name] = { rect = { box.x, box.y, box.width, box.height }, tags = { class } }
    end
  end
  return level
end

---@param value number
---@param low number
---@param high number
---@return number
local function clamp(value, low, high)
  return math.max(low, math.min(value, high))
end

---The nearest point to one at which a disc overlaps no wall.
---@param x number
---@param y number
---@param radius number
---@return number x, number y
function Manor:push_out(x, y, radius)
  for _, wall in ipairs(self.things.Wall) do
    local away_x, away_y = x - clamp(x, wall.x, wall.x + wall.width), y - clamp(y, wall.y, wall.y + wall.height)
    local gap = math.sqrt(away_x ^ 2 + away_y ^ 2)
    if gap > 0 and gap < radius then
      x, y = x + away_x * (radius / gap - 1), y + away_y * (radius / gap - 1)
    end
  end
  return clamp(x, radius, self.width - radius), clamp(y, radius, self.height - radius)
end

return Manor
