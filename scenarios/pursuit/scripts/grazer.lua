-- Patrols its route, and evades in whichever way has got it bitten least.

return repertoire {
  behaviors = { "wait.patrol", "evade.*" },
  utility = function(_, _, episode)
    return -(episode.messages.bitten or 0)
  end,
}
