-- The predator's life falls with time and rises with a catch. It survives if it catches all its prey in time.

return rules {
  params = {
    hunger = param(0.16, { min = 0, max = 100 }), -- life a second
    meal = param(25, { min = 0, max = 100 }), -- life that a catch gives the predator
    bite = param(50, { min = 1, max = 100 }), -- life that a catch takes from the prey
  },
  start = function(self)
    self.catches, self.predator = 0, world:agents("predator")[1]
  end,
  on = {
    caught = function(self, data, predator)
      local prey = data.prey
      if prey.alive then
        self.catches = self.catches + 1
        predator.public.life = math.min(predator.public.life + self.meal, 100)
        prey.public.life = prey.public.life - self.bite
        hud.flash(prey, "red")
        world:send(predator, "fed")
        world:send(prey, "bitten")
        if prey.public.life <= 0 then
          world:remove(prey)
        end
      end
    end,
  },
  update = function(self, dt)
    for _, predator in ipairs(world:agents("predator")) do
      self.found = self.found or predator:sees("prey") ~= nil
      predator.public.life = predator.public.life - self.hunger * dt
      if predator.public.life <= 0 then
        world:remove(predator)
      end
    end
    hud.score("Catches", self.catches)
    hud.score("Prey left", #world:agents("grazers"))
    if #world:agents("predator") == 0 then
      hud.banner("The predator has starved")
    elseif #world:agents("grazers") == 0 then
      hud.banner("The predator has caught them all")
    end
  end,
  finished = function()
    return #world:agents("predator") == 0 or #world:agents("grazers") == 0
  end,
  metrics = function(self)
    local utility = {}
    for name, learned in pairs(self.predator and self.predator:learned() or {}) do
      utility[name] = learned.utility
    end
    return {
      survived = #world:agents("grazers") == 0 and 1 or 0,
      found_prey = self.found and 1 or 0,
      catches = self.catches,
      utility = utility,
    }
  end,
}
