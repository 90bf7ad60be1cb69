-- Two lookups in Lua 5.4: reads a world from `beltbench export`, and prints its trace.
--
--     beltbench validate lookup/pico8-screen --exec 'lua5.4 docs/examples/lua/lookup.lua keyed'
--
-- Lengths are multiples of 1/256 pixel, which Lua's doubles hold exactly.

---@alias Belt {x: integer, y: integer, facing: string, speed: integer}
---@alias Body {x: number, y: number, w: number, h: number}
---@alias World {tile: integer, ticks: integer, belts: Belt[], bodies: Body[]}
---@alias Lookup fun(body: Body): Belt?

-- Enough JSON for lists of flat objects, so that the example needs no library.
---@param json string
---@param key string
---@return table[]
local function read_list(json, key)
  local list = {}
  for object in json:match('"' .. key .. '":%s*(%b[])'):gmatch("%b{}") do
    local fields = {}
    for name, value in object:gmatch('"([%w_]+)":%s*"?([^",}%s]+)') do
      fields[name] = tonumber(value) or value
    end
    list[#list + 1] = fields
  end
  return list
end

---@param json string
---@return World
local function read_world(json)
  assert(json:match('"problem":%s*"lookup"'), "expected a lookup world on standard input")
  return {
    tile = tonumber(json:match('"tile":%s*(%d+)')),
    ticks = tonumber(json:match('"ticks":%s*(%d+)')),
    belts = read_list(json, "tiles"),
    bodies = read_list(json, "bodies"),
  }
end

---@param body Body
---@param belt Belt
---@param tile integer
---@return number
local function overlap(body, belt, tile)
  local left, top = belt.x * tile, belt.y * tile
  if body.x >= left + tile or body.x + body.w <= left or body.y >= top + tile or body.y + body.h <= top then
    return 0
  end
  local w = math.min(body.x + body.w, left + tile) - math.max(body.x, left)
  local h = math.min(body.y + body.h, top + tile) - math.max(body.y, top)
  return w * h
end

-- Both meet belts by y and then x, so keeping the first of equals breaks ties as the rule does.
---@type table<string, fun(world: World): Lookup>
local methods = {}

-- Every body against every belt.
function methods.naive(world)
  local belts, tile = world.belts, world.tile
  return function(body)
    local best, best_area = nil, 0
    for i = 1, #belts do
      local area = overlap(body, belts[i], tile)
      if area > best_area then
        best, best_area = belts[i], area
      end
    end
    return best
  end
end

-- A table under "x,y" keys, asked only for the cells that the body covers.
function methods.keyed(world)
  local belt_at, tile = {}, world.tile
  for _, belt in ipairs(world.belts) do
    belt_at[belt.x .. "," .. belt.y] = belt
  end
  return function(body)
    local best, best_area = nil, 0
    for y = math.floor(body.y / tile), math.ceil((body.y + body.h) / tile) - 1 do
      for x = math.floor(body.x / tile), math.ceil((body.x + body.w) / tile) - 1 do
        local belt = belt_at[x .. "," .. y]
        local area = belt and overlap(body, belt, tile) or 0
        if area > best_area then
          best, best_area = belt, area
        end
      end
    end
    return best
  end
end

local ALONG_X = { north = 0, east = 1, south = 0, west = -1 }
local ALONG_Y = { north = -1, east = 0, south = 1, west = 0 }

local method, quiet = methods[arg[1]], arg[2] == "--no-trace"
if not method or (arg[2] and not quiet) then
  io.stderr:write("usage: lua5.4 lookup.lua naive|keyed [--no-trace] < world.json\n")
  os.exit(2)
end

local world = read_world(io.read("a"))
local find_belt = method(world)
print("tick,body,x,y,belt_x,belt_y")
for tick = 1, world.ticks do
  for number, body in ipairs(world.bodies) do
    local belt = find_belt(body)
    if belt then
      local distance = belt.speed * world.tile / 256
      body.x = body.x + ALONG_X[belt.facing] * distance
      body.y = body.y + ALONG_Y[belt.facing] * distance
    end
    if not quiet then
      local cell = belt and belt.x .. "," .. belt.y or ","
      io.write(("%d,%d,%.8f,%.8f,%s\n"):format(tick, number - 1, body.x, body.y, cell))
    end
  end
end
