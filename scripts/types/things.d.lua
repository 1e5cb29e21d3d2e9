---@meta
-- Using things: claims, items, poses and queries.

---@class Item
---@field id integer Counted from 1.
---@field kind string
---@field position Vector That of its holder, while it is carried.
---@field floor string
---@field velocity Vector
---@field radius number
---@field holder? Agent
---@field flying boolean
---@field alive boolean False once it has been removed.
---@field public public table<any, any> Everyone may read it, and the rules may write it.
local Item = {}

---@param tag string
---@return boolean
function Item:has_tag(tag) end

---Where a claim on a place or a point has the agent stand.
---@class Stand
---@field position Vector
---@field floor? string Only if the scenario has floors.
---@field heading? number
---@field within? number Metres, if anywhere near will do.
---@field place? Place
---@field slot? integer Counted from 1, once it is granted a slot.
---@field ahead? integer How many wait ahead of it.

---What a claim on a leader is granted.
---@class Rank
---@field rank integer Counted from 1.
---@field count integer How many follow that leader.

---@class ClaimOptions
---@field as? "slot"|"item"|"point"|"rank"|"partner" By default, what the target suggests.
---@field wait? boolean Whether it waits its turn. By default it does for a partner, and for a place with a `queue`.
---@field lasting? boolean Keep it for the agent's life.

---@class Agent
local Agent = {}

---Asks for a slot of a place, an item, a point, a rank behind a leader or a partner. It raises `@granted`, `@queued`,
---`@moved` and `@refused`, and ends with its activity.
---@param target Target|Selector
---@param options? ClaimOptions
---@return Drive
function Agent:claim(target, options) end

---Changes how it is drawn, and nothing else.
---@param name "sit"|"lie"|"reach"|"aim"|"wave"|"cover_eyes"
---@param options? DriveOptions
---@return Drive
function Agent:pose(name, options) end

---The last that it took of the items that it carries, or of those with a kind or tag.
---@param item? Item|string
---@return Item?
function Agent:carries(item) end

---Picks up an item within reach. If two try in one tick, the first gets it.
---@param item Item
---@return boolean tried
---@return ("taken"|"out of reach")? why
function Agent:take(item) end

---Hands an item to an agent within reach, or sets it down at any other target.
---@param target Target
---@param item? Item|string By default, the last that it took.
---@return boolean given
---@return ("none"|"out of reach")? why
function Agent:give(target, item) end

---Sets an item down in front of it.
---@param item? Item|string By default, the last that it took.
---@return boolean dropped
---@return "none"? why
function Agent:drop(item) end

---@class LaunchOptions
---@field speed? number Metres a second over the ground; by default 10.
---@field arc? number|boolean The metres that it rises, or true for a lob; by default 0.

---The data of the event `landed`.
---@class Landing
---@field item Item
---@field position Vector
---@field floor? string Only if the scenario has floors.
---@field agent? Agent Whom it hit.
---@field wall? Wall
---@field door? Door

---Sends an item flying: one that it carries, or else a new one of that kind. The rules then get `landed`.
---@param kind string|Item
---@param target Target
---@param options? LaunchOptions
---@return boolean launched
---@return ("none"|"on another floor")? why
function Agent:launch(kind, target, options) end

---@class QueryOptions
---@field around? Target By default the agent.
---@field within? number Metres; by default 10.
---@field spacing? number Metres between points; by default 1.
---@field hidden_from? Target|Selector|(Target|Selector)[] All of these. A selector means those in sight.
---@field sees? Target|Selector|(Target|Selector)[] At least one of these.
---@field reachable? boolean True leaves out points that there is no path to.
---@field unclaimed? boolean True leaves out points that others have claimed.
---@field score? fun(point: Vector): number? Higher is better, and nil rejects. By default, nearer is better.
---@field limit? integer By default 8.

---@class Point
---@field position Vector
---@field floor? string Only if the scenario has floors.
---@field score number
---@field crouch? boolean True if it hides the agent only while that crouches.

---The best points to stand on, best first.
---@param options? QueryOptions
---@return Point[]
function Agent:query(options) end
