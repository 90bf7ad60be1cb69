-- Runs a lookup or play port as PICO-8 would: lua5.4 pico8.lua lookup|play PORT.lua [TILE]
--
-- The port sees only flr, min, max and abs. Before each of its instructions, every local and
-- temporary must fit in 16.16, and is cut to 16 bits of fraction. The answers must stay as they are
-- without that. The ranges are read from the port's own header.
local problem, path = arg[1], arg[2]
local STEP = 2 ^ -16
local LARGEST = 32768 - STEP

local file = assert(io.open(path))
local source = file:read("a")
file:close()
local header = source:gsub("\n%-%- ?", " ")
local reach = tonumber((assert(header:match("within ([%d,]+) pixels of the origin")):gsub(",", "")))
local largest_tile = tonumber(arg[3] or header:match("up to (%d+) pixels"))

local pico8 = setmetatable({ flr = math.floor, min = math.min, max = math.max, abs = math.abs }, {
  __index = function(_, name) error("PICO-8 has no `" .. name .. "`") end,
})
local port = assert(load(source, "=port", "t", pico8))
local has_checked = false

-- Stale values stay on the stack, so nothing in the hook may itself leave the range.
local function keep_to_16_16()
  if debug.getinfo(2, "S").source ~= "=port" then return end
  has_checked = true
  for i = 1, 255 do
    local name, value = debug.getlocal(2, i)
    if not name then break end
    if type(value) == "number" and math.abs(value) > LARGEST then
      error(value .. " leaves 16.16 on line " .. debug.getinfo(2, "l").currentline)
    elseif math.type(value) == "float" then
      debug.setlocal(2, i, value - math.fmod(value, STEP))
    end
  end
end

local function fraction(low, high) return math.random(low * 256, high * 256) / 256 end
local function pick(...) return (select(math.random(select("#", ...)), ...)) end

-- Each of these makes a case at a corner of the range or at the origin, and returns a function
-- that runs it and lists the answers.
local cases = {}

function cases.lookup()
  local tile = pick(largest_tile, largest_tile, 1, 7, 8)
  local far = reach // tile
  local column, row, belts, boxes = pick(-far, -2, far - 4), pick(-far, -2, far - 4), {}, {}
  for i = 0, 15 do
    if math.random(3) > 1 then table.insert(belts, { x = column + i % 4, y = row + i // 4 }) end
  end
  table.insert(belts, { x = column > 0 and -far or far - 1, y = row })
  for i = 1, 3 do
    local x, y = fraction(0, 2 * tile), fraction(0, 2 * tile)
    boxes[i] = { column * tile + x, row * tile + y, fraction(1, 2 * tile), fraction(1, 2 * tile) }
  end
  boxes[4] = { column * tile - 1 / 256, row * tile, 3 * tile, 2 * tile }
  if tile > 100 and math.random(8) == 1 then boxes[5] = { -reach, row * tile, 2 * reach, 1 } end
  return function()
    local find, answers = port().new(belts, tile), {}
    for i, box in ipairs(boxes) do answers[i] = find(table.unpack(box)) or false end
    return answers
  end
end

function cases.play()
  local x, y = pick(40 - reach, 0, reach - 40), pick(40 - reach, 0, reach - 40)
  local dx, dy, rules = fraction(-3, 3), fraction(-4, 4), { max_fall = 4, climb = 1 }
  rules.gravity = fraction(0, 1)
  local function pixel_at(column, row) -- a valley, with a ledge above it
    return row - y > 9 - math.abs(column - x) // 2 and "solid" or row == y - 2 and "ledge" or nil
  end
  return function()
    local move, answers = port().new(pixel_at, rules), {}
    local body = { x = x, y = y, w = 2, h = 3, dx = dx, dy = dy }
    for _ = 1, 6 do
      for _, value in ipairs({ move(body), body.x, body.y, body.dy }) do
        answers[#answers + 1] = value
      end
    end
    return answers
  end
end

math.randomseed(1)
debug.setmetatable("", nil) -- PICO-8's strings have no methods
for number = 1, 16 do
  local run = cases[problem]()
  local thread = coroutine.create(run)
  debug.sethook(thread, keep_to_16_16, "", 1)
  local expected, got = run(), select(2, assert(coroutine.resume(thread)))
  for i = 1, #expected do
    assert(got[i] == expected[i], "16.16 changes an answer in case " .. number)
  end
end
assert(has_checked, "no instruction was checked")
print("fits")
