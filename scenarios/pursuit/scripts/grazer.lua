-- Patrols its route, and evades in whichever way has got it bitten least.

return repertoire {
  behaviors = { "wait.patrol", "evade.*" },
  update = function(_, agent)
    hud.bar("life", agent.public.life / 100)
  end,
  utility = function(_, _, episode)
    return -(episode.messages.bitten or 0)
  end,
}
