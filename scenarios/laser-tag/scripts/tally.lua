-- The utility that both sides share: hits scored, less hits taken.

---@param _ Self
---@param __ Agent
---@param episode Episode
---@return number
return function(_, __, episode)
  return (episode.messages.scored or 0) - (episode.messages.hit or 0)
end
