-- Sneak: fetch the jewel, and get back to the green corner unseen. The game owns the level and moves every body. Zaroff
-- decides what the guards do. While it runs, `zaroff open --attach` shows why.

local Manor = require("manor")
local drawing = require("drawing")
local zaroff = require("zaroff")

local SNEAKING, RUNNING = 2, 4 -- metres a second
local FOOTSTEP_RANGE = 7 -- metres that running is heard from
local GRAB_RANGE = 1.3 -- metres within which a grab lands
local RADIUS = 0.3

---@class Round
---@field manor Manor
---@field game ZaroffGame
---@field thief integer
---@field x number
---@field y number
---@field heading number
---@field has_loot boolean
---@field grabs table<integer, table> The "act_started" event of each guard that is grabbing.
---@field seconds_owed number
---@field ending string?
---@field message string?

---@type Round
local round

local function load_library()
  local name = ({ Windows = "zaroff_c.dll", OSX = "libzaroff_c.dylib" })[jit.os] or "libzaroff_c.so"
  for _, folder in ipairs { "/", "/../../target/release/", "/../../target/debug/" } do
    if pcall(zaroff.load_library, love.filesystem.getSource() .. folder .. name) then
      return
    end
  end
  error("there is no " .. name .. "; build it with `cargo build --release -p zaroff-c`")
end

local function start_round()
  if round then
    round.game:close()
  end
  local manor = Manor.read("pack/maps/manor.tmj")
  local game =
    zaroff.start { pack = love.filesystem.getSource() .. "/pack", level = manor:for_zaroff(), seed = os.time() }
  love.filesystem.createDirectory("rounds")
  local recording = love.filesystem.getSaveDirectory() .. os.date("/rounds/%Y-%m-%d-%H%M%S.zrec")
  game:record(recording)
  game:listen()
  print("Recording to " .. recording)
  local start = manor.things.Player[1]
  local thief = game:spawn("thief", start.x, start.y)
  for _, guard in ipairs(manor.things.Guard) do
    game:spawn("guards", guard.x, guard.y)
  end
  round = {
    manor = manor,
    game = game,
    thief = thief,
    x = start.x,
    y = start.y,
    heading = 0,
    has_loot = false,
    grabs = {},
    seconds_owed = 0,
  }
end

---@param ... string
---@return number
local function pressed(...)
  return love.keyboard.isDown(...) and 1 or 0
end

---@param x number
---@param y number
---@return number
local function distance_to_thief(x, y)
  return math.sqrt((x - round.x) ^ 2 + (y - round.y) ^ 2)
end

---@param seconds number
local function move_thief(seconds)
  local right, down = pressed("right", "d") - pressed("left", "a"), pressed("down", "s") - pressed("up", "w")
  if right ~= 0 or down ~= 0 then
    local is_running = love.keyboard.isDown("lshift", "rshift")
    local stride = (is_running and RUNNING or SNEAKING) * seconds
    round.heading = math.atan2(down, right)
    local x, y = round.x + math.cos(round.heading) * stride, round.y + math.sin(round.heading) * stride
    round.x, round.y = round.manor:push_out(x, y, RADIUS)
    if is_running and round.game:tick() % 8 == 0 then
      round.game:sound(round.thief, "footstep", FOOTSTEP_RANGE)
    end
  end
  round.game:place(round.thief, round.x, round.y, round.heading)
end

---@param seconds number
local function move_guards(seconds)
  local reports = {}
  for _, pose in ipairs(round.game:poses()) do
    if pose.is_moved_by_game then
      local x, y =
        round.manor:push_out(pose.x + pose.velocity_x * seconds, pose.y + pose.velocity_y * seconds, pose.radius)
      table.insert(
        reports,
        { agent = pose.agent, x = x, y = y, velocity_x = (x - pose.x) / seconds, velocity_y = (y - pose.y) / seconds }
      )
    end
  end
  round.game:report(reports)
end

local function take_events()
  for _, event in ipairs(round.game:events()) do
    if event.kind == "act_started" then
      round.grabs[event.agent] = event
    elseif event.kind == "act_cancelled" then
      round.grabs[event.agent] = nil
    elseif event.kind == "error" or event.kind == "reloaded" then
      round.message = event.kind == "error" and event.text or nil
    end
  end
end

---@param seconds number
local function carry_out_grabs(seconds)
  for _, pose in ipairs(round.game:poses()) do
    local grab = round.grabs[pose.agent]
    if grab then
      grab.data.seconds = (grab.data.seconds or 0) - seconds
    end
    if grab and grab.data.seconds <= 0 then
      round.grabs[pose.agent] = nil
      if distance_to_thief(pose.x, pose.y) < GRAB_RANGE then
        round.game:end_act(grab)
        round.ending = "Caught! R plays again."
      else
        round.game:fail_act(grab)
      end
    end
  end
end

local function check_for_a_win()
  local loot, exit = round.manor.things.Loot[1], round.manor.things.Exit[1]
  round.has_loot = round.has_loot or distance_to_thief(loot.x, loot.y) < 0.7
  if round.has_loot and distance_to_thief(exit.x + exit.width / 2, exit.y + exit.height / 2) < exit.width / 2 then
    round.ending = "You got away with it! R plays again."
  end
end

function love.load()
  load_library()
  start_round()
end

---@param key string
function love.keypressed(key)
  if key == "r" then
    start_round()
  elseif key == "escape" then
    love.event.quit()
  end
end

---@param elapsed number
function love.update(elapsed)
  local seconds = round.game.tick_seconds
  round.seconds_owed = math.min(round.seconds_owed + elapsed, 0.25)
  while round.seconds_owed >= seconds and not round.ending do
    round.seconds_owed = round.seconds_owed - seconds
    move_thief(seconds)
    round.game:step()
    move_guards(seconds)
    take_events()
    carry_out_grabs(seconds)
    check_for_a_win()
  end
  if round.ending then
    round.game:poll()
    take_events()
  end
end

function love.draw()
  drawing.draw(round)
end

function love.quit()
  round.game:close()
end
