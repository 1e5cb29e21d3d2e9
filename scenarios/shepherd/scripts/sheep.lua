-- Grazes, and when a dog comes near, runs from it and toward the others. In the pen it settles.

local primitives = require("primitives")

return behavior {
  params = {
    fright = param(5, { min = 0, max = 20 }), -- metres at which it starts to move off
    huddle = param(0.5, { min = 0, max = 2 }), -- how hard it makes for the others, against 1 for getting away
  },
  enter = function(_, agent)
    agent:avoid("own_group", { range = 0.4, weight = 0.3 })
    agent:avoid("walls", { range = 2.5, weight = 0.8 })
  end,
  update = function(self, agent)
    local dog, pen = agent:nearest("predator"), world:place("pen")
    if pen:contains(agent) then
      agent:attract(pen.position + vec(1, 0), { weight = 0.3 })
      return
    end
    local distance = dog and agent:sense(dog) or math.huge
    if distance < self.fright then
      local others = vec(0, 0)
      for _, other in ipairs(agent:visible("own_group")) do
        others = others + agent:offset(other)
      end
      -- With a dog right upon it, it bolts and forgets the others.
      local calm = math.min(distance / (self.fright / 2), 1) ^ 2
      primitives.move(agent, (primitives.away(self, agent) + others:unit() * self.huddle * calm):unit())
    end
  end,
}
