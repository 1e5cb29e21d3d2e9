-- A tree: holds the sandbags. It fires from cover if it has any nearby, and from where it stands if not.

local combat = require("combat")

local fight = tree.fallback { name = "fight", { combat.fight_from_cover, within = 4 }, combat.fire }

return tree.loop(
  math.huge,
  tree.succeed(tree.fallback {
    reactive = true,
    tree.sequence { reactive = true, tree.condition(combat.has_foe), fight },
    { "wait", seconds = 60 },
  }),
  { on = combat.listen }
)
