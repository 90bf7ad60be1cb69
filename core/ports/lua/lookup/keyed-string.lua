-- lookup, keyed-string: which belt is a box on? Keeps the belts in a table under "x,y" keys, and
-- asks it for each cell that the box covers.
--
--     local find = lookup.new({ { x = 0, y = 0 }, { x = 1, y = 0 } }, 8)
--     local belt = find(5, 0, 8, 8) -- the second belt, or nil if there is none
--
-- A box is on the belt that it overlaps by the greatest area. A tie goes to the smaller y, and then
-- to the smaller x. A belt is any table with its tile's x and y; boxes are in pixels, to 1/256.
--
-- In PICO-8, leave out the last line. Tiles can be up to 181 pixels there, and belts and boxes must
-- lie within 16,000 pixels of the origin.
local flr, min, max = flr or math.floor, min or math.min, max or math.max
local lookup = {}

---@param belts {x: integer, y: integer}[]
---@param tile integer the side of a tile, in pixels
---@return fun(x: number, y: number, w: number, h: number): table?
function lookup.new(belts, tile)
  local belt_at = {}
  for i = 1, #belts do
    belt_at[belts[i].x .. "," .. belts[i].y] = belts[i]
  end

  return function(x, y, w, h)
    local right, bottom = x + w, y + h
    local best, best_area = nil, 0
    -- A box that ends exactly on a line does not cover the cell beyond it.
    local first_column, last_column = flr(x / tile), flr((right - 1 / 256) / tile)
    for row = flr(y / tile), flr((bottom - 1 / 256) / tile) do
      for column = first_column, last_column do
        local belt = belt_at[column .. "," .. row]
        if belt then
          local left, top = column * tile, row * tile
          local area = (min(right, left + tile) - max(x, left))
            * (min(bottom, top + tile) - max(y, top))
          -- Cells come by y and then x, so keeping the first of equals breaks ties correctly.
          if area > best_area then
            best, best_area = belt, area
          end
        end
      end
    end
    return best
  end
end

return lookup
