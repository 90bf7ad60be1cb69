-- Puts a Lua method under beltbench: reads a world, runs the method on it, and prints the trace.
--
--     beltbench run lookup/thousand --exec 'lua5.4 driver.lua lookup/keyed-string.lua'
--
-- The method's file returns a table with `new`, as the ports of its problem do. The table may list
-- the features that it `lacks`. This runs in Lua 5.4 and LuaJIT, and needs the module dkjson.
local json = require("dkjson")

local band = bit and bit.band or load("return function(a, b) return a & b end")()
local WAYS = { north = { 0, -1 }, east = { 1, 0 }, south = { 0, 1 }, west = { -1, 0 } }

local function row(...) io.write(table.concat({ ... }, ","), "\n") end
local function pixels(length) return ("%.8f"):format(length) end

-- Each problem returns its header, a function that runs a tick, and one that prints that tick.
-- The last value, if there is one, takes the tiles again after an edit.
---@type table<string, fun(method: table, world: table): ...>
local problems = {}

function problems.lookup(method, world)
  local bodies, tile, find = world.bodies, world.tile, method.new(world.tiles, world.tile)
  return "tick,body,x,y,belt_x,belt_y", function()
    for i = 1, #bodies do
      local body = bodies[i]
      local belt = find(body.x, body.y, body.w, body.h)
      if belt then
        local way, distance = WAYS[belt.facing], belt.speed * tile / 256
        body.x, body.y = body.x + way[1] * distance, body.y + way[2] * distance
      end
      body.belt = belt or false
    end
  end, function(tick)
    for _, body in ipairs(bodies) do
      local belt = body.belt or { x = "", y = "" }
      row(tick, body.body, pixels(body.x), pixels(body.y), belt.x, belt.y)
    end
  end, function(tiles) find = method.new(tiles, tile) end
end

-- Mirrors a place back between 0 and `room`. Each mirroring reverses the move.
local function bounce(place, move, room)
  if room == 0 then return 0, move end
  if place >= 0 and place <= room then return place, move end
  local mirrorings = math.ceil((place < 0 and -place or place - room) / room)
  place = place % (2 * room)
  return math.min(place, 2 * room - place), mirrorings % 2 == 1 and -move or move
end

function problems.pairs(method, world)
  local bodies, edges, each_pair, found, count = world.bodies, world.world, method.new(), {}, 0
  local function report(a, b)
    if band(a.layer, b.mask) ~= 0 and band(b.layer, a.mask) ~= 0 then
      found[count + 1], found[count + 2], count = a.body, b.body, count + 2
    end
  end
  return "tick,a,b", function()
    for i = 1, #bodies do
      local body = bodies[i]
      body.x, body.y = body.x + body.dx, body.y + body.dy
      if edges then
        body.x, body.dx = bounce(body.x, body.dx, edges.w - body.w)
        body.y, body.dy = bounce(body.y, body.dy, edges.h - body.h)
      end
    end
    count = 0
    each_pair(bodies, report)
  end, function(tick)
    for i = 1, count, 2 do
      row(tick, math.min(found[i], found[i + 1]), math.max(found[i], found[i + 1]))
    end
  end
end

function problems.tunnel(method, world)
  local bodies, move = world.bodies, method.new(world.tiles, world.tile)
  return "tick,body,hit,t,face,x,y", function()
    for _, b in ipairs(bodies) do
      b.end_x, b.end_y, b.face, b.part, b.whole = move(b.x, b.y, b.w, b.h, b.dx, b.dy)
    end
  end, function(tick)
    for _, b in ipairs(bodies) do
      local t = b.part and ("%.0f/%.0f"):format(math.abs(b.part * 256), b.whole * 256) or ""
      row(tick, b.body, b.face and 1 or 0, t, b.face or "", pixels(b.end_x), pixels(b.end_y))
    end
  end, function(tiles) move = method.new(tiles, world.tile) end
end

function problems.play(method, world)
  local tile, shapes, kinds = world.tile, {}, { [35] = "solid", [61] = "ledge" } -- "#" and "="
  for _, wall in ipairs(world.tiles) do
    shapes[wall.y] = shapes[wall.y] or {}
    shapes[wall.y][wall.x] = world.shapes[wall.shape + 1].rows
  end
  local move = method.new(function(x, y)
    local in_row = shapes[math.floor(y / tile)]
    local rows = in_row and in_row[math.floor(x / tile)]
    return rows and kinds[rows[y % tile + 1]:byte(x % tile + 1)]
  end, world)
  return "tick,body,x,y,dx,dy,ground", function()
    for _, b in ipairs(world.bodies) do b.stands, b.wanted_x, b.wanted_y = move(b) end
  end, function(tick)
    for _, b in ipairs(world.bodies) do
      row(tick, b.body, b.x, b.y, b.wanted_x, b.wanted_y, b.stands and 1 or 0)
    end
  end
end

function problems.transport(method, world)
  local layout = dofile(arg[0]:match("(.-)[^/\\]*$") .. "transport/layout.lua")
  local step, each_item = method.new(layout.build(world))
  return "tick,x,y,lane,offset,kind", step, function(tick)
    each_item(function(chain, place, kind)
      local x, y, offset = layout.locate(chain, place)
      row(tick, x, y, chain.lane_name, offset, '"' .. kind:gsub('"', '""') .. '"')
    end)
  end
end

-- The bodies stay in a list without holes, and `slots` finds one by its number.
local function change_body(world, slots, change)
  local bodies, slot = world.bodies, slots[change.body]
  if change.remove then
    bodies[slot], slots[bodies[#bodies].body] = bodies[#bodies], slot
    bodies[#bodies], slots[change.body] = nil, nil
  elseif not slot then
    bodies[#bodies + 1], slots[change.body] = change, #bodies + 1
  else
    local body, edges = bodies[slot], world.world
    for key, value in pairs(change) do body[key] = value end
    if edges and (change.w or change.h) then -- A body that grows past an edge is moved back inside.
      body.x, body.y = math.min(body.x, edges.w - body.w), math.min(body.y, edges.h - body.h)
    end
  end
end

local function edit_tile(tiles, edit)
  for i = #tiles, 1, -1 do
    if tiles[i].x == edit.x and tiles[i].y == edit.y then table.remove(tiles, i) end
  end
  if edit.type ~= "empty" then table.insert(tiles, edit) end
end

local method = dofile(assert(arg[1], "usage: driver.lua METHOD.lua < world.json"))
local world = assert(json.decode(io.read("*a")))
for _, feature in ipairs(world.features) do
  if (" swept arms " .. (method.lacks or "") .. " "):find(" " .. feature .. " ", 1, true) then
    return print("# lacks: " .. feature)
  end
end

local slots, changes, edits, next_change, next_edit = {}, world.changes or {}, world.edits or {}, 1, 1
for slot, body in ipairs(world.bodies) do body.body, slots[slot - 1] = slot - 1, slot end
local header, step, print_tick, take_tiles = problems[world.problem](method, world)
local is_timed, started = world.mode == "time", nil
local last = world.problem == "tunnel" and #edits == 0 and not is_timed and 1 or world.ticks
print(header)
for tick = 1, last do
  if is_timed and tick == world.warmup + 1 then started = os.clock() end
  local first_edit = next_edit
  while edits[next_edit] and edits[next_edit].tick == tick do
    edit_tile(world.tiles, edits[next_edit])
    next_edit = next_edit + 1
  end
  if next_edit > first_edit then take_tiles(world.tiles) end
  while changes[next_change] and changes[next_change].tick == tick do
    change_body(world, slots, changes[next_change])
    next_change = next_change + 1
  end
  step()
  if not is_timed then print_tick(tick) end
end
if started then
  local seconds = os.clock() - started
  print_tick(last)
  print(("# seconds: %.6f"):format(seconds))
end
