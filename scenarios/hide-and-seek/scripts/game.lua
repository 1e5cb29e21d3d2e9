-- The referee. A round ends when every hider is home or tagged; the first one tagged seeks next.

---@param self Self
---@param hider Agent
---@param fate "safe"|"tagged"
---@return boolean settled False if this hider's round was already over.
local function settle(self, hider, fate)
  if not self.out[hider] then
    return false
  end
  self.out[hider], self[fate] = nil, self[fate] + 1
  return true
end

---@param self Self
local function end_round(self)
  self.rounds, self.playing = self.rounds + 1, nil
  local seeker = self.first_tagged or world:agents("seekers")[1]
  hud.banner(
    self.first_tagged and string.format("#%d was tagged first, and seeks next", seeker.id) or "Everyone got home"
  )
  for _, player in ipairs(world:agents()) do
    player:join(player == seeker and "seekers" or "hiders")
    world:send(player, "new_round", { role = player == seeker and "seeker" or "hider" })
  end
end

---@param self Self
local function show_score(self)
  local still_out = 0
  for _ in pairs(self.out) do
    still_out = still_out + 1
  end
  hud.score("Round", self.rounds + 1)
  hud.score("Still out", still_out)
  hud.score("Home", self.safe)
  hud.score("Tagged", self.tagged)
end

return rules {
  params = { last_round = param(0, { min = 0, max = 1000 }) }, -- 0 plays on until time is up
  start = function(self)
    self.rounds, self.tagged, self.safe, self.found, self.searching = 0, 0, 0, 0, 0
    self.out, self.unfound = {}, {}
  end,
  on = {
    started = function(self)
      self.playing, self.first_tagged = true, nil
      hud.banner("The seeker counts, and the others hide")
      for _, hider in ipairs(world:agents("hiders")) do
        self.out[hider], self.unfound[hider] = true, true
      end
    end,
    counted = function(self)
      self.counted = world.time
    end,
    spotted = function(self, data)
      if self.playing and self.unfound[data.hider] then
        self.unfound[data.hider] = nil
        self.found, self.searching = self.found + 1, self.searching + world.time - self.counted
      end
    end,
    safe = function(self, _, hider)
      settle(self, hider, "safe")
    end,
    tagged = function(self, data)
      if not world:place("home"):contains(data.hider) and settle(self, data.hider, "tagged") then
        self.first_tagged = self.first_tagged or data.hider
        hud.flash(data.hider, "red")
        world:send(data.hider, "tagged")
      end
    end,
  },
  update = function(self)
    show_score(self)
    if self.playing and next(self.out) == nil then
      end_round(self)
    end
  end,
  finished = function(self)
    return self.last_round > 0 and self.rounds >= self.last_round
  end,
  metrics = function(self)
    -- The time to find a hider runs from the end of the count.
    local seconds_to_find = self.found > 0 and self.searching / self.found or nil
    return { rounds = self.rounds, tagged = self.tagged, safe = self.safe, seconds_to_find = seconds_to_find }
  end,
}
