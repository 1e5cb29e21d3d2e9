-- Keeps a station by a leader. Where the station is walled off, it files behind. If it lags, the leader slows down.

local TURN_RATE = 1.2 -- radians a second at which the formation wheels
local MOVING = 0.05 -- metres a second above which the leader counts as under way
local ON_STATION = 0.15 -- metres
local CLOSING_RATE = 1.5 -- of its distance from its station, in each second
local SLOWEST_PACE = 0.08 -- of its own speed, that it ever asks of the leader

---Odd ranks go to the left, and even ones to the right.
---@param rank integer
---@return Vector
local function wing(rank)
  return vec(0, math.ceil(rank / 2) * (rank % 2 == 0 and 1 or -1))
end

---Each gives a station in spacings: x ahead of the leader, and y to its right.
---@type table<string, fun(rank: integer, count: integer): Vector>
local SHAPES = {
  line = wing,
  column = function(rank)
    return vec(-rank, 0)
  end,
  wedge = function(rank)
    return (wing(rank) - vec(math.ceil(rank / 2), 0)) * math.sqrt(0.5)
  end,
  circle = function(rank, count)
    return vec(-math.max(1, count / (2 * math.pi)), 0):rotate(2 * math.pi * (rank - 1) / count)
  end,
}

---In metres. Those for whom a list has no offset fall in behind its last.
---@param self Self
---@param rank Rank
---@return Vector
local function offset_of(self, rank)
  if type(self.shape) == "string" then
    return SHAPES[self.shape](rank.rank, rank.count) * self.spacing
  end
  local offset = self.shape[math.min(rank.rank, #self.shape)]
  local listed = type(offset) == "table" and vec(offset.x or offset[1], offset.y or offset[2]) or offset
  return listed - vec(math.max(rank.rank - #self.shape, 0) * self.spacing, 0)
end

---@param self Self
---@param dt number
local function wheel(self, dt)
  local velocity = self.leader.velocity
  if velocity:length() > MOVING then
    local turn = velocity:rotate(-self.heading):angle()
    self.heading = self.heading + math.max(-TURN_RATE * dt, math.min(turn, TURN_RATE * dt))
  end
end

---Asks the leader to slow down by how far the agent lags, unless the agent has long stopped gaining.
---@param self Self
---@param agent Agent
---@param lag number
local function ask_for_pace(self, agent, lag)
  local beyond_slack = lag / self.spacing - 0.25
  if beyond_slack < 1 or lag < self.least_lag - self.spacing / 2 then
    self.least_lag, self.gained_at = math.max(lag, self.spacing), world.time
  end
  local is_waited_for = beyond_slack > 0 and world.time - self.gained_at < self.patience
  self.claim.pace = is_waited_for and agent.speed * math.max(1 - beyond_slack / 2, SLOWEST_PACE) or nil
end

---Works out where the agent should be, and whether it can walk straight there.
---@param self Self
---@param agent Agent
---@param dt number
local function take_bearings(self, agent, dt)
  local rank, leader = self.claim.granted, self.leader
  if not rank then
    return
  end
  wheel(self, dt)
  local to_leader = agent:offset(leader)
  local offset = offset_of(self, rank):rotate(self.heading)
  local is_on_its_floor = agent.floor == leader.floor
  self.has_station = is_on_its_floor and leader:clear_to(leader.position + offset)
  if self.has_station then
    self.to_goal = to_leader + offset
    self.is_clear = agent:clear_to(agent.position + self.to_goal)
  else
    self.to_goal = to_leader:unit() * math.max(to_leader:length() - rank.rank * self.spacing, 0)
    self.is_clear = is_on_its_floor and agent:clear_to(leader)
  end
  local as_it_marches = self.to_goal:rotate(-self.heading)
  local is_ahead = self.has_station and self.is_clear and as_it_marches.x < -math.abs(as_it_marches.y)
  ask_for_pace(self, agent, is_ahead and 0 or self.to_goal:length())
end

---@param self Self
---@param agent Agent
---@return Verdict?
local function keep_station(self, agent)
  if not self.to_goal then
    return nil
  elseif not self.is_clear then
    return "failed"
  end
  local distance, velocity = self.to_goal:length(), self.leader.velocity
  local is_under_way = velocity:length() > MOVING
  if distance > self.spacing then
    agent:attract(agent.position + self.to_goal)
  elseif distance > ON_STATION or (is_under_way and self.has_station) then
    agent:steer((velocity + self.to_goal * CLOSING_RATE) / math.max(agent.speed, 0.01))
  elseif not is_under_way then
    agent:face(self.heading, { priority = -1 })
  end
end

return machine {
  args = { "leader", "shape" },
  params = {
    spacing = param(1.5, { min = 0.1, max = 100 }), -- metres from one station to the next
    patience = param(15, { min = 0, max = 3600 }), -- seconds that the leader waits for one who is not gaining
  },
  enter = function(self, agent)
    local is_list = type(self.shape) == "table" and #self.shape > 0
    assert(is_list or SHAPES[self.shape], '`shape` must be "line", "column", "wedge", "circle" or a list of offsets')
    self.leader = agent:resolve(self.leader)
    if self.leader ~= agent then
      self.claim = agent:claim(self.leader, { as = "rank" })
      self.heading, self.least_lag, self.gained_at = self.leader.heading, math.huge, world.time
    end
  end,
  start = function(self)
    return self.claim and "keep" or "lead"
  end,
  transitions = { { on = "@refused", to = "failed", result = "the leader is gone" } },
  states = {
    lead = {},
    keep = {
      update = function(self, agent, dt)
        take_bearings(self, agent, dt)
        return keep_station(self, agent)
      end,
      transitions = { { on = "failed", to = "catch_up" } },
    },
    catch_up = {
      run = function(self, agent)
        local stays_put = self.has_station and self.leader.velocity:length() <= MOVING
        return { "go_to", target = stays_put and agent.position + self.to_goal or self.leader }
      end,
      update = function(self, agent, dt)
        take_bearings(self, agent, dt)
        return self.is_clear and not agent.link and "done" or nil
      end,
      transitions = { { on = "done", to = "keep" }, { on = "failed", after = 1, to = "keep" } },
    },
  },
}
