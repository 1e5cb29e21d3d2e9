-- Stacking blocks with one hand. The state has `on`, `goal` and the scan `order`.

local common = require("common")

---Whether nothing is on `what`. For "hand", whether it is empty.
---@param state table
---@param what string
---@return boolean
local function clear(state, what)
  for _, below in pairs(state.on) do
    if below == what then
      return false
    end
  end
  return state.on[what] ~= "hand"
end

---@param state table
---@param block string
---@return boolean
local function settled(state, block)
  return block == "table"
    or ((state.goal[block] or state.on[block]) == state.on[block] and settled(state, state.on[block]))
end

---The next block to move, and where to.
---@param state table
---@return string?, string?
local function next_move(state)
  local spare
  for _, block in ipairs(state.order) do
    if clear(state, block) and not settled(state, block) then
      local goal = state.goal[block] or "table"
      if goal == "table" or (clear(state, goal) and settled(state, goal)) then
        return block, goal
      end
      spare = spare or (state.on[block] ~= "table" and block or nil)
    end
  end
  return spare, "table"
end

---@param self Self
---@param state table
---@return boolean
local function can_lift(self, state)
  return state.on[self.b] == (self.c or "table") and clear(state, self.b) and clear(state, "hand")
end

---@param self Self
---@param state table
local function lift(self, state)
  state.on[self.b] = "hand"
end

---@param self Self
---@param state table
---@return boolean
local function can_lay(self, state)
  return state.on[self.b] == "hand" and (not self.c or clear(state, self.c))
end

---@param self Self
---@param state table
local function lay(self, state)
  state.on[self.b] = self.c or "table"
end

return {
  pickup = common.action("pickup", { "b" }, can_lift, lift),
  unstack = common.action("unstack", { "b", "c" }, can_lift, lift),
  putdown = common.action("putdown", { "b" }, can_lay, lay),
  stack = common.action("stack", { "b", "c" }, can_lay, lay),
  take = task {
    methods = {
      common.method(function(self, state)
        local below = state.on[self.b]
        return { below == "table" and { "pickup", b = self.b } or { "unstack", b = self.b, c = below } }
      end),
    },
  },
  put = task {
    methods = {
      common.method(function(self)
        return { self.d == "table" and { "putdown", b = self.b } or { "stack", b = self.b, c = self.d } }
      end),
    },
  },
  achieve = task {
    methods = {
      common.method(function(_, state)
        local block, place = next_move(state)
        return block and { { "take", b = block }, { "put", b = block, d = place }, "achieve" } or {}
      end),
    },
  },
}
