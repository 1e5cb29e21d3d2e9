-- Shows a player's health, and raises its gun while it has an enemy in sight. It is the `update` of both sides.

---@param _ Self
---@param agent Agent
return function(_, agent)
  hud.bar("health", agent.public.health)
  if agent:sees("prey") then
    agent:pose("aim")
  end
end
