-- pairs, naive: which boxes overlap? Tests every box against every later one.
--
--     local each_pair = broad_phase.new()
--     each_pair(bodies, function(a, b) print(a.name, b.name) end)
--
-- A body is any table with x, y, w and h. Boxes that only touch do not overlap.
local broad_phase = {}

---@alias Box {x: number, y: number, w: number, h: number}

---@return fun(bodies: Box[], report: fun(a: Box, b: Box))
function broad_phase.new()
  return function(bodies, report)
    for i = 1, #bodies - 1 do
      local a = bodies[i]
      local left, top, right, bottom = a.x, a.y, a.x + a.w, a.y + a.h
      for j = i + 1, #bodies do
        local b = bodies[j]
        if b.x < right and left < b.x + b.w and b.y < bottom and top < b.y + b.h then
          report(a, b)
        end
      end
    end
  end
end

return broad_phase
