-- Walking or taking a taxi. The state has `at`, `cash`, `owes` and `distance`.

local common = require("common")

---@param state table
---@param a string
---@param b string
---@return number
local function distance(state, a, b)
  return state.distance[a .. "-" .. b] or state.distance[b .. "-" .. a]
end

---@param state table
---@param a string
---@param b string
---@return number
local function fare(state, a, b)
  return 1.5 + 0.5 * distance(state, a, b)
end

return {
  walk = common.action("walk", { "p", "x", "y" }, function(self, state)
    return state.at[self.p] == self.x and self.x ~= self.y
  end, function(self, state)
    state.at[self.p] = self.y
  end),
  call_taxi = common.action("call_taxi", { "p", "x" }, nil, function(self, state)
    state.at.taxi1, state.at[self.p] = self.x, "taxi1"
  end),
  ride_taxi = common.action("ride_taxi", { "p", "y" }, function(self, state)
    return state.at[self.p] == "taxi1" and state.at.taxi1 ~= self.y
  end, function(self, state)
    state.owes[self.p], state.at.taxi1 = fare(state, state.at.taxi1, self.y), self.y
  end),
  pay_driver = common.action("pay_driver", { "p", "y" }, function(self, state)
    return state.cash[self.p] >= state.owes[self.p]
  end, function(self, state)
    state.cash[self.p], state.owes[self.p], state.at[self.p] = state.cash[self.p] - state.owes[self.p], 0, self.y
  end),
  travel = task {
    methods = {
      common.method(function(self, state)
        return state.at[self.p] == self.y and {} or nil
      end),
      common.method(function(self, state)
        local x = state.at[self.p]
        return distance(state, x, self.y) <= 2 and { { "walk", p = self.p, x = x, y = self.y } } or nil
      end),
      common.method(function(self, state)
        local p, x, y = self.p, state.at[self.p], self.y
        local steps = { { "call_taxi", p = p, x = x }, { "ride_taxi", p = p, y = y }, { "pay_driver", p = p, y = y } }
        return state.cash[p] >= fare(state, x, y) and steps or nil
      end),
    },
  },
}
