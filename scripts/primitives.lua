-- What the standard repertoire behaviors are made of: when they apply, which way to go, and a pattern to go in.

local primitives = {}

local LOOK_AHEAD = 0.4 -- seconds
local TURNS = { 0, 0.5, -0.5, 1, -1, 1.6, -1.6, 2.2, -2.2, math.pi } -- tried in order, to get round a wall

---@param _ Self
---@param agent Agent
---@return Agent?
function primitives.predator_in_sight(_, agent)
  return agent:nearest("predator")
end

---@param _ Self
---@param agent Agent
---@return Agent?
function primitives.prey_in_sight(_, agent)
  return agent:nearest("prey")
end

---@param _ Self
---@param agent Agent
---@return boolean
function primitives.all_quiet(_, agent)
  return not (agent:sees("predator") or agent:sees("prey"))
end

---Whether a predator is in sight, or was within `self.linger` seconds. One that runs away turns its back on it.
---@param self Self
---@param agent Agent
---@return boolean
function primitives.alarmed(self, agent)
  if agent:sees("predator") then
    self.alarmed_at = self.elapsed
  end
  return self.elapsed - (self.alarmed_at or 0) <= self.linger
end

---@param agent Agent
---@param target Target
---@return Vector
function primitives.toward(agent, target)
  return agent:offset(target):unit()
end

---Away from the predators in sight, the nearest counting most; with none in sight, the way it last was.
---@param self Self
---@param agent Agent
---@return Vector
function primitives.away(self, agent)
  local push = vec(0, 0)
  for _, predator in ipairs(agent:visible("predator")) do
    local offset = agent:offset(predator)
    push = push - offset / math.max(offset:dot(offset), 0.01)
  end
  self.away = push:length() > 0 and push:unit() or self.away or vec(1, 0):rotate(agent.heading)
  return self.away
end

---1 or -1, drawn once for this run.
---@param self Self
---@return integer
local function side(self)
  self.side = self.side or (math.random() < 0.5 and 1 or -1)
  return self.side
end

---To each side of a way in turn, by `self.swing` radians, once in `self.period` seconds.
---@param self Self
---@param way Vector
---@return Vector
function primitives.zigzag(self, way)
  local outward = self.elapsed % self.period < self.period / 2
  return way:rotate(side(self) * (outward and self.swing or -self.swing))
end

---Always `self.swing` radians to one side of a way. Going away from something, that is a spiral round it.
---@param self Self
---@param way Vector
---@return Vector
function primitives.circle(self, way)
  return way:rotate(side(self) * self.swing)
end

---Up to `self.swing` radians off a way, drawn again every `self.period` seconds.
---@param self Self
---@param way Vector
---@return Vector
function primitives.random(self, way)
  if self.elapsed >= (self.veer_until or 0) then
    self.veer, self.veer_until = (2 * math.random() - 1) * self.swing, self.elapsed + self.period
  end
  return way:rotate(self.veer)
end

---Goes along a way for one think, or along the nearest to it that no wall bars.
---@param agent Agent
---@param way Vector Its length of 1 is full speed.
function primitives.move(agent, way)
  local ahead = way:unit() * (2 * agent.radius + agent.speed * LOOK_AHEAD)
  -- It keeps to the side that it is already turning to, or it would dither in front of a wall.
  local lean = ahead:rotate(math.pi / 2):dot(agent.velocity) < 0 and -1 or 1
  for _, turn in ipairs(TURNS) do
    if agent:clear_to(agent.position + ahead:rotate(lean * turn)) then
      agent:steer(way:rotate(lean * turn))
      return
    end
  end
  agent:steer(way)
end

---Stays where it is for one think, turning by `rate` radians a second.
---@param agent Agent
---@param rate number
---@param dt number
function primitives.stop(agent, rate, dt)
  agent:steer(vec(0, 0))
  agent:face(agent.heading + rate * dt)
end

---Runs at a point for one think, unless it has reached its prey: then it tells the rules, and is done.
---@param self Self
---@param agent Agent
---@param prey Agent
---@param aim Target
---@return Verdict?
---@return Agent|string?
function primitives.strike(self, agent, prey, aim)
  if agent:reached(prey, self.reach > 0 and self.reach or nil) then
    agent:emit("caught", { prey = prey })
    return "done", prey
  elseif not agent:direct_to(prey) then
    local path = agent:path_to(prey, { open_doors = false })
    if not path then
      return "failed", "no path"
    end
    agent:follow(path, { target = prey })
  elseif agent:clear_to(aim) then
    agent:attract(aim, { brake = false })
  else
    primitives.move(agent, primitives.toward(agent, prey))
  end
end

---A definition that walks from node to node for as long as all is quiet.
---@param pick fun(self: Self, agent: Agent): Node? The next node.
---@param params table<string, any>
---@return MachineSpec
function primitives.search(pick, params)
  return machine {
    args = {},
    params = params,
    applicable = primitives.all_quiet,
    start = "walk",
    states = {
      walk = {
        run = function(self, agent)
          local node = pick(self, agent)
          return node and { "go_to", target = node, within = self.within, patience = 2 } or { "wait", seconds = 1 }
        end,
        transitions = { { on = "done", to = "walk" }, { on = "failed", after = 0.5, to = "walk" } },
      },
    },
  }
end

---A definition that goes behind a wall which `suits`, out of the predators' sight, and stays for `self.seconds`.
---@param suits fun(agent: Agent, wall: Wall): boolean
---@param params table<string, any>
---@return MachineSpec
function primitives.hide(suits, params)
  return machine {
    args = {},
    params = params,
    applicable = function(_, agent)
      for _, wall in ipairs(agent:sees("predator") and agent:visible_walls() or {}) do
        if suits(agent, wall) then
          return true
        end
      end
    end,
    -- Losing sight of the predator is the point, so it goes on when it no longer applies.
    keep = function()
      return true
    end,
    enter = function(self, agent)
      for _, spot in ipairs(agent:spots { hidden_from = "predator", within = agent.sight_range, limit = self.spots }) do
        if suits(agent, spot.wall) then
          self.spot = spot
          return
        end
      end
    end,
    start = function(self)
      return self.spot and "run" or "exposed"
    end,
    states = {
      exposed = { transitions = { { to = "failed", result = "no cover" } } },
      run = {
        run = function(self)
          return { "go_to", target = self.spot, patience = 0 }
        end,
        transitions = { { on = "done", to = "crouch" } },
      },
      crouch = {
        enter = function(self, agent)
          if self.spot.crouch then
            agent:crouch()
          end
          agent:watch("predator")
        end,
        transitions = {
          { on = "@seen", to = "failed", result = "found" },
          {
            after = function(self)
              return self.seconds
            end,
            to = "done",
            result = "hidden",
          },
        },
      },
    },
  }
end

return primitives
