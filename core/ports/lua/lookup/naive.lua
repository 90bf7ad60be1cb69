-- lookup, naive: which belt is a box on? Tests the box against every belt.
--
--     local find = lookup.new({ { x = 0, y = 0 }, { x = 1, y = 0 } }, 8)
--     local belt = find(5, 0, 8, 8) -- the second belt, or nil if there is none
--
-- A box is on the belt that it overlaps by the greatest area. A tie goes to the smaller y, and then
-- to the smaller x. A belt is any table with its tile's x and y; boxes are in pixels.
--
-- In PICO-8, leave out the last line. Tiles can be up to 181 pixels there, and belts and boxes must
-- lie within 16,000 pixels of the origin.
local min, max = min or math.min, max or math.max
local lookup = {}

---@param belts {x: integer, y: integer}[]
---@param tile integer the side of a tile, in pixels
---@return fun(x: number, y: number, w: number, h: number): table?
function lookup.new(belts, tile)
  return function(x, y, w, h)
    local right, bottom = x + w, y + h
    local best, best_area = nil, 0
    for i = 1, #belts do
      local belt = belts[i]
      local left, top = belt.x * tile, belt.y * tile
      if left < right and x < left + tile and top < bottom and y < top + tile then
        local area = (min(right, left + tile) - max(x, left))
          * (min(bottom, top + tile) - max(y, top))
        if area > best_area
          or area == best_area and (belt.y < best.y or belt.y == best.y and belt.x < best.x) then
          best, best_area = belt, area
        end
      end
    end
    return best
  end
end

return lookup
