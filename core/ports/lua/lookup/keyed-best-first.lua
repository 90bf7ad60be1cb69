-- lookup, keyed-best-first: which belt is a box on? Looks first in the cell that the box overlaps
-- most. A belt there cannot be beaten, so a box that rides a belt usually costs one look-up.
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

-- Along one axis, returns the first of the cells that a box overlaps most.
---@param start number
---@param size number
---@param tile integer
---@return integer
local function best_cell(start, size, tile)
  local cell = flr(start / tile)
  local in_first = (cell + 1) * tile - start
  if in_first < tile and size - in_first > in_first then
    return cell + 1
  end
  return cell
end

---@param belts {x: integer, y: integer}[]
---@param tile integer the side of a tile, in pixels
---@return fun(x: number, y: number, w: number, h: number): table?
function lookup.new(belts, tile)
  local rows, no_belts = {}, {}
  for i = 1, #belts do
    local belt = belts[i]
    rows[belt.y] = rows[belt.y] or {}
    rows[belt.y][belt.x] = belt
  end

  local function search_all_cells(x, y, right, bottom)
    local best, best_area = nil, 0
    -- A box that ends exactly on a line does not cover the cell beyond it.
    local first_column, last_column = flr(x / tile), flr((right - 1 / 256) / tile)
    for row = flr(y / tile), flr((bottom - 1 / 256) / tile) do
      local in_row = rows[row] or no_belts
      for column = first_column, last_column do
        if in_row[column] then
          local left, top = column * tile, row * tile
          local area = (min(right, left + tile) - max(x, left))
            * (min(bottom, top + tile) - max(y, top))
          if area > best_area then
            best, best_area = in_row[column], area
          end
        end
      end
    end
    return best
  end

  return function(x, y, w, h)
    local in_row = rows[best_cell(y, h, tile)] or no_belts
    return in_row[best_cell(x, w, tile)] or search_all_cells(x, y, x + w, y + h)
  end
end

return lookup
