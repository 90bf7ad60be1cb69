-- The ports must run in both Lua 5.4 and LuaJIT, so they may use only what all versions share.
std = "min"
max_line_length = 104
-- PICO-8 has these as globals, and the ports prefer them where they exist.
files["core/ports/lua"] = { read_globals = { "flr", "min", "max", "abs", "bit" } }
files["docs"] = { std = "lua54", max_line_length = 110 }
files["tests"] = { std = "lua54" }
