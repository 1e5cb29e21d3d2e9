-- Works out what bullets and smoke do, hands out the squad's roles, and says who has won.

local NEAR_MISS = 2 -- metres from where a bullet lands

---@param landing Landing
---@param shooter Agent
local function bullet_lands(landing, shooter)
  local victim = landing.agent
  if victim and victim.alive and victim:has_tag("defender") ~= shooter:has_tag("defender") then
    victim.public.health = victim.public.health - 1
    hud.flash(victim, "red")
    world:send(victim, "health", victim.public.health / victim.public.full_health)
    if victim.public.health <= 0 then
      world:remove(victim)
    end
  end
  world:sound(landing, "near_miss", { range = NEAR_MISS })
end

---@param defenders Agent[]
---@return boolean
local function holds_the_roof(defenders)
  for _, defender in ipairs(defenders) do
    if defender.floor == "roof" then
      return true
    end
  end
  return false
end

---@param self Self
---@param winner string
---@param words string
local function declare(self, winner, words)
  self.winner = winner
  hud.banner(words)
end

return rules {
  params = { smoke_seconds = param(12, { min = 0, max = 120 }) },
  start = function(self)
    self.smokes = 0
    world.public.leader = world:agents("squad")[1]
    for _, agent in ipairs(world:agents()) do
      agent.public.full_health = agent.public.health
      world:send(agent, "health", 1)
    end
  end,
  on = {
    landed = function(self, landing, thrower)
      if landing.item.kind == "smoke" then
        self.smokes = self.smokes + 1
        local circle = { landing.position, 3 }
        world:add_wall { circle = circle, floor = landing.floor, blocks = "sight", seconds = self.smoke_seconds }
      else
        bullet_lands(landing, thrower)
      end
      world:remove(landing.item)
    end,
    charge_set = function()
      if not world.public.is_breached then
        hud.flash("weak_wall", "orange")
        world:remove("weak_wall")
        world.public.is_breached = true
      end
    end,
  },
  update = function(self)
    local squad, defenders = world:agents("squad"), world:agents("defender")
    world.public.leader, world.public.flanker = squad[1], #squad > 1 and squad[#squad] or nil
    hud.score("Squad", #squad)
    hud.score("Defenders", #defenders)
    if #squad == 0 then
      declare(self, "defenders", "The outpost holds")
    elseif world:place("flag"):contains(squad[1]) and not holds_the_roof(defenders) then
      declare(self, "squad", "The squad takes the flag")
    end
  end,
  finished = function(self)
    return self.winner ~= nil
  end,
  metrics = function(self)
    return {
      win = self.winner == "squad" and 1 or 0,
      decided = self.winner ~= nil,
      survivors = #world:agents("squad"),
      breached = world.public.is_breached == true,
      smokes = self.smokes,
      seconds = world.time,
    }
  end,
}
