return {
  ring = drive {
    params = { metres = 3 },
    stress = function(self, distance)
      return math.abs(distance - self.metres)
    end,
  },
  chatter = behavior {
    update = function(_, agent)
      agent:mark(agent:node(), "scent", 1)
      agent:weigh(agent:node(), agent:node().neighbors[1], 1)
      agent:send("laden", "hello", { from = agent })
      agent:emit("spoke")
    end,
  },
  laden = machine {
    alongside = { "everything.chatter" },
    start = "all",
    states = {
      all = {
        alongside = { { "wait", seconds = 100 } },
        enter = function(_, agent)
          local home, gate, bird = world:place("home"), world:door("gate"), world:agents("birds")[1]
          agent.memory = { 1.5, "text", true, vec(1, 2), home, gate, world:wall("block"), agent:node(), { bird } }
          agent.public.seen, agent.color = agent:last_seen(bird), "teal"
          agent:add_tag("busy")
          agent.memory.drive = agent:attract(home, { lasting = true })
          agent:follow { vec(6, 6), vec(6, 10) }
          agent:avoid("walls")
          agent:avoid("doors")
          agent:avoid("birds")
          agent:avoid_sight("birds", { weight = 0.01 })
          agent:flock()
          agent:steer(vec(0.1, 0))
          agent:face(1)
          agent:face(gate)
          agent:limit { speed = 1 }
          agent:watch(bird)
          agent:bind("everything.ring", bird, { metres = 2 })
        end,
        transitions = {
          {
            after = function()
              return 100 + math.random()
            end,
            to = "all",
          },
        },
      },
    },
  },
  errand = task {
    lookahead = true,
    methods = { { name = "there and back", steps = { "everything.fetch", { "go_to", target = "home" } } } },
  },
  fetch = operator {
    run = { "go_to", target = "key" },
    effect = function(_, agent)
      agent.memory.has_key = true
    end,
  },
  search = task { methods = { { steps = { { "go_to", target = find("key") } } } } },
  referee = rules {
    on = {
      spoke = function(self)
        self.heard = (self.heard or 0) + 1
      end,
    },
  },
}
