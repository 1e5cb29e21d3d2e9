-- What the three domains share.

local common = {}

---An operator that reports itself as its name and the given arguments.
---@param name string
---@param args string[]
---@param applicable? fun(self: Self, state: table): any
---@param effect? fun(self: Self, state: table)
---@return OperatorSpec
function common.action(name, args, applicable, effect)
  return operator {
    args = args,
    applicable = function(self, agent)
      return not applicable or applicable(self, agent.memory)
    end,
    enter = function(self, agent)
      local words = { name }
      for _, arg in ipairs(args) do
        table.insert(words, self[arg])
      end
      agent:emit("step", table.concat(words, " "))
    end,
    effect = function(self, agent)
      if effect then
        effect(self, agent.memory)
      end
    end,
  }
end

---A method that is decided from `memory` alone.
---@param steps fun(self: Self, state: table): Call[]? Nil if the method does not apply.
---@return MethodSpec
function common.method(steps)
  return {
    applicable = function(self, agent)
      return steps(self, agent.memory)
    end,
    steps = function(self, agent)
      return steps(self, agent.memory) or {}
    end,
  }
end

return common
