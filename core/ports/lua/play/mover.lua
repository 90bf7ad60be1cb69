-- play: a character that runs, jumps and lands, on slopes and one-way ledges. It moves a pixel at a
-- time, so it cannot pass through anything at any speed.
--
--     local move = mover.new(pixel_at, { gravity = 0.25, max_fall = 8, climb = 1 })
--     local hero = { x = 0, y = 8, w = 6, h = 8, dx = 1.5, dy = 0 }
--     local on_ground = move(hero) -- once a tick; to jump, set hero.dy = -4
--
-- pixel_at(x, y) returns "solid", "ledge" or nil. A body's place and size are whole pixels, and its
-- speeds may have fractions. `climb` is the highest rise that it walks up for each pixel along.
--
-- In PICO-8, leave out the last line. Bodies must stay within 16,000 pixels of the origin there.
local flr, min, abs = flr or math.floor, min or math.min, abs or math.abs
local mover = {}

---@alias Body {x: integer, y: integer, w: integer, h: integer, dx: number, dy: number}

-- Returns the whole pixels of a length, toward zero, and what is left over.
---@param length number
---@return integer, number
local function split(length)
  local whole = length < 0 and 0 - flr(-length) or flr(length)
  return whole, length - whole
end

---@param pixel_at fun(x: integer, y: integer): string?
---@param rules {gravity: number, max_fall: number, climb: integer}
---@return fun(body: Body): boolean, integer, integer # whether it stands, and the move it wanted
function mover.new(pixel_at, rules)
  -- Each of these tests only the pixels that one step from (x, y) would newly cover.
  local function is_blocked_along(body, x, y, way)
    local column = way > 0 and x + body.w or x - 1
    for row = y, y + body.h - 1 do
      if pixel_at(column, row) == "solid" then
        return true
      end
    end
    return false
  end

  local function is_blocked_upright(body, x, y, way)
    local row = way > 0 and y + body.h or y - 1
    for column = x, x + body.w - 1 do
      local pixel = pixel_at(column, row)
      if pixel == "solid" or pixel == "ledge" and way > 0 then
        return true
      end
    end
    return false
  end

  -- Takes one step sideways, up or down a slope if it may `climb`. Returns false if it cannot.
  local function step_along(body, way, climb)
    local x, y = body.x, body.y
    if not is_blocked_along(body, x, y, way) then
      body.x = x + way
      for drop = 0, climb do
        if is_blocked_upright(body, x + way, y + drop, 1) then
          body.y = y + drop
          break
        end
      end
      return true
    end
    for rise = 1, climb do
      if is_blocked_upright(body, x, y - rise + 1, -1) then
        break
      elseif not is_blocked_along(body, x, y - rise, way) then
        body.x, body.y = x + way, y - rise
        return true
      end
    end
    return false
  end

  return function(body)
    body.dy = min(body.dy + rules.gravity, rules.max_fall)
    local wanted_x, rest_x = split((body.rest_x or 0) + body.dx)
    local wanted_y, rest_y = split((body.rest_y or 0) + body.dy)

    for _ = 1, abs(wanted_x) do
      local follows_ground = wanted_y >= 0 and is_blocked_upright(body, body.x, body.y, 1)
      if not step_along(body, wanted_x > 0 and 1 or -1, follows_ground and rules.climb or 0) then
        rest_x = 0 -- dx stays, as a held button would
        break
      end
    end

    local way = wanted_y > 0 and 1 or -1
    for _ = 1, abs(wanted_y) do
      if is_blocked_upright(body, body.x, body.y, way) then
        body.dy, rest_y = 0, 0
        break
      end
      body.y = body.y + way
    end

    body.rest_x, body.rest_y = rest_x, rest_y
    return is_blocked_upright(body, body.x, body.y, 1), wanted_x, wanted_y
  end
end

return mover
