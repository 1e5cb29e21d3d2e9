-- Replaces an agent now and then, and swaps others between the groups.

return rules {
  start = function(self)
    self.calls = 0
  end,
  on = {
    called = function(self, data, sender)
      self.calls = self.calls + 1
      if self.calls % 15 == 0 then
        world:remove(data.friend)
        world:spawn("runners", "stall")
      elseif self.calls % 4 == 0 then
        sender:join(sender.group == "walkers" and "runners" or "walkers")
      end
    end,
  },
  metrics = function(self)
    return { calls = self.calls }
  end,
}
