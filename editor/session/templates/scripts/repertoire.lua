-- Learns which way of evading, hiding or searching pays.
-- The rules send it `reward` and `penalty`.

return repertoire {
  behaviors = { "evade.*", "hide.near", "search.random" },
  utility = function(_, _, episode)
    return (episode.messages.reward or 0) - (episode.messages.penalty or 0)
  end,
}
