---@meta
-- Showing the game. None of this changes a run.

---@class hudlib
hud = {}

---Shows a bar above the agent.
---@param name string
---@param share? number From 0 to 1; nil takes the bar away.
function hud.bar(name, share) end

---Shows words above the agent, for three seconds.
---@param text any
function hud.say(text) end

---Shows a brief flash at a target.
---@param target Target
---@param color? string
function hud.flash(target, color) end

---For the rules: shows a score at the top of the view.
---@param name string
---@param value any Nil takes the score away.
function hud.score(name, value) end

---For the rules: shows words at the top of the view, for four seconds or, if the run has finished, for good.
---@param text any
function hud.banner(text) end
