// Puts a JavaScript method under beltbench: reads a world, runs the method, and prints the trace.
//
//     beltbench run lookup/thousand --exec 'node driver.mjs lookup/keyed-string.mjs'
//
// The method's file exports `create`, as the ports of its problem do. It may also export the
// features that it `lacks`. This needs Node 18 or later.
import { json } from "node:stream/consumers";
import { pathToFileURL } from "node:url";

const WAYS = { north: [0, -1], east: [1, 0], south: [0, 1], west: [-1, 0] };
const lines = [];
const row = (...cells) => lines.push(cells.join(","));
const pixels = (length) => length.toFixed(8);

// Mirrors a body back between 0 and `room` along one axis. Each mirroring reverses its move.
function bounce(body, place, move, room) {
  const beyond = Math.max(-body[place], body[place] - room);
  if (beyond <= 0) return;
  const along = room === 0 ? 0 : Math.abs(body[place]) % (2 * room);
  body[place] = Math.min(along, 2 * room - along);
  if (Math.ceil(beyond / room) % 2 === 1) body[move] = -body[move];
}

/**
 * Each problem gives its header, a function that runs a tick, and one that prints that tick.
 * `takeTiles`, if there is one, takes the tiles again after an edit.
 * @type {Record<string, (create: Function, world: object) => object>}
 */
const problems = {
  lookup(create, { bodies, tiles, tile }) {
    let find = create(tiles, tile);
    return {
      header: "tick,body,x,y,belt_x,belt_y",
      step() {
        for (const body of bodies) {
          const belt = body.belt = find(body.x, body.y, body.w, body.h);
          if (!belt) continue;
          const way = WAYS[belt.facing], distance = belt.speed * tile / 256;
          body.x += way[0] * distance;
          body.y += way[1] * distance;
        }
      },
      print: (tick) =>
        bodies.forEach((b) => row(tick, b.body, pixels(b.x), pixels(b.y), b.belt?.x, b.belt?.y)),
      takeTiles: (edited) => (find = create(edited, tile)),
    };
  },

  pairs(create, { bodies, world: edges }) {
    const eachPair = create(), found = [];
    const report = (a, b) => a.layer & b.mask && b.layer & a.mask && found.push(a.body, b.body);
    return {
      header: "tick,a,b",
      step() {
        for (const body of bodies) {
          body.x += body.dx;
          body.y += body.dy;
          if (!edges) continue;
          if (body.x < 0 || body.x > edges.w - body.w) bounce(body, "x", "dx", edges.w - body.w);
          if (body.y < 0 || body.y > edges.h - body.h) bounce(body, "y", "dy", edges.h - body.h);
        }
        found.length = 0;
        eachPair(bodies, report);
      },
      print(tick) {
        for (let i = 0; i < found.length; i += 2) {
          row(tick, Math.min(found[i], found[i + 1]), Math.max(found[i], found[i + 1]));
        }
      },
    };
  },

  tunnel(create, { bodies, tiles, tile }) {
    let move = create(tiles, tile), outcomes = [];
    return {
      header: "tick,body,hit,t,face,x,y",
      step: () => (outcomes = bodies.map((b) => move(b.x, b.y, b.w, b.h, b.dx, b.dy))),
      print: (tick) => outcomes.forEach(({ x, y, face, part, whole }, body) => {
        const t = whole ? `${part * 256}/${whole * 256}` : "";
        row(tick, body, face ? 1 : 0, t, face, pixels(x), pixels(y));
      }),
      takeTiles: (edited) => (move = create(edited, tile)),
    };
  },

  play(create, { bodies, tiles, tile, shapes, gravity, max_fall: maxFall, climb }) {
    const rows = new Map(), kinds = { "#": "solid", "=": "ledge" };
    for (const { x, y, shape } of tiles) {
      rows.set(y, (rows.get(y) ?? new Map()).set(x, shapes[shape].rows));
    }
    const move = create((x, y) => {
      const column = Math.floor(x / tile), line = Math.floor(y / tile);
      const art = rows.get(line)?.get(column);
      return art && kinds[art[y - line * tile][x - column * tile]];
    }, { gravity, maxFall, climb });
    let outcomes = [];
    return {
      header: "tick,body,x,y,dx,dy,ground",
      step: () => (outcomes = bodies.map((body) => move(body))),
      print: (tick) => outcomes.forEach(({ wantedX, wantedY, stands }, i) =>
        row(tick, bodies[i].body, bodies[i].x, bodies[i].y, wantedX, wantedY, stands ? 1 : 0)),
    };
  },

  async transport(create, world) {
    const { build, locate } = await import("./transport/layout.mjs");
    const { step, eachItem } = create(build(world));
    const print = (tick) => eachItem((chain, place, kind) => {
      const { x, y, offset } = locate(chain, place);
      row(tick, x, y, chain.laneName, offset, `"${kind.replaceAll('"', '""')}"`);
    });
    return { header: "tick,x,y,lane,offset,kind", step, print };
  },
};

// Every body gets the same fields in the same order, which keeps JavaScript engines fast.
const makeBody = ({ x, y, w, h, dx, dy, layer, mask }, body) =>
  ({ body, x, y, w, h, dx, dy, layer, mask, belt: undefined, restX: 0, restY: 0 });

// The bodies stay in a list without holes, and `slots` finds one by its number.
function changeBody({ bodies, world: edges }, slots, change) {
  const slot = slots.get(change.body), body = bodies[slot];
  if (change.remove) {
    slots.set((bodies[slot] = bodies.at(-1)).body, slot).delete(change.body);
    bodies.pop();
  } else if (!body) {
    slots.set(change.body, bodies.push(makeBody(change, change.body)) - 1);
  } else {
    for (const key in change) if (key !== "tick") body[key] = change[key];
    if (edges && (change.w || change.h)) { // A body that grows past an edge is moved back inside.
      body.x = Math.min(body.x, edges.w - body.w);
      body.y = Math.min(body.y, edges.h - body.h);
    }
  }
}

function editTile(tiles, edit) {
  const others = tiles.filter(({ x, y }) => x !== edit.x || y !== edit.y);
  return edit.type === "empty" ? others : [...others, edit];
}

// Returns a function that gives the seconds since this call. CPU time leaves out waiting on a busy
// machine, but counts the engine's other threads, so the lesser of the two clocks is used.
function startClock() {
  const cpu = process.cpuUsage(), wall = performance.now();
  return () => {
    const elapsed = (performance.now() - wall) / 1e3, { user, system } = process.cpuUsage(cpu);
    return Math.min(elapsed, (user + system) / 1e6);
  };
}

async function run(method, world) {
  const lacking = `swept arms ${method.lacks ?? ""}`.split(" ");
  const lacked = world.features.find((feature) => lacking.includes(feature));
  if (lacked) return console.log(`# lacks: ${lacked}`);

  world.bodies = world.bodies.map(makeBody);
  const slots = new Map(world.bodies.map((_, slot) => [slot, slot]));
  const { changes = [], edits = [] } = world, isTimed = world.mode === "time";
  const { header, step, print, takeTiles } = await problems[world.problem](method.create, world);
  const last = world.problem === "tunnel" && edits.length === 0 && !isTimed ? 1 : world.ticks;
  let nextChange = 0, nextEdit = 0, readClock;
  row(header);
  for (let tick = 1; tick <= last; tick++) {
    if (isTimed && tick === world.warmup + 1) readClock = startClock();
    const firstEdit = nextEdit;
    while (edits[nextEdit]?.tick === tick) world.tiles = editTile(world.tiles, edits[nextEdit++]);
    if (nextEdit > firstEdit) takeTiles(world.tiles);
    while (changes[nextChange]?.tick === tick) changeBody(world, slots, changes[nextChange++]);
    step();
    if (!isTimed) print(tick);
    if (lines.length > 10000) console.log(lines.splice(0).join("\n"));
  }
  if (readClock) {
    const seconds = readClock();
    print(last);
    row(`# seconds: ${seconds.toFixed(9)}`);
  }
  if (lines.length > 0) console.log(lines.join("\n"));
}

if (process.argv.length !== 3) throw new Error("usage: node driver.mjs METHOD.mjs < world.json");
await run(await import(pathToFileURL(process.argv[2])), await json(process.stdin));
