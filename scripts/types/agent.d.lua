---@meta
-- An agent: its fields, sensors, drives and voice.

---A group, a tag, a relation to the asking agent, or one agent.
---@alias Selector "prey"|"predator"|"friend"|"own_group"|string|Agent
---An agent, item, place, door or wall, the name of one, a node, or a point.
---@alias Target Agent|Item|Place|Door|Wall|Node|string|Vector|Location|Spot|Sighting|Lead|Stand|Point|number[]

---A point of a floor. A bare vector is on the asker's own floor.
---@class Location
---@field position Vector
---@field floor string

---Vectors as far as the first link, and locations from there on. The far end of a link also has `link`.
---@alias Path (Vector|Location|{ position: Vector, floor: string, link: Link })[]

---@class Agent
---@field id integer Counted from 1.
---@field group string
---@field position Vector
---@field floor string
---@field link? Link The link that it is on.
---@field crouching boolean
---@field carrying Item[] In the order in which it took them.
---@field velocity Vector Metres a second.
---@field heading number 0 is +x, and it grows toward +y.
---@field radius number
---@field height number
---@field speed number Its top speed, before any limit.
---@field sight_range number Its group's sight range.
---@field fov number The whole width of its sight, in radians.
---@field gait "steps"|"forces"
---@field color string The agent itself and the rules may set it.
---@field alive boolean False once it has been removed.
---@field public public table<any, any> Everyone may read it; the agent itself and the rules may write it.
---@field memory table<any, any> Private to the agent, and kept for its whole life.
local Agent = {}

---@class Sighting
---@field position Vector
---@field floor? string Only if the scenario has floors.
---@field velocity Vector
---@field time number The `world.time` of the sighting.

---@class Spot
---@field position Vector
---@field floor? string Only if the scenario has floors.
---@field crouch? boolean True if it hides the agent only while that crouches.
---@field distance number By path, from the agent.
---@field wall Wall The wall that it stands against.

---A bound drive.
---@class Drive
---@field granted any Of a claim: the data of `@granted`, or nil.
---@field refused? string Of a claim: why it was refused.
---@field pace? number Of a claim on a leader: the metres a second that the leader is to keep under.
local Drive = {}

---Unbinds it.
function Drive:stop() end

---@param tag string
---@return boolean
function Agent:has_tag(tag) end

---@param tag string
function Agent:add_tag(tag) end

---@param tag string
function Agent:remove_tag(tag) end

---Takes on another group's body, senses, relations, tags and params. Its activity carries on.
---@param group string
function Agent:join(group) end

---Distance and signed angle to a target, whether or not it is in sight.
---@param target Target
---@return number distance
---@return number angle
function Agent:sense(target) end

---The shortest vector to a target.
---@param target Target
---@return Vector
function Agent:offset(target) end

---The handle or vector that a target stands for. Where there are floors, a point becomes a location.
---@param target Target
---@return any
function Agent:resolve(target) end

---Whether it is at a point, inside a place, touching an agent, or at arm's length from a door or wall.
---@param target Target
---@param within? number Metres, in place of the default.
---@return boolean
function Agent:reached(target, within) end

---Whether it could walk straight to a target without meeting a wall, a closed door or the edge of the world.
---@param target Target
---@return boolean
function Agent:clear_to(target) end

---Whether the line to a target crosses nothing that blocks bodies, and no ground that costs it more than 1.
---@param target Target
---@return boolean
function Agent:direct_to(target) end

---The target, or the nearest of the selected agents, items or places, if it is in sight.
---@param what Target|Selector
---@return any
function Agent:sees(what) end

---The nearest selected agent in sight. For the kind or tag of an item, or the tag of a place, it is the nearest of those.
---@param selector? Selector
---@param within? number Metres. It shortens the agent's sight for this one look.
---@return Agent?
function Agent:nearest(selector, within) end

---The nearest selected agent that sees this one.
---@param selector? Selector
---@return Agent?
function Agent:seen_by(selector) end

---The selected agents in sight, nearest first. It takes the kind or tag of an item, or the tag of a place, too.
---@param selector? Selector
---@param within? number Metres. It shortens the agent's sight for this one look.
---@return Agent[]
function Agent:visible(selector, within) end

---How many selected agents are in sight, with their mean offset and velocity. Far cheaper than a loop over `visible`.
---@param selector? Selector
---@param within? number Metres; by default its sight range.
---@return integer count
---@return Vector offset Zero if there are none.
---@return Vector velocity
function Agent:crowd(selector, within) end

---The walls in sight, nearest first.
---@return Wall[]
function Agent:visible_walls() end

---Where and when it last saw another agent.
---@param other Agent
---@return Sighting?
function Agent:last_seen(other) end

---@class PathOptions
---@field clearance? number Metres from walls; never less than the agent's radius.
---@field within? number How far inside a wall the target may be.
---@field known? boolean True keeps to the regions that the agent has seen for itself.
---@field open_doors? boolean False treats every closed door as a wall.
---@field nearest? boolean True ends the path as near as it can to a target that there is no way to.
---@field avoid? Target A jam. The path keeps out of the passage there, if there is another way.
---@field limit? number Metres. A path that is longer counts as none, and is not searched for.
---@field queue? boolean True keeps to the tick's budget. The answer is then false if the agent must wait for `@planned`.

---The metres of the cheapest path, or `math.huge` if there is none.
---@param target Target
---@param options? PathOptions
---@return number metres With `queue`, it may be false.
function Agent:path_length(target, options) end

---The corners of the cheapest path, ending at the target.
---@param target Target
---@param options? PathOptions
---@return Path? corners With `queue`, it may be false.
---@return number? length
---@return Agent? blocker The first of the standing bodies, if they plug every way.
function Agent:path_to(target, options) end

---Why there is no path, in words; nil if there is one.
---@param target Target
---@param options? PathOptions
---@return string? why With `queue`, it may be false.
function Agent:why_no_path(target, options) end

---@class SpotOptions
---@field hidden_from? Target|Selector|(Target|Selector)[] A selector means those in sight.
---@field near? Target The middle of the search; by default the agent.
---@field within? number Metres from `near`; by default 15.
---@field limit? integer By default 8.

---Places to hide against a wall, nearest by path first.
---@param options? SpotOptions
---@return Spot[]
function Agent:spots(options) end

---Somewhere left to look.
---@class Lead
---@field region integer
---@field position Vector The nearest point of the region that it has not seen.
---@field floor? string Only if the scenario has floors.
---@field height number Metres above the floor at which that point must be seen.
---@field place? Place The search region that it is in, if the scenario draws any.
---@field distance number To there, by the route that it knows.
---@field toward Vector The first corner of that route.
---@field unseen integer How many of the region's points it has not seen.
---@field doorways integer How many links, and doors that it has already walked through, lie on that route.
---@field known boolean Whether it has ever seen into the region.

---Forgets where it has looked, and keeps what it knows of the layout.
function Agent:begin_search() end

---@class LeadOptions
---@field margin? number Leaves out the leads that are more than so many metres further than the nearest.
---@field momentum? number For `margin`, each radian that the agent must turn counts as so many metres.
---@field queue? boolean True keeps to the tick's budget. The answer is then false if the agent must wait for `@planned`.

---Up to 24 regions that it has not finished looking at, nearest by known route first.
---@param options? LeadOptions
---@return Lead[] leads With `queue`, it may be false.
function Agent:unexplored(options) end

---@param region integer
---@return "unknown"|"partly seen"|"explored"
function Agent:region_state(region) end

---Counts a region as explored for the rest of this search.
---@param region integer
function Agent:cross_off(region) end

---The nearest node of the roadmap.
---@return Node
function Agent:node() end

---The nodes of its own roadmap, nearest first.
---@param within? number Metres.
---@return Node[]
function Agent:nodes(within) end

---How often it has been to a node.
---@param node Target
---@return integer
function Agent:visits(node) end

---Adds to a mark on a nearby node of the shared roadmap. It shows from the next tick.
---@param node Target
---@param key string
---@param amount? number By default 1.
---@return boolean marked
---@return "out of reach"? why
function Agent:mark(node, key, amount) end

---Adds to the weight of the edge from a nearby node to one of its neighbours.
---@param from Target
---@param to Target
---@param amount? number By default 1.
---@return boolean weighed
---@return "out of reach"? why
function Agent:weigh(from, to, amount) end

---What each behavior has earned it, over all situations.
---@param repertoire? string By default, all that it has run.
---@return table<string, { utility: number, samples: integer }>
function Agent:learned(repertoire) end

---Forgets what it has learned, at the end of this think. The rules may also call it.
---@param repertoire? string By default, all that it has run.
function Agent:forget(repertoire) end

---@class DriveOptions
---@field weight? number By default 1.
---@field priority? number By default 0. While it has something to say, it silences drives of lower priority.
---@field lasting? boolean Keep it for the agent's life.

---@class AttractOptions: DriveOptions
---@field within? number Metres at which `@arrived` is raised.
---@field brake? boolean False passes through the target at full speed.

---Draws it straight toward a target, wherever that moves.
---@param target Target
---@param options? AttractOptions
---@return Drive
function Agent:attract(target, options) end

---@class FollowOptions: DriveOptions
---@field target? Target What the path leads to; by default its last point.
---@field within? number Metres at which `@arrived` is raised.

---Draws it toward each point of a path in turn, cutting corners where the way is clear.
---@param path Path
---@param options? FollowOptions
---@return Drive
function Agent:follow(path, options) end

---@class AvoidOptions: DriveOptions
---@field range? number Metres; by default 0.5 for walls and doors, its sight range for "predator", else 2.
---@field fov? number The sector that it senses, in radians; by default all round.

---Pushes it away from things, the harder the larger and nearer they are.
---@param what? "walls"|"doors"|Selector|Target Nil means every agent.
---@param options? AvoidOptions
---@return Drive
function Agent:avoid(what, options) end

---Pushes it out of the sight of the selected agents.
---@param selector? Selector
---@param options? DriveOptions
---@return Drive
function Agent:avoid_sight(selector, options) end

---@class FlockOptions: DriveOptions
---@field with? Selector By default "own_group".
---@field range? number Metres; by default its sight range.
---@field spacing? number Metres within which separation acts; by default 1.
---@field separation? number By default 1.
---@field alignment? number By default 1.
---@field cohesion? number By default 0.5.
---@field linear? boolean Separate by the mean offset, as many published models do.

---Makes it keep apart from, in line with and close to its neighbours.
---@param options? FlockOptions
---@return Drive
function Agent:flock(options) end

---Sends it along a vector, whose length of 1 is full speed.
---@param vector Vector
---@param options? DriveOptions
---@return Drive
function Agent:steer(vector, options) end

---@class FaceOptions: DriveOptions
---@field within? number Radians at which `@faced` is raised.

---Turns it toward a target or a heading, whichever way it is moving.
---@param target Target|number
---@param options? FaceOptions
---@return Drive
function Agent:face(target, options) end

---@class LimitOptions
---@field speed? number
---@field sight_range? number
---@field lasting? boolean

---Caps its speed or its sight.
---@param options LimitOptions
---@return Drive
function Agent:limit(options) end

---Stays on its spot, where nothing can push it. The paths of others go round it.
---@param options? DriveOptions
---@return Drive
function Agent:hold(options) end

---Raises `@seen` while the target, or any selected agent, is in sight, and `@lost` while not.
---@param what Target|Selector
---@param options? DriveOptions
---@return Drive
function Agent:watch(what, options) end

---Binds a `drive {}` of your own to a target, or to every selected agent in sight.
---@param drive string|DriveSpec
---@param what Target|Selector
---@param options? DriveOptions|table<string, any> May also set the drive's params.
---@return Drive
function Agent:bind(drive, what, options) end

---Sends a message, which arrives at the recipient's next think.
---@param to Selector
---@param name string
---@param data? any
function Agent:send(to, name, data) end

---@class SoundOptions
---@field range? number Metres; by default 10.
---@field data? any

---The data of the message that a sound arrives as.
---@class Sound
---@field position Vector Where it was made.
---@field floor? string Only if the scenario has floors.
---@field loudness number 1 at the source, falling to 0 at its range.
---@field data any What was given as `data`. If that is a table, its fields are here too.
---@field [string] any

---Makes a sound, which reaches those in earshot as a message whose data is a `Sound`.
---@param name string
---@param options? SoundOptions
function Agent:sound(name, options) end

---Tells the rules and the event log.
---@param name string
---@param data? any
function Agent:emit(name, data) end

---Starts a door within reach swinging open, away from the agent.
---@param door Door|string
---@return boolean moving
---@return ("out of reach"|"locked")? why
function Agent:open(door) end

---Starts a door within reach swinging shut.
---@param door Door|string
---@return boolean moving
---@return "out of reach"? why
function Agent:close(door) end

---Halves its height, for seeing and for being seen.
---@param options? DriveOptions
---@return Drive
function Agent:crouch(options) end

---Asks for a turn on a link whose end it is at. `@arrived` says that it is across, and `@gone` that it cannot go.
---The `use_link` activity does this, and runs the link's `run`.
---@param link Link|string
---@param options? DriveOptions
---@return Drive
function Agent:cross(link, options) end

---Ends its time on a link that has a `run`, and puts it at the far end.
function Agent:land() end
