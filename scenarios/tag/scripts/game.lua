-- Swaps It and the runner that was tagged, and keeps score.

return rules {
  start = function(self)
    self.tags, self.last_tag, self.longest_turn = 0, 0, 0
  end,
  on = {
    tagged = function(self, data, it)
      data.runner:join("it")
      it:join("runners")
      world:restart(data.runner)
      world:restart(it)
      hud.flash(data.runner, "red")
      hud.banner(string.format("#%d is It", data.runner.id))
      self.tags = self.tags + 1
      self.longest_turn = math.max(self.longest_turn, world.time - self.last_tag)
      self.last_tag = world.time
    end,
  },
  update = function(self)
    hud.score("Tags", self.tags)
    hud.score("This turn", string.format("%d s", world.time - self.last_tag))
  end,
  metrics = function(self)
    return { tags = self.tags, longest_turn = math.max(self.longest_turn, world.time - self.last_tag) }
  end,
}
