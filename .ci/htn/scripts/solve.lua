-- Plans and carries out a list of tasks, from a given state. Each task is `{ name = ..., args = { ... } }`.

return task {
  args = { "state", "tasks" },
  lookahead = true,
  enter = function(self, agent)
    agent.memory = self.state
  end,
  exit = function(_, agent, reason)
    if reason ~= "done" then
      agent:emit("step", "no plan")
    end
  end,
  methods = {
    {
      steps = function(self)
        local calls = {}
        for i, wanted in ipairs(self.tasks) do
          calls[i] = wanted.args or {}
          calls[i][1] = wanted.name
        end
        return calls
      end,
    },
  },
}
