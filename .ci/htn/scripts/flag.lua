-- One variable, and tasks that only backtracking can satisfy.

local common = require("common")

---@param ... Call[]
---@return TaskSpec
local function either(...)
  local methods = {}
  for i, steps in ipairs { ... } do
    methods[i] = { steps = steps }
  end
  return task { methods = methods }
end

local PUT = { [0] = { "putv", v = 0 }, { "putv", v = 1 } }
local GET = { [0] = { "getv", v = 0 }, { "getv", v = 1 } }

return {
  putv = common.action("putv", { "v" }, nil, function(self, state)
    state.flag = self.v
  end),
  getv = common.action("getv", { "v" }, function(self, state)
    return state.flag == self.v
  end),
  put_it = either({ PUT[0], GET[1] }, { PUT[0], GET[0] }, { PUT[1], GET[1] }),
  need0 = either { GET[0] },
  need1 = either { GET[1] },
  need01 = either({ GET[0] }, { GET[1] }),
  need10 = either({ GET[1] }, { GET[0] }),
}
