-- Zaroff for LÖVE, and for any other LuaJIT. docs/love.md is the guide. What Zaroff refuses is a Lua error.

local ffi = require("ffi")

ffi.cdef([[
typedef struct ZaroffProject ZaroffProject;
typedef struct ZaroffGame ZaroffGame;
typedef struct ZaroffAnswer ZaroffAnswer;
typedef void (*ZaroffFunction)(void *, const char *, ZaroffAnswer *);
typedef struct {
  uint32_t agent; float x, y, elevation, velocity_x, velocity_y, heading, radius; const char *group, *floor;
  bool is_moved_by_game, is_crouching, is_on_link;
} ZaroffPose;
typedef struct { uint32_t agent; float x, y, velocity_x, velocity_y, heading; bool has_heading; const char *floor; } ZaroffReport;
typedef struct { int32_t kind; uint32_t agent, act; const char *name, *text, *data; } ZaroffEvent;
typedef struct { uint32_t item, holder; float x, y, elevation; const char *kind, *floor; } ZaroffItem;
typedef struct { const char *name; float hinge_x, hinge_y, tip_x, tip_y; bool is_open, is_locked; } ZaroffDoor;
typedef struct { uint32_t agent; int32_t parent; const char *name; float position[3], rotation[4]; } ZaroffBone;
typedef struct { int32_t kind; uint32_t agent; const char *name, *text; float value, x, y; uint8_t color[4]; } ZaroffHudItem;
typedef struct { float x, y; const char *floor, *link; } ZaroffWaypoint;

const char *zaroff_last_error(void);
int zaroff_project_open(const char *, ZaroffProject **);
int zaroff_project_from_archive(const char *, const char *, size_t, ZaroffProject **);
int zaroff_project_scenario(ZaroffProject *, const char *);
int zaroff_project_set(ZaroffProject *, const char *);
int zaroff_project_level(ZaroffProject *, const char *);
int zaroff_project_function(ZaroffProject *, const char *, ZaroffFunction, void *);
void zaroff_project_free(ZaroffProject *);
int zaroff_answer(ZaroffAnswer *, const char *);
int zaroff_answer_error(ZaroffAnswer *, const char *);
int zaroff_game_new(const ZaroffProject *, uint64_t, ZaroffGame **);
int zaroff_game_load(const ZaroffProject *, const char *, size_t, ZaroffGame **);
void zaroff_game_free(ZaroffGame *);
int zaroff_step(ZaroffGame *);
int zaroff_poll(ZaroffGame *);
int zaroff_watch_files(ZaroffGame *);
int zaroff_reload(ZaroffGame *);
int zaroff_record(ZaroffGame *, const char *);
int zaroff_listen(ZaroffGame *, uint16_t);
int zaroff_set(ZaroffGame *, const char *);
int zaroff_save(ZaroffGame *, const char **, size_t *);
int zaroff_report(ZaroffGame *, const ZaroffReport *, size_t, size_t);
int zaroff_spawn(ZaroffGame *, const char *, float, float, const char *, float, const char *, const char *, uint32_t *);
int zaroff_remove(ZaroffGame *, uint32_t);
int zaroff_spawn_item(ZaroffGame *, const char *, float, float, const char *, uint32_t *);
int zaroff_remove_item(ZaroffGame *, uint32_t);
int zaroff_end_act(ZaroffGame *, uint32_t, uint32_t, bool, const char *);
int zaroff_place(ZaroffGame *, uint32_t, float, float, float);
int zaroff_release(ZaroffGame *, uint32_t);
int zaroff_set_level(ZaroffGame *, const char *);
int zaroff_add_wall(ZaroffGame *, const char *, const char *);
int zaroff_move_wall(ZaroffGame *, const char *, float, float);
int zaroff_remove_wall(ZaroffGame *, const char *);
int zaroff_add_place(ZaroffGame *, const char *, const char *);
int zaroff_remove_place(ZaroffGame *, const char *);
int zaroff_open_door(ZaroffGame *, const char *, bool);
int zaroff_lock_door(ZaroffGame *, const char *, bool);
int zaroff_send(ZaroffGame *, uint32_t, const char *, const char *);
int zaroff_emit(ZaroffGame *, uint32_t, const char *, const char *);
int zaroff_sound(ZaroffGame *, uint32_t, const char *, float);
int zaroff_poses(ZaroffGame *, float, size_t, const ZaroffPose **, size_t *);
int zaroff_bones(ZaroffGame *, float, size_t, const ZaroffBone **, size_t *);
int zaroff_items(ZaroffGame *, size_t, const ZaroffItem **, size_t *);
int zaroff_doors(ZaroffGame *, size_t, const ZaroffDoor **, size_t *);
int zaroff_hud(ZaroffGame *, size_t, const ZaroffHudItem **, size_t *);
int zaroff_events(ZaroffGame *, size_t, const ZaroffEvent **, size_t *);
int zaroff_tick(ZaroffGame *, uint64_t *);
int zaroff_tick_seconds(ZaroffGame *, float *);
int zaroff_is_finished(ZaroffGame *, bool *);
int zaroff_hash(ZaroffGame *, uint64_t *);
int zaroff_activity(ZaroffGame *, uint32_t, const char **);
int zaroff_public(ZaroffGame *, uint32_t, const char **);
int zaroff_metrics(ZaroffGame *, const char **);
int zaroff_path(ZaroffGame *, const char *, float, float, const char *, float, float, const char *, size_t,
  const ZaroffWaypoint **, size_t *);
int zaroff_can_see(ZaroffGame *, uint32_t, uint32_t, bool *);
int zaroff_line_of_sight(ZaroffGame *, float, float, float, float, const char *, bool *);
]])

local zaroff = {}

---@type any
local library

---Loads Zaroff's shared library from a file. Without this, `start` looks for `zaroff_c` where the system does.
---@param path string
function zaroff.load_library(path)
  library = ffi.load(path)
end

-- JSON, in which data crosses.

---A table that has a first item is a list, and any other is an object.
---@param value any
---@return string
function zaroff.encode(value)
  local kind = type(value)
  if kind == "string" then
    local escaped = value:gsub('[%c"\\]', function(character)
      return ("\\u%04x"):format(character:byte())
    end)
    return '"' .. escaped .. '"'
  elseif kind == "number" then
    return math.abs(value) < math.huge and ("%.17g"):format(value) or "null"
  elseif kind == "boolean" or kind == "nil" then
    return kind == "nil" and "null" or tostring(value)
  end
  assert(kind == "table", "a " .. kind .. " cannot be given to Zaroff")
  local parts = {}
  if value[1] ~= nil then
    for index, item in ipairs(value) do
      parts[index] = zaroff.encode(item)
    end
    return "[" .. table.concat(parts, ",") .. "]"
  end
  for key, item in pairs(value) do
    table.insert(parts, zaroff.encode(tostring(key)) .. ":" .. zaroff.encode(item))
  end
  return "{" .. table.concat(parts, ",") .. "}"
end

local ESCAPES = { b = "\b", f = "\f", n = "\n", r = "\r", t = "\t" }

---@param code integer
---@return string
local function utf8_of(code)
  if code < 0x80 then
    return string.char(code)
  end
  local tail, room_in_first = "", 0x40
  while code >= room_in_first or tail == "" do
    tail = string.char(0x80 + code % 0x40) .. tail
    code, room_in_first = math.floor(code / 0x40), room_in_first / 2
  end
  return string.char(0x100 - 2 * room_in_first + code) .. tail
end

---@param text string
---@param at integer Just after the opening quote.
---@return string, integer after
local function decode_string(text, at)
  local parts = {}
  while true do
    local plain, mark, after = text:match('^([^"\\]*)(["\\])()', at)
    assert(plain, "this JSON ends within a string")
    table.insert(parts, plain)
    if mark == '"' then
      return table.concat(parts), after
    end
    local letter = text:sub(after, after)
    local high, low = text:match("^u([dD][89abAB]%x%x)\\u(%x%x%x%x)", after)
    if high then
      table.insert(parts, utf8_of(0x10000 + (tonumber(high, 16) - 0xD800) * 0x400 + tonumber(low, 16) - 0xDC00))
      at = after + 11
    elseif letter == "u" then
      table.insert(parts, utf8_of(tonumber(text:sub(after + 1, after + 4), 16)))
      at = after + 5
    else
      table.insert(parts, ESCAPES[letter] or letter)
      at = after + 1
    end
  end
end

---@param text string
---@param at integer
---@return any, integer after
local function decode_value(text, at)
  local first, after = text:match("^[%s,:]*(.?)()", at)
  if first == '"' then
    return decode_string(text, after)
  elseif first == "[" or first == "{" then
    local result, count = {}, 0
    while not text:match("^%s*[%]}]", after) do
      count = count + 1
      local key = count
      if first == "{" then
        key, after = decode_value(text, after)
      end
      result[key], after = decode_value(text, after)
    end
    return result, text:match("^%s*.()", after)
  end
  local word, after_word = text:match("^[%s,:]*([%w.+-]+)()", at)
  if word == "true" or word == "false" then
    return word == "true", after_word
  end
  assert(word == "null" or tonumber(word), "this is not JSON, at byte " .. at)
  return tonumber(word), after_word
end

---@param text string
---@return any
function zaroff.decode(text)
  return (decode_value(text, 1))
end

-- Calling the library.

---@param name string Without its `zaroff_`.
local function call(name, ...)
  local has_been_called, status = pcall(library["zaroff_" .. name], ...)
  if not has_been_called then
    local advice = "an argument of `%s` is missing or of the wrong type, and a point is two numbers (%s)"
    error(advice:format(name, tostring(status):match("cannot convert[^)]*") or status), 0)
  elseif status ~= 0 then
    error(ffi.string(library.zaroff_last_error()), 0)
  end
end
-- Compiled code cannot take the call of a host function.
jit.off(call)

---Calls a function whose last argument is where it puts its result.
---@param result_type string
---@param name string
---@return any
local function ask(result_type, name, ...)
  local arguments, count = { ... }, select("#", ...) + 1
  local result = ffi.new(result_type .. "[1]") --[[@as any]]
  arguments[count] = result
  call(name, unpack(arguments, 1, count))
  return result[0]
end

---@class ZaroffStruct
---@field name string
---@field plain string[] The fields that are numbers or booleans.
---@field texts string[]
---@field lists table<string, integer>? The length of each field that is an array.

---Calls a function that gives an array, and copies that into tables.
---@param struct ZaroffStruct
---@param name string
---@return table[]
local function ask_for_all(struct, name, ...)
  local arguments, count = { ... }, select("#", ...)
  local array = ffi.new("const " .. struct.name .. " *[1]") --[[@as any]]
  arguments[count + 1], arguments[count + 2] = ffi.sizeof(struct.name), array
  local all = {}
  for index = 1, tonumber(ask("size_t", name, unpack(arguments, 1, count + 2))) do
    local item, copy = array[0][index - 1], {}
    for _, field in ipairs(struct.plain) do
      copy[field] = item[field]
    end
    for _, field in ipairs(struct.texts) do
      copy[field] = item[field] ~= nil and ffi.string(item[field]) or nil
    end
    for field, length in pairs(struct.lists or {}) do
      copy[field] = {}
      for position = 1, length do
        copy[field][position] = item[field][position - 1]
      end
    end
    all[index] = copy
  end
  return all
end

-- stylua: ignore start
local POSE = { name = "ZaroffPose", texts = { "group", "floor" }, plain = {
  "agent", "x", "y", "elevation", "velocity_x", "velocity_y", "heading", "radius",
  "is_moved_by_game", "is_crouching", "is_on_link",
} }
local EVENT = { name = "ZaroffEvent", plain = { "kind", "agent", "act" }, texts = { "name", "text", "data" } }
local ITEM = { name = "ZaroffItem", plain = { "item", "holder", "x", "y", "elevation" }, texts = { "kind", "floor" } }
local DOOR = { name = "ZaroffDoor", plain = { "hinge_x", "hinge_y", "tip_x", "tip_y", "is_open", "is_locked" }, texts = { "name" } }
local BONE = { name = "ZaroffBone", plain = { "agent", "parent" }, texts = { "name" }, lists = { position = 3, rotation = 4 } }
local HUD_ITEM = { name = "ZaroffHudItem", plain = { "kind", "agent", "value", "x", "y" }, texts = { "name", "text" }, lists = { color = 4 } }
local WAYPOINT = { name = "ZaroffWaypoint", plain = { "x", "y" }, texts = { "floor", "link" } }
local EVENT_KINDS = {
  "spawned", "removed", "teleported", "act_started", "act_cancelled", "emitted", "printed", "error", "warning", "reloaded",
}
local HUD_KINDS = { "score", "banner", "bar", "speech", "flash" }
-- stylua: ignore end

---@class ZaroffGame
---@field tick_seconds number The simulated seconds that one step stands for.
---@field package handle any
---@field package callbacks any[]
local Game = {}
Game.__index = Game

---@class ZaroffStart
---@field pack string The path of a pack's folder or archive or, with `archive`, only its name.
---@field archive string? The bytes of an archive, as from `love.filesystem.read`.
---@field scenario string?
---@field level table? For `map = "host"`.
---@field set string[]? Each is "dotted.key=value".
---@field functions table<string, function>? What scripts call as `host.name(...)`.
---@field seed integer?
---@field save string? The bytes of `game:save()`, to carry on from.

local START_OPTIONS = "pack, archive, scenario, level, set, functions, seed, save"

---@param options ZaroffStart
local function check_options(options)
  assert(type(options) == "table" and options.pack, 'write zaroff.start { pack = "path/of/pack" }')
  for key in pairs(options) do
    local is_known = (" " .. START_OPTIONS .. ","):find(" " .. key .. ",", 1, true)
    assert(is_known, ("`start` has no option `%s`; it has %s"):format(key, START_OPTIONS))
  end
  local set = options.set or {}
  assert(set[1] or not next(set), '`set` is a list, as in { "groups.guards.speed=2" }')
end

---@param host_function function
---@return any
local function callback_of(host_function)
  local function answer_in_json(arguments)
    local list = zaroff.decode(ffi.string(arguments))
    return zaroff.encode(host_function(unpack(list, 1, table.maxn(list))))
  end
  return ffi.cast("ZaroffFunction", function(_, arguments, answer)
    local has_worked, result = pcall(answer_in_json, arguments)
    library[has_worked and "zaroff_answer" or "zaroff_answer_error"](answer, tostring(result))
  end)
end

---@param options ZaroffStart
---@return ZaroffGame
function zaroff.start(options)
  check_options(options)
  library = library or ffi.load("zaroff_c")
  local archive, save = options.archive, options.save
  local project = archive and ask("ZaroffProject *", "project_from_archive", options.pack, archive, #archive)
    or ask("ZaroffProject *", "project_open", options.pack)
  project = ffi.gc(project, library.zaroff_project_free)
  if options.scenario then
    call("project_scenario", project, options.scenario)
  end
  if options.level then
    call("project_level", project, zaroff.encode(options.level))
  end
  for _, assignment in ipairs(options.set or {}) do
    call("project_set", project, assignment)
  end
  local callbacks = {}
  for name, host_function in pairs(options.functions or {}) do
    table.insert(callbacks, callback_of(host_function))
    call("project_function", project, name, callbacks[#callbacks], nil)
  end
  local handle = save and ask("ZaroffGame *", "game_load", project, save, #save)
    or ask("ZaroffGame *", "game_new", project, options.seed or 1)
  handle = ffi.gc(handle, library.zaroff_game_free)
  return setmetatable(
    { handle = handle, callbacks = callbacks, tick_seconds = ask("float", "tick_seconds", handle) },
    Game
  )
end

---Ends the run, its recording and its listening now, rather than when it is collected.
function Game:close()
  if self.handle then
    library.zaroff_game_free(ffi.gc(self.handle, nil))
    for _, callback in ipairs(self.callbacks) do
      callback:free()
    end
    self.handle = nil
  end
end

---Advances by one tick.
function Game:step()
  call("step", self.handle)
end

---Takes up edited files and serves windows, in a frame for which the game is paused.
function Game:poll()
  call("poll", self.handle)
end

---Reloads whenever the files are edited.
function Game:watch_files()
  call("watch_files", self.handle)
end

---Reads the files again now.
function Game:reload()
  call("reload", self.handle)
end

---Records into a file for `zaroff open` or, with no path, stops.
---@param path string?
function Game:record(path)
  call("record", self.handle, path)
end

---Lets `zaroff open --attach` in, and watches the files.
---@param port integer?
function Game:listen(port)
  call("listen", self.handle, port or 0)
end

---Sets a key of the scenario, as in "params.guard.pace=2".
---@param assignment string
function Game:set(assignment)
  call("set", self.handle, assignment)
end

---The whole state, for the option `save`.
---@return string
function Game:save()
  local bytes = ffi.new("const char *[1]") --[[@as any]]
  local length = ask("size_t", "save", self.handle, bytes)
  return ffi.string(bytes[0], length)
end

---Says where the bodies that the game moves have really gone.
---@param reports { agent: integer, x: number, y: number, velocity_x: number, velocity_y: number, heading: number?, floor: string? }[]
function Game:report(reports)
  assert(reports[1] or not next(reports), "`report` takes a list of reports")
  local array = ffi.new("ZaroffReport[?]", #reports) --[[@as any]]
  for index, report in ipairs(reports) do
    local is_whole = report.agent and report.x and report.y and report.velocity_x and report.velocity_y
    assert(is_whole, "a report needs agent, x, y, velocity_x and velocity_y")
    local struct = array[index - 1]
    struct.agent, struct.x, struct.y, struct.floor = report.agent, report.x, report.y, report.floor
    struct.velocity_x, struct.velocity_y = report.velocity_x, report.velocity_y
    struct.heading, struct.has_heading = report.heading or 0, report.heading ~= nil
  end
  call("report", self.handle, array, #reports, ffi.sizeof("ZaroffReport"))
end

---Adds an agent, and returns its number.
---@param group string
---@param x number
---@param y number
---@param options { floor: string?, heading: number?, args: table?, public: table? }?
---@return integer
function Game:spawn(group, x, y, options)
  options = options or {}
  local args, public = zaroff.encode(options.args), zaroff.encode(options.public)
  return ask("uint32_t", "spawn", self.handle, group, x, y, options.floor, options.heading or 0, args, public)
end

---Takes an agent out of the world.
---@param agent integer
function Game:remove(agent)
  call("remove", self.handle, agent)
end

---Adds an item, and returns its number.
---@param kind string
---@param x number
---@param y number
---@param floor string?
---@return integer
function Game:spawn_item(kind, x, y, floor)
  return ask("uint32_t", "spawn_item", self.handle, kind, x, y, floor)
end

---Takes an item out of the world.
---@param item integer
function Game:remove_item(item)
  call("remove_item", self.handle, item)
end

---Ends an act as done.
---@param act { agent: integer, act: integer } Its "act_started" event.
---@param result any
function Game:end_act(act, result)
  assert(type(act) == "table", 'an act is ended by its "act_started" event')
  call("end_act", self.handle, act.agent, act.act, true, zaroff.encode(result))
end

---Ends an act as failed.
---@param act { agent: integer, act: integer } Its "act_started" event.
---@param result any
function Game:fail_act(act, result)
  assert(type(act) == "table", 'an act is ended by its "act_started" event')
  call("end_act", self.handle, act.agent, act.act, false, zaroff.encode(result))
end

---Holds a body where it is put, as a player's.
---@param agent integer
---@param x number
---@param y number
---@param heading number
function Game:place(agent, x, y, heading)
  call("place", self.handle, agent, x, y, heading)
end

---Hands a body that was placed back to its own drives.
---@param agent integer
function Game:release(agent)
  call("release", self.handle, agent)
end

---Hands over the whole level again.
---@param level table
function Game:set_level(level)
  call("set_level", self.handle, zaroff.encode(level))
end

---Adds a wall, from the keys that a scenario would give it.
---@param name string
---@param keys table
function Game:add_wall(name, keys)
  call("add_wall", self.handle, name, zaroff.encode(keys))
end

---Puts a wall's middle at another point.
---@param name string
---@param x number
---@param y number
function Game:move_wall(name, x, y)
  call("move_wall", self.handle, name, x, y)
end

---Takes away a wall.
---@param name string
function Game:remove_wall(name)
  call("remove_wall", self.handle, name)
end

---Adds a place, from the keys that a scenario would give it.
---@param name string
---@param keys table
function Game:add_place(name, keys)
  call("add_place", self.handle, name, zaroff.encode(keys))
end

---Takes away a place.
---@param name string
function Game:remove_place(name)
  call("remove_place", self.handle, name)
end

---Starts a door opening or closing.
---@param name string
---@param is_open boolean
function Game:open_door(name, is_open)
  call("open_door", self.handle, name, is_open)
end

---Locks or unlocks a door.
---@param name string
---@param is_locked boolean
function Game:lock_door(name, is_locked)
  call("lock_door", self.handle, name, is_locked)
end

---Sends an agent a message.
---@param agent integer
---@param name string
---@param data any
function Game:send(agent, name, data)
  call("send", self.handle, agent, name, zaroff.encode(data))
end

---Tells the rules, as `agent:emit` does.
---@param agent integer
---@param name string
---@param data any
function Game:emit(agent, name, data)
  call("emit", self.handle, agent, name, zaroff.encode(data))
end

---Has an agent make a sound that carries some metres.
---@param agent integer
---@param name string
---@param range number
function Game:sound(agent, name, range)
  call("sound", self.handle, agent, name, range)
end

---The living agents, with the fields of `ZaroffPose`.
---@param blend number? From 0, for before the last step, to 1, for now.
---@return table[]
function Game:poses(blend)
  return ask_for_all(POSE, "poses", self.handle, blend or 1)
end

---The joints of every figure, with the fields of `ZaroffBone`.
---@param blend number?
---@return table[]
function Game:bones(blend)
  return ask_for_all(BONE, "bones", self.handle, blend or 1)
end

---The items, with the fields of `ZaroffItem`.
---@return table[]
function Game:items()
  return ask_for_all(ITEM, "items", self.handle)
end

---The doors, with the fields of `ZaroffDoor`.
---@return table[]
function Game:doors()
  return ask_for_all(DOOR, "doors", self.handle)
end

---What the pack shows, with the fields of `ZaroffHudItem`. A `kind` is a word, such as "score".
---@return table[]
function Game:hud()
  local items = ask_for_all(HUD_ITEM, "hud", self.handle)
  for _, item in ipairs(items) do
    item.kind = HUD_KINDS[item.kind]
  end
  return items
end

---What has happened since the last call, with the fields of `ZaroffEvent`. A `kind` is a word, such as "act_started".
---@return table[]
function Game:events()
  local events = ask_for_all(EVENT, "events", self.handle)
  for _, event in ipairs(events) do
    event.kind, event.data = EVENT_KINDS[event.kind], zaroff.decode(event.data)
  end
  return events
end

---Ticks since the start.
---@return number?
function Game:tick()
  return tonumber(ask("uint64_t", "tick", self.handle))
end

---Whether the rules have called the game finished.
---@return boolean
function Game:is_finished()
  return ask("bool", "is_finished", self.handle)
end

---A hash of the whole state, in 16 digits.
---@return string
function Game:hash()
  return require("bit").tohex(ask("uint64_t", "hash", self.handle), 16)
end

---What an agent is doing, as in "guard:pursue/chase:run".
---@param agent integer
---@return string
function Game:activity(agent)
  return ffi.string(ask("const char *", "activity", self.handle, agent))
end

---An agent's `public` table.
---@param agent integer
---@return table
function Game:public(agent)
  return zaroff.decode(ffi.string(ask("const char *", "public", self.handle, agent)))
end

---What the rules' `metrics` returns.
---@return table
function Game:metrics()
  return zaroff.decode(ffi.string(ask("const char *", "metrics", self.handle)))
end

---The corners of the path that an agent of a group would take. There are none if there is no way.
---@param group string
---@param from_x number
---@param from_y number
---@param to_x number
---@param to_y number
---@param from_floor string?
---@param to_floor string?
---@return table[]
function Game:path(group, from_x, from_y, to_x, to_y, from_floor, to_floor)
  return ask_for_all(WAYPOINT, "path", self.handle, group, from_x, from_y, from_floor, to_x, to_y, to_floor)
end

---Whether one agent sees another now.
---@param watcher integer
---@param other integer
---@return boolean
function Game:can_see(watcher, other)
  return ask("bool", "can_see", self.handle, watcher, other)
end

---Whether nothing that blocks sight lies between two points.
---@param from_x number
---@param from_y number
---@param to_x number
---@param to_y number
---@param floor string?
---@return boolean
function Game:line_of_sight(from_x, from_y, to_x, to_y, floor)
  return ask("bool", "line_of_sight", self.handle, from_x, from_y, to_x, to_y, floor)
end

return zaroff
