# For selene: what LuaJIT and LÖVE add to Lua 5.1.
base: lua51
globals:
  jit:
    any: true
  love:
    any: true
