-- Prints what can be read of an agent. Numbers are formatted here, so that the text does not depend on `print`.

local report = {}

function report.point(point)
  return string.format("(%.3f, %.3f)", point.x, point.y)
end

function report.id(agent)
  return agent and string.format("#%d", agent.id) or "nobody"
end

function report.sighting(sighting)
  if not sighting then
    return "never"
  end
  return string.format("%s %s at %.2f", report.point(sighting.position), report.point(sighting.velocity), sighting.time)
end

function report.brief(label, agent)
  local tag = agent:has_tag("odd") and "odd" or "even"
  print(
    label,
    report.id(agent),
    agent.group,
    "alive",
    agent.alive,
    report.point(agent.position),
    tag,
    agent.public.born
  )
end

function report.full(label, agent)
  report.brief(label, agent)
  print("  motion", report.point(agent.velocity), string.format("%.3f", agent.heading))
  print(
    "  body",
    agent.radius,
    agent.speed,
    agent.sight_range,
    string.format("%.3f", agent.fov),
    agent.gait,
    agent.color
  )
  print("  public", agent.public.ending, agent.public.owner == agent, agent.public.medals, agent:has_tag("honoured"))
  if agent.public.friend then
    report.brief("  friend", agent.public.friend)
  end
end

return report
