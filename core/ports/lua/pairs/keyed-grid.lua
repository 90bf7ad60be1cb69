-- pairs, keyed-grid: which boxes overlap? Fills a table of cells afresh on each call. A box is
-- tested against those already in its cells, and then joins them.
--
--     local each_pair = broad_phase.new()
--     each_pair(bodies, function(a, b) print(a.name, b.name) end)
--
-- A body is any table with x, y, w and h. Boxes that only touch do not overlap. Each pair is
-- reported once. It is fastest when the boxes are of much the same size.
local floor, max = math.floor, math.max
local broad_phase = {}

-- Cells this many apart share a key, which only adds boxes to test.
local WRAP = 32768

---@alias Box {x: number, y: number, w: number, h: number}

-- Returns twice the mean size or, if that is more, enough that no box wraps onto itself.
---@param bodies Box[]
---@return number
local function choose_cell_size(bodies)
  local sum, largest = 0, 0
  for i = 1, #bodies do
    local size = max(bodies[i].w, bodies[i].h)
    sum, largest = sum + size, max(largest, size)
  end
  return max(2 * sum / #bodies, largest / (WRAP / 2))
end

---@return fun(bodies: Box[], report: fun(a: Box, b: Box))
function broad_phase.new()
  -- Each cell is a linked list of entries. These two arrays are reused, to make less garbage.
  local entry_body, entry_next = {}, {}

  return function(bodies, report)
    if #bodies < 2 then
      return
    end
    local size = choose_cell_size(bodies)
    local first_entry, count = {}, 0
    for i = 1, #bodies do
      local a = bodies[i]
      local left, top, right, bottom = a.x, a.y, a.x + a.w, a.y + a.h
      for row = floor(top / size), floor(bottom / size) do
        for column = floor(left / size), floor(right / size) do
          local key = row % WRAP * WRAP + column % WRAP
          local entry = first_entry[key] or false
          count = count + 1
          entry_body[count], entry_next[count], first_entry[key] = a, entry, count
          while entry do
            local b = entry_body[entry]
            -- Two boxes can share several cells. They count in the one where their overlap starts.
            if b.x < right and left < b.x + b.w and b.y < bottom and top < b.y + b.h
              and floor(max(left, b.x) / size) == column and floor(max(top, b.y) / size) == row then
              report(a, b)
            end
            entry = entry_next[entry]
          end
        end
      end
    end
  end
end

return broad_phase
