-- How a hider picks its spot, and how long it stays there.

local CANDIDATES = 36
local VIEWPOINTS = 24
local ELBOW_ROOM = 10 -- metres; one hider found gives away any this near

---How far from home a seeker must go before it could see a spot, as the crow flies.
---@param hideout Spot
---@return number
local function first_glimpse(hideout)
  local spot = hideout.position
  local home, nearest = world:place("home").position, math.huge
  for i = 1, VIEWPOINTS do
    for distance = 1, 13, 3 do
      local eye = spot + vec(distance, 0):rotate(2 * math.pi * i / VIEWPOINTS)
      if eye:distance(home) < nearest and world:line_of_sight({ position = eye, floor = hideout.floor }, hideout) then
        nearest = eye:distance(home)
      end
    end
  end
  return math.min(nearest, spot:distance(home))
end

---A long walk from home and out of sight of most of it, but near enough to reach before the count is over.
---@param self Self
---@param agent Agent
---@return Spot?
local function choose_spot(self, agent)
  local reach = 0.85 * agent.speed * self.seconds
  local best, best_score = nil, -math.huge
  for candidate = 1, CANDIDATES do
    local near = { position = world:random_point(), floor = world.floors[candidate % #world.floors + 1] }
    local spot = agent:spots({ hidden_from = "home", near = near, within = 3, limit = 1 })[1]
    if spot and spot.distance <= reach then
      local score = self.cunning * (spot.distance + self.shyness * first_glimpse(spot)) / reach + 0.1 * math.random()
      for _, claim in ipairs(self.claims) do
        local apart = claim.floor == spot.floor and claim.position:distance(spot.position) or ELBOW_ROOM
        score = score - self.cunning * math.max(0, 1 - apart / ELBOW_ROOM)
      end
      debug.score(spot, score)
      if score > best_score then
        best, best_score = spot, score
      end
    end
  end
  agent:send("own_group", "claimed", best or { position = agent.position })
  return best
end

return {
  lie_low = task {
    args = { "seconds", "spot?" },
    params = {
      cunning = param(1, { min = 0, max = 1 }), -- 0 takes any spot that is out of sight of home
      shyness = param(2, { min = 0, max = 10 }), -- how much a late first glimpse counts, against a long walk
    },
    enter = function(self)
      self.claims = {}
    end,
    on = {
      claimed = function(self, _, spot)
        table.insert(self.claims, spot)
      end,
    },
    methods = {
      {
        name = "find cover",
        steps = {
          -- They call out their choices one after another.
          function(_, agent)
            return { "wait", seconds = 0.1 * (agent.id % 10) }
          end,
          function(self, agent)
            self.chosen = not self.spot and choose_spot(self, agent) or nil
            return { "go_to", target = self.spot or self.chosen or agent.position }
          end,
          "face_the_way_out",
          function(self)
            return { "keep_watch", crouch = self.chosen and self.chosen.crouch }
          end,
        },
      },
      { name = "stay put", steps = { "keep_watch" } },
    },
  },

  face_the_way_out = operator {
    run = function(_, agent)
      local way = agent:path_to("home")
      return { "turn", target = way and way[1] or agent.heading }
    end,
  },

  -- Done when the way looks clear: the seeker has just gone by, or has not shown itself for a long time.
  keep_watch = operator {
    args = { "crouch?" },
    params = {
      nerve = param(60, { min = 0, max = 3600 }), -- seconds that it waits, on average, if it sees nobody
      head_start = param(6, { min = 0, max = 3600 }), -- seconds that it lets the seeker walk on
    },
    enter = function(self, agent)
      if self.crouch then
        agent:crouch()
      end
      self.leave = self.nerve * (0.5 + math.random())
    end,
    update = function(self, agent)
      if agent:sees("seekers") then
        self.leave = self.elapsed + self.head_start
      elseif self.elapsed > self.leave then
        return "done"
      end
    end,
  },
}
