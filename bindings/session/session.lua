-- The session of session.rs, from LuaJIT. It takes the folder of the pack and the path of the library.

local zaroff = require("zaroff")

local FENCE_X = 21
local TICK_SECONDS = 0.05

zaroff.load_library(arg[2])
local game = zaroff.start {
  pack = arg[1],
  seed = 7,
  level = { world = { size = { 24, 16 } }, walls = { shed = { rect = { 10, 6, 3, 3 } } } },
  functions = {
    strength = function(agent)
      return agent * 10
    end,
  },
}

local function change_the_world(tick)
  if tick == 50 then
    game:add_wall("crate", { rect = { 15, 10, 2, 2 } })
  elseif tick == 100 then
    game:spawn("workers", 2, 14, { heading = 0.5, args = { tool = "axe" } })
  elseif tick == 150 then
    game:move_wall("crate", 8, 13)
  elseif tick == 200 then
    game:set("params.worker.patience=2")
  elseif tick == 250 then
    game:spawn_item("coin", 20, 14)
  elseif tick == 300 then
    game:set_level {
      world = { size = { 24, 16 } },
      walls = { barn = { rect = { 4, 4, 2, 6 } } },
      floors = { loft = { elevation = 3 } },
      doors = { gate = { line = { { 18, 2 }, { 19, 2 } } } },
    }
  elseif tick == 350 then
    game:open_door("gate", true)
  elseif tick == 400 then
    game:remove(2)
  elseif tick == 450 then
    game:remove_wall("crate")
  end
end

local cancelled = 0
for tick = 1, 600 do
  change_the_world(tick)
  game:step()
  local reports = {}
  for _, pose in ipairs(game:poses()) do
    if pose.is_moved_by_game then
      local x = math.min(pose.x + pose.velocity_x * TICK_SECONDS, FENCE_X)
      local y = pose.y + pose.velocity_y * TICK_SECONDS
      table.insert(
        reports,
        { agent = pose.agent, x = x, y = y, velocity_x = pose.velocity_x, velocity_y = pose.velocity_y }
      )
    end
  end
  game:report(reports)
  for _, event in ipairs(game:events()) do
    assert(event.kind ~= "error", event.text)
    if event.kind == "act_started" and event.agent % 3 == 0 then
      assert(event.data.force == event.agent * 10, "the arguments of an act are decoded")
      game:end_act(event, tick)
    elseif event.kind == "act_started" and event.agent % 3 == 1 then
      game:fail_act(event)
    elseif event.kind == "act_cancelled" then
      cancelled = cancelled + 1
    end
  end
end

local has_worked, why = pcall(game.remove, game, 99)
assert(not has_worked and tostring(why):find("agent #99 is not in the world"), "a refusal is an error")
local function refusal(...)
  return tostring(select(2, pcall(...)))
end
assert(refusal(game.place, game, 1, 2, 3):find("an argument of `place` is missing"), "a missing argument is named")
assert(refusal(game.report, game, { agent = 1 }):find("a list of reports"), "one bare report is refused")
assert(refusal(zaroff.start, { pack = arg[1], seeed = 1 }):find("no option `seeed`"), "a misspelt option is refused")
local odd = { text = 'a "quoted"\n\\ é\1', list = { 1.5, -2e-7, true, { {} } } }
local copy = zaroff.decode(zaroff.encode(odd))
assert(copy.text == odd.text and copy.list[2] == -2e-7 and copy.list[3] == true, "JSON goes there and back")
assert(zaroff.decode('"\\u00e9\\ud83d\\ude00\\/"') == "é😀/", "escapes are decoded")

local open_doors = game:doors()[1].is_open and 1 or 0
local counts = { #game:poses(), #game:items(), open_doors, #game:bones(), #game:path("workers", 2, 7, 8, 7) }
local outcome = "%s swings %s cancelled %d counts [%s]"
print(outcome:format(game:hash(), game:hud()[1].text, cancelled, table.concat(counts, ", ")))
game:close()
