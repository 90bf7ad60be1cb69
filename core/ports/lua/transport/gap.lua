-- transport, gap: items riding belts. Each chain of belts keeps, for each item, the free length
-- ahead of it. Shortening one gap moves every item behind it, so a tick changes about one number.
--
--     local step, each_item = transport.new(network) -- layout.lua makes one from belt tiles
--     step()
--     each_item(function(chain, place, kind) ... end)
--
-- A chain is one lane of belts joined end to end, and a place is a distance from its start.
local min, max, huge = math.min, math.max, math.huge
local transport = { lacks = "mixed-speeds undergrounds splitters buildings edits" }

-- This is the method. No gap before `open` has room. In a loop the first gap just goes on falling.
local function move(chain, speed, _)
  local gaps, left = chain.gaps, speed
  while left > 0 and chain.open <= #gaps do
    local gap = gaps[chain.open]
    local closed = chain.is_loop and left or min(gap, left)
    gaps[chain.open], left = gap - closed, left - closed
    if left > 0 then chain.open = chain.open + 1 end
  end
  chain.rear = chain.rear + speed - left
end

local function front(chain) return chain.length - 1 - (chain.gaps[1] or huge) end
local function rear(chain) return chain.rear end

local function take_first(chain, spacing)
  local gaps = chain.gaps
  local gap = table.remove(gaps, 1)
  gaps[1], chain.open = gaps[1] and gaps[1] + gap + spacing, 1
  return table.remove(chain.kinds, 1)
end

-- Adds an item at this index, and pushes back those behind it that are too near.
local function put(chain, index, place, kind, spacing)
  local gaps = chain.gaps
  local limit = #gaps > 0 and chain.rear - spacing or chain.length - 1
  for i = #gaps, index, -1 do limit = limit + gaps[i] + spacing end
  local taken = limit - place + spacing
  table.insert(gaps, index, limit - place)
  table.insert(chain.kinds, index, kind)
  for i = index + 1, #gaps do
    gaps[i], taken = max(gaps[i] - taken, 0), max(taken - gaps[i], 0)
  end
  chain.rear = index == #gaps and place or chain.rear - taken
  chain.open = min(chain.open, index)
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
    local ahead = i > 1 and (i > count and chain.rear or behind + spacing + chain.gaps[i]) or beyond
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
    chain.gaps, chain.kinds, chain.open, chain.rear, chain.leaver = {}, {}, 1, 0, huge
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
      local place = chain.length - 1 + spacing
      for i, gap in ipairs(chain.gaps) do
        place = place - spacing - gap
        visit(chain, place % chain.length, chain.kinds[i])
      end
    end
  end
end

return transport
