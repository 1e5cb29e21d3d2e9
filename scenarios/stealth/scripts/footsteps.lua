-- Makes a `noise` at every stride, which carries further the faster the agent goes.

return behavior {
  params = {
    stride = param(0.8, { min = 0.1, max = 10 }), -- metres from one noise to the next
    carry = param(2, { min = 0, max = 20 }), -- metres that it is heard, for each metre a second of speed
  },
  enter = function(self)
    self.walked = 0
  end,
  update = function(self, agent, dt)
    local speed = agent.velocity:length()
    self.walked = self.walked + speed * dt
    if self.walked >= self.stride then
      self.walked = 0
      agent:sound("noise", { range = self.carry * speed })
    end
  end,
}
