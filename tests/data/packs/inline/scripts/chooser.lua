-- An inline repertoire, with inline definitions in each of its lists.

local counter = require("counter")

local UTILITIES = { ["pays well"] = 2, ["pays little"] = 0.5, ["added"] = 1, ["urgent"] = 0 }

return behavior {
  run = repertoire {
    behaviors = {
      behavior { enter = counter.enter("pays well"), update = counter.update("pays well", 12) },
      behavior { enter = counter.enter("pays little"), update = counter.update("pays little", 12) },
    },
    also = { behavior { enter = counter.enter("added"), update = counter.update("added", 12) } },
    urgent = {
      behavior {
        applicable = function()
          return world.tick % 100 >= 80
        end,
        enter = counter.enter("urgent"),
        update = counter.update("urgent", 6),
      },
    },
    situation = function()
      return "anywhere"
    end,
    utility = function(_, _, episode)
      return UTILITIES[episode.result]
    end,
  },
}
