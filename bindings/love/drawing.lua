-- Draws a round of the game.

local drawing = {}

local PIXELS = 32 -- in a metre
local SIGHT_RANGE, HALF_CONE = 7, math.rad(45) -- as in manor.toml
local RAYS, HALVINGS = 24, 7
local HELP = "Arrows or WASD sneak. Shift runs, but guards hear it. Fetch the jewel, and get back to the green corner."

---@param box Box
local function fill(box)
  love.graphics.rectangle("fill", box.x, box.y, box.width, box.height)
end

---How far a guard sees in one direction, found by halving.
---@param round Round
---@param pose table
---@param angle number
---@return number x, number y
local function end_of_ray(round, pose, angle)
  local length, step = 0, SIGHT_RANGE
  for _ = 1, HALVINGS do
    step = step / 2
    local x, y = pose.x + math.cos(angle) * (length + step), pose.y + math.sin(angle) * (length + step)
    local is_inside = x > 0 and y > 0 and x < round.manor.width and y < round.manor.height
    if is_inside and round.game:line_of_sight(pose.x, pose.y, x, y) then
      length = length + step
    end
  end
  return pose.x + math.cos(angle) * length, pose.y + math.sin(angle) * length
end

---@param round Round
---@param pose table
local function draw_sight(round, pose)
  love.graphics.setColor(1, 0.85, 0.4, 0.16)
  local last_x, last_y = end_of_ray(round, pose, pose.heading - HALF_CONE)
  for ray = 1, RAYS do
    local x, y = end_of_ray(round, pose, pose.heading + HALF_CONE * (2 * ray / RAYS - 1))
    love.graphics.polygon("fill", pose.x, pose.y, last_x, last_y, x, y)
    last_x, last_y = x, y
  end
end

---@param round Round
---@param pose table
local function draw_body(round, pose)
  if pose.agent == round.thief then
    love.graphics.setColor(0.25, 0.88, 0.82)
  else
    draw_sight(round, pose)
    love.graphics.setColor(1, round.grabs[pose.agent] and 1 or 0.39, 0.28)
  end
  love.graphics.circle("fill", pose.x, pose.y, pose.radius, 24)
  love.graphics.setColor(1, 1, 1)
  love.graphics.circle("fill", pose.x + math.cos(pose.heading) * 0.18, pose.y + math.sin(pose.heading) * 0.18, 0.08, 12)
end

---@param round Round
---@param poses table<integer, table> By agent.
local function draw_words(round, poses)
  local width, height = round.manor.width * PIXELS, round.manor.height * PIXELS
  love.graphics.setColor(1, 1, 1)
  for _, item in ipairs(round.game:hud()) do
    if item.kind == "speech" then
      local pose = poses[item.agent]
      love.graphics.printf(item.text, pose.x * PIXELS - 150, pose.y * PIXELS - 36, 200, "center", 0, 1.5)
    end
  end
  love.graphics.printf(round.ending or HELP, 0, height + 12, width, "center")
  love.graphics.setColor(1, 0.5, 0.45)
  love.graphics.print(round.message or "", 8, 8)
end

---@param round Round
function drawing.draw(round)
  local things = round.manor.things
  love.graphics.push()
  love.graphics.scale(PIXELS)
  love.graphics.setColor(0.11, 0.13, 0.17)
  love.graphics.rectangle("fill", 0, 0, round.manor.width, round.manor.height)
  love.graphics.setColor(0.2, 0.45, 0.28)
  fill(things.Exit[1])
  love.graphics.setColor(0.42, 0.46, 0.54)
  for _, wall in ipairs(things.Wall) do
    fill(wall)
  end
  local poses = {}
  for _, pose in ipairs(round.game:poses(round.seconds_owed / round.game.tick_seconds)) do
    poses[pose.agent] = pose
    draw_body(round, pose)
  end
  local loot = round.has_loot and poses[round.thief] or things.Loot[1]
  love.graphics.setColor(1, 0.84, 0)
  love.graphics.circle("fill", loot.x, loot.y, round.has_loot and 0.15 or 0.3, 4)
  love.graphics.pop()
  draw_words(round, poses)
end

return drawing
