-- Turns belt tiles into the network that segment.lua and gap.lua run. It is done once, at the start.
--
--     local network = layout.build(world) -- a world as `beltbench export` writes it
--     local x, y, offset = layout.locate(chain, place)
--
-- A network has `speed`, `spacing` and four lists. A window is { chain, low, high, may_push }.
--
--     chains    { length, is_loop, items }, with each item's { place, kind }, front first
--     landings  a window, with the one or two chains that side-load into it as `feeders`
--     sources   a window, with `kind`, `every`, and the tick on which it is `due`
--     sinks     { chain, every, due }
--
-- Landings and sources on one chain are listed from its front to its back.
local layout = {}

local WAYS = { north = { 0, -1 }, east = { 1, 0 }, south = { 0, 1 }, west = { -1, 0 } }
local LANES = { center = 1, left = 1, right = 2 }

-- Finds what feeds each belt. A belt that is fed from one side alone is a curve.
local function link_belts(world)
  local at, belts = {}, {}
  for i, tile in ipairs(world.tiles) do
    belts[i] = { x = tile.x, y = tile.y, way = WAYS[tile.facing], chains = {}, starts = {} }
    at[tile.x .. "," .. tile.y] = belts[i]
  end
  local function belt_at(thing) return at[thing.x .. "," .. thing.y] end
  for _, source in ipairs(world.sources) do
    if not source.offset then belt_at(source).is_supplied = true end
  end
  for _, belt in ipairs(belts) do
    local function feeder(dx, dy)
      local other = belt_at({ x = belt.x - dx, y = belt.y - dy })
      return other and other.way[1] == dx and other.way[2] == dy and other or nil
    end
    local dx, dy = belt.way[1], belt.way[2]
    local left, right = feeder(-dy, dx), feeder(dy, -dx)
    belt.previous, belt.sides = feeder(dx, dy), { left, right }
    if not belt.previous and not belt.is_supplied and (left == nil) ~= (right == nil) then
      belt.previous, belt.sides, belt.inner_lane = left or right, {}, left and 1 or 2
    end
    if belt.previous then belt.previous.next = belt end
  end
  return belts, belt_at
end

-- Joins the belts from `first` on into one chain for each lane.
local function add_chains(chains, first, lanes)
  for lane = 1, lanes do
    local name = lanes == 1 and "center" or lane == 1 and "left" or "right"
    local chain, belt = { lane = lane, lane_name = name, belts = {}, length = 0, items = {} }, first
    repeat
      local curve = lanes == 1 and 201 or belt.inner_lane == lane and 106 or 295
      table.insert(chain.belts, belt)
      belt.chains[lane], belt.starts[lane] = chain, chain.length
      chain.length, belt = chain.length + (belt.inner_lane and curve or 256), belt.next
    until belt == nil or belt == first
    chain.is_loop = belt ~= nil
    table.insert(chains, chain)
  end
end

local function add_window(list, world, belt, lane, offset)
  local at, wiggle = belt.starts[lane] + (offset or 0), world.insertion == "exact" and 0 or 12
  local window = { chain = belt.chains[lane], at = at, order = #list }
  if offset then
    window.low, window.high, window.may_push = at - wiggle, at + wiggle, world.insertion == "push"
  else
    window.low, window.high = at, at + world.spacing - 1
  end
  table.insert(list, window)
  return window
end

local function add_landings(landings, world, belt)
  local both = {}
  for side = 1, 2 do
    local feeder = belt.sides[side]
    if feeder and world.lanes == 2 then
      add_window(landings, world, belt, side, 188).feeders = { feeder.chains[side] }
      add_window(landings, world, belt, side, 68).feeders = { feeder.chains[3 - side] }
    elseif feeder then
      table.insert(both, feeder.chains[1])
    end
  end
  if #both > 0 then add_window(landings, world, belt, 1, 128).feeders = both end
end

---@param world table its tiles must be in order of y and then x, and all of one speed
---@return table network
function layout.build(world)
  local belts, belt_at = link_belts(world)
  local chains, landings, sources, sinks = {}, {}, {}, {}
  for _, belt in ipairs(belts) do
    if not belt.previous then add_chains(chains, belt, world.lanes) end
  end
  for _, belt in ipairs(belts) do -- Only loops are left, and each ends at its first tile.
    if not belt.chains[1] then add_chains(chains, belt.next, world.lanes) end
  end
  for _, belt in ipairs(belts) do add_landings(landings, world, belt) end
  for _, given in ipairs(world.sources) do
    for _, name in ipairs(given.lanes) do
      local source = add_window(sources, world, belt_at(given), LANES[name], given.offset)
      source.kind, source.every, source.due = given.kind, given.every, 1
    end
  end
  for _, given in ipairs(world.sinks) do
    for _, name in ipairs(given.lanes) do
      local chain = belt_at(given).chains[LANES[name]]
      table.insert(sinks, { chain = chain, every = given.every, due = 1 })
    end
  end
  for _, item in ipairs(world.items) do
    local belt, lane = belt_at(item), LANES[item.lane]
    local place = belt.starts[lane] + item.offset
    table.insert(belt.chains[lane].items, { place = place, kind = item.kind })
  end
  for _, chain in ipairs(chains) do
    table.sort(chain.items, function(a, b) return a.place > b.place end)
  end
  local function is_before(a, b) return a.at > b.at or a.at == b.at and a.order < b.order end
  table.sort(landings, is_before)
  table.sort(sources, is_before)
  return { speed = world.tiles[1].speed, spacing = world.spacing, chains = chains,
           landings = landings, sources = sources, sinks = sinks }
end

---@return integer x, integer y, integer offset
function layout.locate(chain, place)
  local low, high = 1, #chain.belts
  while low < high do
    local middle = math.ceil((low + high) / 2)
    if chain.belts[middle].starts[chain.lane] <= place then low = middle else high = middle - 1 end
  end
  local belt = chain.belts[low]
  return belt.x, belt.y, place - belt.starts[chain.lane]
end

return layout
