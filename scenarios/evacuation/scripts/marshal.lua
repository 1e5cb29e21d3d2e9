-- The referee. It takes away whoever is out, and times them.

return rules {
  params = {
    timed = "people", -- the group whose times count
  },
  start = function(self)
    self.out, self.inside = 0, #world:agents()
  end,
  on = {
    out = function(self, _, sender)
      self.inside = self.inside - 1
      if sender.group == self.timed then
        self.out, self.first, self.last = self.out + 1, self.first or world.time, world.time
      end
      world:remove(sender)
    end,
  },
  update = function(self)
    hud.score("Inside", self.inside)
    hud.score("Time", string.format("%d s", world.time))
    if self.inside == 0 then
      hud.banner(string.format("Everyone is out in %.1f seconds", world.time))
    end
  end,
  finished = function(self)
    return self.inside == 0
  end,
  metrics = function(self)
    return {
      inside = self.inside,
      seconds = self.last,
      flow = self.out > 1 and self.out / (self.last - self.first) or nil, -- people a second
    }
  end,
}
