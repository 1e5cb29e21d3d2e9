-- What a seeker does once it has found someone.

return {
  point_out = operator {
    args = { "target" },
    enter = function(self, agent)
      hud.say("I see you!")
      agent:send(self.target, "spotted")
      agent:emit("spotted", { hider = self.target })
    end,
  },

  catch = task {
    args = { "target" },
    -- It can see for itself when its quarry has got home.
    keep = function(self, agent)
      return not agent:sees(self.target) or self.target:has_tag("hiding")
    end,
    methods = {
      {
        name = "run it down",
        steps = function(self)
          return { { "chase", target = self.target, within = 4 * self.target.radius }, { "tag", target = self.target } }
        end,
      },
    },
  },

  tag = operator {
    args = { "target" },
    enter = function(self, agent)
      agent:emit("tagged", { hider = self.target })
    end,
    -- Long enough for the rules to answer, so that it does not go after the same hider again.
    run = { "wait", seconds = 0.5 },
  },
}
