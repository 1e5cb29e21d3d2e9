-- Tries whatever is in scripts/herd, and keeps to what brings the sheep nearer the pen without splitting them.

local flocks = require("flocks")

return repertoire {
  behaviors = { "herd.*" },
  longest = 4,
  params = {
    penalty = param(3, { min = 0, max = 100 }), -- metres of progress that one split costs
  },
  -- What pays depends on the state of the flock, not on where the dog stands.
  situation = function()
    return #flocks.loose() > 1 and "split" or "together"
  end,
  utility = function(self, _, episode)
    local heard = episode.messages
    local metres = ((heard.nearer or 0) - (heard.further or 0)) / 4
    return metres - self.penalty * ((heard.split or 0) - (heard.joined or 0))
  end,
}
