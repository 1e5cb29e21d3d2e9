-- Asks the game to do something that takes time, and ends when the game says so. All its arguments go to the game. With
-- no game, it is done after `seconds`.

-- The field of `self` that the engine looks for. It is false until the game's answer takes its place.
local ANSWER = "@answer"

return behavior {
  enter = function(self)
    if type(self.name) ~= "string" then
      error('`act` needs a `name` for the game to know it by, as in { "act", name = "swing" }')
    end
    self[ANSWER] = false
  end,
  update = function(self)
    local answer = self[ANSWER]
    if answer then
      return answer.failed and "failed" or "done", answer.result
    elseif not world.hosted and self.elapsed >= (self.seconds or 0) then
      return "done"
    end
  end,
}
