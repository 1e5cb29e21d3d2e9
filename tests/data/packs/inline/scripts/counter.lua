-- Callbacks that count thinks in `self`. Their prints show if a definition restarts, or gets another's `self`.

local counter = {}

-- Thinks between prints, for a definition that never ends.
local PERIOD = 60

function counter.enter(label)
  return function(self)
    self.owner = label
    self.since = world.tick
    self.thinks = 0
    self.direction = vec(1, 0):rotate(math.random() * 2 * math.pi)
  end
end

-- With a `limit`, the definition is done after that many thinks.
function counter.update(label, limit)
  return function(self, agent)
    assert(self.owner == label, "this is the `self` of another definition")
    self.thinks = self.thinks + 1
    agent:steer(self.direction, { weight = 0.5 })
    if self.thinks % (limit or PERIOD) == 0 then
      print(label, "since", self.since, "thinks", self.thinks, self.note or "")
      if limit then
        return "done", label
      end
    end
  end
end

-- A definition that is made here, for the script that calls this.
function counter.make(label, limit)
  return behavior { enter = counter.enter(label), update = counter.update(label, limit) }
end

return counter
