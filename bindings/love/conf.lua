-- LÖVE reads this before it opens the window.

---@param settings table
function love.conf(settings)
  settings.identity = "zaroff-sneak"
  settings.window.title = "Sneak"
  settings.window.width, settings.window.height = 960, 680
  settings.modules.audio = false
end
