---@meta
-- The world, the things in it, vectors, and debugging.

---A point or direction; x runs right and y down. It cannot be changed, only replaced.
---@class Vector
---@field x number
---@field y number
---@operator add(Vector): Vector
---@operator sub(Vector): Vector
---@operator mul(number|Vector): Vector
---@operator div(number|Vector): Vector
---@operator idiv(number|Vector): Vector
---@operator unm: Vector
local Vector = {}

---@param x number
---@param y number
---@return Vector
function vec(x, y) end

---@return number
function Vector:length() end

---The same direction with length 1; zero stays zero.
---@return Vector
function Vector:unit() end

---@param other Vector
---@return number
function Vector:distance(other) end

---@param other Vector
---@return number
function Vector:dot(other) end

---Its heading.
---@return number
function Vector:angle() end

---@param angle number Radians, from +x toward +y.
---@return Vector
function Vector:rotate(angle) end

---@class Fixture
---@field name string
---@field position Vector Its middle.
---@field color string
---@field floor string
---@field public public table<any, any> Everyone may read it, and the rules may write it.
local Fixture = {}

---@param tag string
---@return boolean
function Fixture:has_tag(tag) end

---@alias Medium "bodies"|"sight"|"shots"|"sound"

---@class Wall: Fixture
---@field outline Vector[] Its corners.
---@field height number Metres; `math.huge` if nobody sees over it.
local Wall = {}

---@param medium Medium
---@return boolean
function Wall:blocks(medium) end

---@class Door: Fixture
---@field open boolean Whether it stands wide enough to pass. Setting it starts the swing.
---@field closed boolean Whether it is fully shut.
---@field locked boolean A locked door cannot be opened by `agent:open`, and no path leads through it.
---@field hinge Vector
---@field height number Metres; `math.huge` if nobody sees over it.
local Door = {}

---Whether it blocks something while it is not open.
---@param medium Medium
---@return boolean
function Door:blocks(medium) end

---@class Place: Fixture
---@field outline Vector[] Its corners.
---@field users Agent[] Those who have been granted room in it, even if they are still on their way.
---@field waiting Agent[] Those who queue for it, from the head.
local Place = {}

---@param target Target
---@return boolean
function Place:contains(target) end

---A ladder, stairs, a jump, a vault or a teleport.
---@class Link
---@field name string
---@field from Location
---@field to Location
---@field length number Metres from end to end, with the rise.
---@field seconds? number
---@field one_way boolean
---@field run? string The activity that takes an agent across.
---@field enabled boolean The rules may set it.

---A point on the roadmap.
---@class Node
---@field position Vector
---@field floor string
---@field neighbors Node[]
local Node = {}

---The sum of the marks with this key; 0 if the node is out of the agent's reach.
---@param key string
---@return number
function Node:marks(key) end

---The weight of the edge to a neighbour; 0 if the node is out of the agent's reach.
---@param neighbor Target
---@return number
function Node:weight(neighbor) end

---@class World
---@field time number Seconds since the start.
---@field tick integer
---@field dt number Seconds in a tick.
---@field hosted boolean Whether a game is there to carry out `act`s and to move bodies.
---@field size Vector
---@field floors string[] The first is "ground".
---@field public public table<any, any> Everyone may read it, and the rules may write it.
local World = {}

---@type World
world = nil

---Every living agent that is selected, in order of id.
---@param selector? Selector
---@return Agent[]
function World:agents(selector) end

---The items of a kind or with a tag, or all of them, in order of id.
---@param kind? string
---@return Item[]
function World:items(kind) end

---@param name string
---@return Place
function World:place(name) end

---@param tag? string
---@return Place[]
function World:places(tag) end

---@param name string
---@return Door
function World:door(name) end

---@param tag? string
---@return Door[]
function World:doors(tag) end

---@param name string
---@return Wall
function World:wall(name) end

---@param tag? string
---@return Wall[]
function World:walls(tag) end

---@param name string
---@return Link
function World:link(name) end

---@return Link[]
function World:links() end

---@class CastOptions
---@field blocks? Medium What is cast; by default "shots".
---@field agents? boolean Whether bodies stop it; by default they stop "shots" and "bodies".

---@class Hit
---@field position Vector
---@field floor? string Only if the scenario has floors.
---@field wall? Wall
---@field door? Door
---@field agent? Agent

---The first thing that is hit on the way from one target to another, eye to eye.
---@param from Target
---@param to Target
---@param options? CastOptions
---@return Hit?
function World:cast(from, to, options) end

---Whether nothing that blocks sight lies between two targets, eye to eye.
---@param a Target
---@param b Target
---@return boolean
function World:line_of_sight(a, b) end

---A point clear of walls, in a place or anywhere on the asker's floor. In a place on another floor, it is a location.
---@param place? Place|string
---@return Vector
function World:random_point(place) end

---The node of the roadmap that is nearest to a target.
---@param target Target
---@return Node
function World:node(target) end

---Every node of the roadmap.
---@return Node[]
function World:nodes() end

---Rules only. Adds to a mark on any node.
---@param node Target
---@param key string
---@param amount? number By default 1.
function World:mark(node, key, amount) end

---Rules only. Adds to the weight of the edge from any node to one of its neighbours.
---@param from Target
---@param to Target
---@param amount? number By default 1.
function World:weigh(from, to, amount) end

---@class SpawnOptions
---@field heading? number
---@field args? table<string, any> Laid over the `args` of its group.
---@field public public? table<string, any> Laid over the `public` of its group.

---Rules only. Adds an agent at a target, somewhere in a place, or anywhere on its group's floor. For a kind of item, it
---adds an item, and an agent as the target then carries that.
---@param group string
---@param position? Target
---@param options? SpawnOptions
---@return Agent
function World:spawn(group, position, options) end

---@class WallSpec
---@field rect? (number|Vector)[] `{ x, y, width, height }`
---@field circle? (number|Vector)[] `{ x, y, radius }`
---@field polygon? (Vector|number[])[]
---@field line? (Vector|number[])[]
---@field point? Vector|number[]
---@field thickness? number Of a line or a post.
---@field name? string
---@field seconds? number How long it lasts; by default for good.
---@field floor? string
---@field color? string
---@field tags? string|string[]
---@field public public? table<any, any>
---@field blocks? Medium|Medium[] By default bodies, sight and shots.
---@field height? number Metres. By default nobody sees over it.

---Rules only. Adds a wall, with one of the five shapes.
---@param wall WallSpec
---@return Wall
function World:add_wall(wall) end

---@class PlaceSpec
---@field rect? (number|Vector)[] `{ x, y, width, height }`
---@field circle? (number|Vector)[] `{ x, y, radius }`
---@field polygon? (Vector|number[])[]
---@field line? (Vector|number[])[]
---@field point? Vector|number[]
---@field thickness? number Of a line or a post.
---@field name? string
---@field seconds? number How long it lasts; by default for good.
---@field floor? string
---@field color? string
---@field tags? string|string[]
---@field public public? table<any, any>
---@field cost? number What a metre counts as, when choosing a path.
---@field speed? number The share of its top speed that a body has here.
---@field region? boolean Whether it is a search region.
---@field slots? { at: Vector|number[], heading_deg: number? }[]
---@field capacity? integer How many can use it, if it has no slots.
---@field queue? (Vector|number[])[] The line that agents wait along, from its head.

---Rules only. Adds a place, with one of the five shapes.
---@param place PlaceSpec
---@return Place
function World:add_place(place) end

---Rules only. Takes something out of the world. An agent's activities end.
---@param thing Agent|Item|Wall|Door|Place|string
function World:remove(thing) end

---Rules only. Puts an agent at the nearest free position to a target, or the middle of anything else at that target.
---@param thing Agent|Item|Wall|Door|Place|string
---@param target Target
function World:move(thing, target) end

---Rules only. Makes a sound with no sender.
---@param at Target
---@param name string
---@param options? SoundOptions
function World:sound(at, name, options) end

---Rules only. Ends its activities, and starts its group's `run` afresh. Its memory stays.
---@param agent Agent
function World:restart(agent) end

---Rules only. Sends a message with no sender.
---@param to Selector
---@param name string
---@param data? any
function World:send(to, name, data) end

---Shown in the window and in pictures. None of it changes a run.
debug = {}

---Shows a value in the inspector.
---@param name string
---@param value any
function debug.watch(name, value) end

---Says why an activity is failing, for the inspector and for any warning about that failure.
---@param text any
function debug.explain(text) end

---@param at Target
---@param color? string
function debug.point(at, color) end

---@param from Target
---@param to Target
---@param color? string
function debug.line(from, to, color) end

---@param at Target
---@param text any
---@param color? string
---@overload fun(text: any)
function debug.text(at, text, color) end

---Records what a position was judged to be worth, for the window's Spots overlay.
---@param at Target
---@param score number Higher is better.
function debug.score(at, score) end

---The functions of a game that embeds Zaroff. One that it has not given is nil.
---@type table<string, fun(...): any>
host = {}
