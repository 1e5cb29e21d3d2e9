# The globals that Zaroff adds to Lua, for selene. lua-language-server checks their members and types.
base: lua51
globals:
  behavior: { args: [{ type: table }] }
  machine: { args: [{ type: table }] }
  operator: { args: [{ type: table }] }
  task: { args: [{ type: table }] }
  repertoire: { args: [{ type: table }] }
  choice: { args: [{ type: table }] }
  tree: { any: true }
  curve: { any: true }
  hud: { any: true }
  find: { args: [{ type: any }, { type: table, required: false }] }
  drive: { args: [{ type: table }] }
  rules: { args: [{ type: table }] }
  param: { args: [{ type: any }, { type: table, required: false }] }
  vec: { args: [{ type: number }, { type: number }] }
  table.move: { args: [{ type: "..." }] }
  math.lerp: { args: [{ type: "..." }] }
  math.map: { args: [{ type: "..." }] }
  vector: { any: true }
  world: { any: true }
  host: { any: true }
  debug.explain: { args: [{ type: any }] }
  debug.watch: { args: [{ type: string }, { type: any }] }
  debug.point: { args: [{ type: "..." }] }
  debug.line: { args: [{ type: "..." }] }
  debug.score: { args: [{ type: any }, { type: number }] }
  debug.text: { args: [{ type: "..." }] }
