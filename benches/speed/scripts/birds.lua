-- One flocking rule, written three ways, and the rule of `agent:flock` as it comes.

local COHESION, SEPARATION, ALIGNMENT = 0.03, 0.015, 0.05

return {
  default = behavior {
    enter = function(_, agent)
      agent:flock()
    end,
  },
  linear = behavior {
    enter = function(_, agent)
      agent:flock { cohesion = COHESION, separation = SEPARATION, alignment = ALIGNMENT, linear = true }
    end,
  },
  plain = behavior {
    update = function(_, agent)
      local neighbors, change = agent:visible("own_group"), vec(0, 0)
      for _, other in ipairs(neighbors) do
        local offset = agent:offset(other)
        change = change + offset * COHESION + other.velocity * ALIGNMENT
        if offset:length() < 1 then
          change = change - offset * SEPARATION
        end
      end
      agent:steer(agent.velocity + change / math.max(#neighbors, 1))
    end,
  },
  summed = behavior {
    update = function(_, agent)
      local count, centre, drift = agent:crowd()
      local close, crush = agent:crowd(nil, 1)
      local push = crush * (close / math.max(count, 1))
      agent:steer(agent.velocity + centre * COHESION + drift * ALIGNMENT - push * SEPARATION)
    end,
  },
}
