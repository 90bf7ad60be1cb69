-- tunnel, swept-bounds: moves a box among wall tiles without ever passing through one. It works out
-- when the box would enter each wall in the move's bounding box, stops at the earliest, and slides.
--
--     local move = mover.new({ { x = 2, y = 0 } }, 8)
--     local x, y, face, part, whole = move(2, 0, 8, 8, 14, 0) -- 8, 0, "x", 6, 14
--
-- `face` is nil without a hit, or else "x", "y", "xy" or "corner". The hit comes part/whole of the
-- way along. Walls that the box starts in are ignored. Lengths are pixels; in steps of 1/256 the
-- result is exact while (|dx| + w + tile) * (|dy| + h + tile) is under 2^37.
local abs, ceil, floor, max, min = math.abs, math.ceil, math.floor, math.max, math.min
local mover = {}

-- Along one axis, returns the gap to a wall, and the times at which the box enters and leaves it.
-- Crossing one pixel takes `pace`. With the other axis's move as the pace, nothing is divided.
---@return number gap, number enter, number leave
local function crossing(start, size, move, wall, tile, pace)
  if move == 0 then
    return 0, -math.huge, math.huge
  end
  local gap = move > 0 and wall - start - size or start - wall - tile
  return gap, gap * pace, (gap + tile + size) * pace
end

---@return number
local function advance(start, move, distance)
  return move < 0 and start - distance or start + distance
end

---@param walls {x: integer, y: integer}[]
---@param tile integer the side of a tile, in pixels
---@return fun(x: number, y: number, w: number, h: number, dx: number, dy: number): ...
function mover.new(walls, tile)
  local rows = {}
  for _, wall in ipairs(walls) do
    rows[wall.y] = rows[wall.y] or {}
    rows[wall.y][wall.x] = true
  end

  -- Calls visit(left, top) for each wall that the box overlaps on its way.
  local function each_wall(x, y, w, h, dx, dy, visit)
    local first, last = floor(min(x, x + dx) / tile), ceil((max(x, x + dx) + w) / tile) - 1
    for row = floor(min(y, y + dy) / tile), ceil((max(y, y + dy) + h) / tile) - 1 do
      local in_row = rows[row]
      if in_row then
        for column = first, last do
          if in_row[column] then
            visit(column * tile, row * tile)
          end
        end
      end
    end
  end

  return function(x, y, w, h, dx, dy)
    local x_pace, y_pace = dy ~= 0 and abs(dy) or 1, dx ~= 0 and abs(dx) or 1
    local first, meets_x, meets_y, part, whole = math.huge, false, false, nil, nil
    each_wall(x, y, w, h, dx, dy, function(left, top)
      local x_gap, x_enter, x_leave = crossing(x, w, dx, left, tile, x_pace)
      local y_gap, y_enter, y_leave = crossing(y, h, dy, top, tile, y_pace)
      local enter = max(x_enter, y_enter)
      if enter >= 0 and enter <= first and enter < min(x_leave, y_leave) then
        if enter < first then
          first, meets_x, meets_y = enter, false, false
          part, whole = x_enter > y_enter and x_gap or y_gap, abs(x_enter > y_enter and dx or dy)
        end
        -- A face outranks a corner, so a box slides over the seams of a flat floor.
        meets_x, meets_y = meets_x or x_enter > y_enter, meets_y or y_enter > x_enter
      end
    end)
    if not part then
      return x + dx, y + dy
    end

    local stop_x, stop_y = advance(x, dx, first / x_pace), advance(y, dy, first / y_pace)
    if meets_x and meets_y then
      return stop_x, stop_y, "xy", part, whole
    end
    -- The free axis goes on to its target, or to the first wall that it has not yet passed.
    local distance = abs(meets_x and dy or dx)
    if meets_x then
      each_wall(stop_x, y, w, h, 0, dy, function(_, top)
        local gap, enter = crossing(y, h, dy, top, tile, y_pace)
        distance = enter >= first and min(distance, gap) or distance
      end)
      return stop_x, advance(y, dy, distance), "x", part, whole
    end
    each_wall(x, stop_y, w, h, dx, 0, function(left)
      local gap, enter = crossing(x, w, dx, left, tile, x_pace)
      distance = enter >= first and min(distance, gap) or distance
    end)
    return advance(x, dx, distance), stop_y, meets_y and "y" or "corner", part, whole
  end
end

return mover
