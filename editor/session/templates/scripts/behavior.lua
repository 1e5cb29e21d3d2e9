-- Heads for the nearest prey in sight.

return behavior {
  update = function(_, agent)
    local prey = agent:nearest("prey")
    if prey then
      agent:steer(agent:offset(prey):unit())
    end
  end,
}
