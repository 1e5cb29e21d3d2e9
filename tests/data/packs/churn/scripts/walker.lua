-- Learns which way of roaming pays, and says farewell when the rules tell it to leave.

return repertoire {
  behaviors = { "roam.*" },
  longest = 1,
  enter = function(_, agent)
    -- A record that holds its own handle must not be kept for that reason alone.
    agent.public.owner = agent
    agent.public.born = world.tick
    if agent.id % 2 == 1 then
      agent:add_tag("odd")
      agent.color = "gold"
    else
      agent:add_tag("even")
    end
  end,
  exit = function(_, agent, reason)
    agent.public.ending = reason
  end,
  on = {
    leave = function(_, agent)
      -- Only odd walkers name a friend, and always an even one, so a chain of handles has one link at most.
      if agent:has_tag("odd") then
        agent.public.friend = agent:nearest("even")
      end
      agent:send("keeper", "farewell", { at = world.tick })
      agent:emit("leaving")
    end,
  },
  situation = function(_, agent)
    return agent:crowd("walkers", 2) > 0 and "crowded" or "alone"
  end,
  utility = function(_, _, episode)
    return (episode.messages.greeting or 0) + episode.seconds / 4 - (episode.messages.leave or 0)
  end,
}
