-- The pairs rule with changes, written from docs/your-code.md alone. With an argument it ignores them.
local json = io.read("a")

local function objects(text)
  local list = {}
  for object in (text or ""):gmatch("%b{}") do
    local fields = {}
    for name, value in object:gmatch('"(%w+)":%s*([^,}]+)') do
      fields[name] = tonumber(value) or value
    end
    list[#list + 1] = fields
  end
  return list
end

local edges = objects(json:match('"world":%s*(%b{})'))[1]
local changes = arg[1] and {} or objects(json:match('"changes":%s*(%b[])'))
local bodies, done = {}, 0
for index, body in ipairs(objects(json:match('"bodies":%s*(%b[])'))) do
  bodies[index - 1] = body
end

local function apply(change)
  local body = bodies[change.body] or {}
  for key, value in pairs(change) do
    body[key] = value
  end
  if edges and not change.remove then
    body.x, body.y = math.min(body.x, edges.w - body.w), math.min(body.y, edges.h - body.h)
  end
  bodies[change.body] = not change.remove and body or nil
end

local function move(at, by, room)
  at = room == 0 and 0 or at + by
  while room and (at < 0 or at > room) do
    at, by = at < 0 and -at or 2 * room - at, -by
  end
  return at, by
end

print("tick,a,b")
for tick = 1, tonumber(json:match('"ticks":%s*(%d+)')) do
  while changes[done + 1] and changes[done + 1].tick == tick do
    done = done + 1
    apply(changes[done])
  end
  for _, body in pairs(bodies) do
    body.x, body.dx = move(body.x, body.dx, edges and edges.w - body.w)
    body.y, body.dy = move(body.y, body.dy, edges and edges.h - body.h)
  end
  for i, a in pairs(bodies) do
    for j, b in pairs(bodies) do
      if i < j and a.layer & b.mask ~= 0 and b.layer & a.mask ~= 0
        and a.x < b.x + b.w and b.x < a.x + a.w and a.y < b.y + b.h and b.y < a.y + a.h then
        print(tick .. "," .. i .. "," .. j)
      end
    end
  end
end
