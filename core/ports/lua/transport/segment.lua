-- transport, segment: items riding belts. Belts are joined into chains, and each chain keeps its
-- items in one list, front first. An item then needs to look only at the one before it.
--
--     local step, each_item = transport.new(network) -- layout.lua makes one from belt tiles
--     step()
--     each_item(function(chain, place, kind) ... end)
--
-- A chain is one lane of belts joined end to end, and a place is a distance from its start.
local min, max, huge = math.min, math.max, math.huge
local transport = { lacks = "mixed-speeds undergrounds splitters buildings edits" }

-- This is the method. In a loop nothing is ever in the way, and places just go on growing.
local function move(chain, speed, spacing)
  local places, limit = chain.places, chain.is_loop and huge or chain.length - 1
  for i = 1, #places do
    local place = places[i] + speed
    if place > limit then place = limit end
    places[i], limit = place, place - spacing
  end
end

local function front(chain) return chain.places[1] or -huge end
local function rear(chain) return chain.places[#chain.places] end

local function take_first(chain, _)
  table.remove(chain.places, 1)
  return table.remove(chain.kinds, 1)
end

-- Adds an item at this index, and pushes back those behind it that are too near.
local function put(chain, index, place, kind, spacing)
  local places = chain.places
  table.insert(places, index, place)
  table.insert(chain.kinds, index, kind)
  for i = index + 1, #places do
    places[i] = min(places[i], places[i - 1] - spacing)
  end
end

-- Moves items from a loop's front to its back until all lie in the lap before `place`.
local function turn_loop(chain, place, spacing)
  while front(chain) >= place do
    local was = front(chain) - chain.length
    local kind = take_first(chain, spacing)
    put(chain, #chain.kinds + 1, was, kind, spacing)
  end
end

-- Puts an item at the furthest free place of a window, or else pushes if the window allows that.
local function insert(window, kind, spacing)
  local chain, low, high, may_push = window.chain, window.low, window.high, window.may_push
  local count, beyond = #chain.kinds, chain.leaver
  if not chain.is_loop then
    low, high = max(low, 0), min(high, chain.length - 1, chain.leaver - spacing)
  elseif (count + 1) * spacing > chain.length then
    return false
  elseif count > 0 then
    local laps = (math.floor((rear(chain) - high) / chain.length) + 1) * chain.length
    low, high = low + laps, high + laps
    turn_loop(chain, high, spacing)
    beyond = rear(chain) + chain.length
  end
  local index, place, is_free, behind = nil, nil, false, -huge
  for i = count + 1, 1, -1 do
    local ahead = i > 1 and chain.places[i - 1] or beyond
    local here = min(high, ahead - spacing)
    local free = here >= behind + spacing
    if here >= low and (free or may_push and here > behind and not is_free) then
      index, place, is_free = i, here, free
    end
    behind = ahead
    if behind >= high then break end
  end
  if not index or not chain.is_loop and place < (count + 1 - index) * spacing then return false end
  if chain.is_loop then turn_loop(chain, place, spacing) end
  put(chain, chain.is_loop and 1 or index, place, kind, spacing)
  return true
end

local function side_load(network, speed, spacing)
  local leavers = {} -- An item that is ready counts as having left, until it has tried to.
  for _, landing in ipairs(network.landings) do
    for _, from in ipairs(landing.feeders) do
      if front(from) + speed >= from.length then
        leavers[from], from.leaver = from.leaver, front(from)
      end
    end
  end
  for _, landing in ipairs(network.landings) do
    local feeders = landing.feeders
    local first, second = feeders[1], feeders[2]
    for turn = 1, #feeders do
      local from = turn == 1 and first or second
      if leavers[from] and insert(landing, from.kinds[1], spacing) then
        take_first(from, spacing)
        leavers[from] = nil
        if second and feeders[1] == from then feeders[1], feeders[2] = feeders[2], from end
      end
    end
  end
  for chain, leaver in pairs(leavers) do chain.leaver = leaver end
end

---@param network table see layout.lua; its tables become the state
---@return fun() step, fun(visit: fun(chain: table, place: integer, kind: any)) each_item
function transport.new(network)
  local speed, spacing, tick = network.speed, network.spacing, 0
  for _, chain in ipairs(network.chains) do
    chain.places, chain.kinds, chain.leaver = {}, {}, huge
    for i, item in ipairs(chain.items) do put(chain, i, item.place, item.kind, spacing) end
  end

  local function step()
    tick = tick + 1
    for _, chain in ipairs(network.chains) do
      move(chain, speed, spacing)
      -- The last item to leave runs on unseen, and nothing is put within a spacing of it.
      chain.leaver = chain.leaver + speed
    end
    for _, sink in ipairs(network.sinks) do
      local chain = sink.chain
      if tick >= sink.due and front(chain) + speed >= chain.length then
        chain.leaver, sink.due = front(chain), tick + sink.every
        take_first(chain, spacing)
      end
    end
    side_load(network, speed, spacing)
    for _, source in ipairs(network.sources) do
      if tick >= source.due and insert(source, source.kind, spacing) then
        source.due = tick + source.every
      end
    end
  end

  return step, function(visit)
    for _, chain in ipairs(network.chains) do
      for i, place in ipairs(chain.places) do visit(chain, place % chain.length, chain.kinds[i]) end
    end
  end
end

return transport
