-- Waits, patrols, searches or pursues, whichever has led to prey before.

return repertoire {
  behaviors = { "wait.*", "search.random", "pursue.*" },
  params = {
    sighting = param(0.3, { min = 0, max = 10 }), -- what finding prey is worth, where a catch is worth 1
  },
  update = function(_, agent)
    hud.bar("life", agent.public.life / 100)
  end,
  utility = function(self, agent, episode)
    local found = episode.result == "stopped applying" and agent:sees("prey")
    return (episode.messages.fed or 0) + (found and self.sighting or 0)
  end,
}
