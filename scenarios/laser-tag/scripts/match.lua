-- Counts hits, and takes out whoever has had too many.

return rules {
  params = {
    hits = param(5, { min = 1, max = 100 }), -- that put a player out
  },
  start = function(self)
    self.snipers, self.infantry = #world:agents("snipers"), #world:agents("infantry")
  end,
  on = {
    shot = function(self, data, shooter)
      local target = data.target
      if data.hit and target.alive then
        target.public.hits = target.public.hits + 1
        target.public.health = 1 - target.public.hits / self.hits
        hud.flash(target, "red")
        world:send(shooter, "scored")
        world:send(target, "hit")
        if target.public.hits >= self.hits then
          world:remove(target)
        end
      end
    end,
  },
  update = function()
    local snipers, infantry = #world:agents("snipers"), #world:agents("infantry")
    hud.score("Snipers", snipers)
    hud.score("Infantry", infantry)
    if snipers == 0 or infantry == 0 then
      hud.banner(snipers == 0 and "The infantry win" or "The snipers win")
    end
  end,
  finished = function()
    return #world:agents("snipers") == 0 or #world:agents("infantry") == 0
  end,
  metrics = function(self)
    return {
      snipers_killed = self.snipers - #world:agents("snipers"),
      infantry_lost = self.infantry - #world:agents("infantry"),
    }
  end,
}
