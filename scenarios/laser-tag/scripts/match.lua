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
        world:send(shooter, "scored")
        world:send(target, "hit")
        if target.public.hits >= self.hits then
          world:remove(target)
        end
      end
    end,
  },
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
