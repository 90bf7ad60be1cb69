// Turns belt tiles into the network that segment.mjs and gap.mjs run. It is done once, at the start.
//
//     const network = build(world); // a world as `beltbench export` writes it
//     const { x, y, offset } = locate(chain, place);
//
// A network has `speed`, `spacing` and four lists. A window is { chain, low, high, mayPush }.
//
//     chains    { length, isLoop, items }, with each item's { place, kind }, front first
//     landings  a window, with the one or two chains that side-load into it as `feeders`
//     sources   a window, with `kind`, `every`, and the tick on which it is `due`
//     sinks     { chain, every, due }
//
// Landings and sources on one chain are listed from its front to its back.

const WAYS = { north: [0, -1], east: [1, 0], south: [0, 1], west: [-1, 0] };
const LANES = { center: 0, left: 0, right: 1 };

// Finds what feeds each belt. A belt that is fed from one side alone is a curve.
function linkBelts(world) {
  const belts = world.tiles.map(({ x, y, facing }) =>
    ({ x, y, way: WAYS[facing], chains: [], starts: [], innerLane: -1 }));
  const at = new Map(belts.map((belt) => [`${belt.x},${belt.y}`, belt]));
  const beltAt = ({ x, y }) => at.get(`${x},${y}`);
  const supplied = new Set(world.sources.filter((source) => !("offset" in source)).map(beltAt));
  for (const belt of belts) {
    const feeder = (dx, dy) => {
      const other = beltAt({ x: belt.x - dx, y: belt.y - dy });
      return other?.way[0] === dx && other.way[1] === dy ? other : undefined;
    };
    const [dx, dy] = belt.way, left = feeder(-dy, dx), right = feeder(dy, -dx);
    belt.previous = feeder(dx, dy);
    belt.sides = [left, right];
    if (!belt.previous && !supplied.has(belt) && !left !== !right) {
      Object.assign(belt, { previous: left ?? right, sides: [], innerLane: left ? 0 : 1 });
    }
    if (belt.previous) belt.previous.next = belt;
  }
  return { belts, beltAt };
}

// Joins the belts from `first` on into one chain for each lane.
function addChains(chains, first, lanes) {
  (lanes === 1 ? ["center"] : ["left", "right"]).forEach((laneName, lane) => {
    const chain = { lane, laneName, belts: [], length: 0, isLoop: false, items: [] };
    let belt = first;
    do {
      const curve = lanes === 1 ? 201 : belt.innerLane === lane ? 106 : 295;
      chain.belts.push(belt);
      belt.chains[lane] = chain;
      belt.starts[lane] = chain.length;
      chain.length += belt.innerLane >= 0 ? curve : 256;
      belt = belt.next;
    } while (belt && belt !== first);
    chain.isLoop = belt === first;
    chains.push(chain);
  });
}

function windowAt(world, belt, lane, offset) {
  const chain = belt.chains[lane], at = belt.starts[lane] + (offset ?? 0);
  const wiggle = world.insertion === "exact" ? 0 : 12;
  return offset === undefined
    ? { chain, at, low: at, high: at + world.spacing - 1, mayPush: false }
    : { chain, at, low: at - wiggle, high: at + wiggle, mayPush: world.insertion === "push" };
}

function landingsOn(world, belt) {
  if (world.lanes === 1) {
    const feeders = belt.sides.filter(Boolean).map((feeder) => feeder.chains[0]);
    return feeders.length > 0 ? [{ ...windowAt(world, belt, 0, 128), feeders }] : [];
  }
  return belt.sides.flatMap((feeder, side) => !feeder ? [] : [
    { ...windowAt(world, belt, side, 188), feeders: [feeder.chains[side]] },
    { ...windowAt(world, belt, side, 68), feeders: [feeder.chains[1 - side]] },
  ]);
}

/**
 * @param {object} world its tiles must be in order of y and then x, and all of one speed
 * @returns {object} the network
 */
export function build(world) {
  const { belts, beltAt } = linkBelts(world);
  const chains = [];
  for (const belt of belts) if (!belt.previous) addChains(chains, belt, world.lanes);
  // Only loops are left, and each ends at its first tile.
  for (const belt of belts) if (!belt.chains[0]) addChains(chains, belt.next, world.lanes);
  for (const item of world.items) {
    const belt = beltAt(item), lane = LANES[item.lane];
    belt.chains[lane].items.push({ place: belt.starts[lane] + item.offset, kind: item.kind });
  }
  for (const chain of chains) chain.items.sort((a, b) => b.place - a.place);
  const frontFirst = (a, b) => b.at - a.at;
  const landings = belts.flatMap((belt) => landingsOn(world, belt)).sort(frontFirst);
  const sources = world.sources.flatMap((given) => given.lanes.map((name) => ({
    ...windowAt(world, beltAt(given), LANES[name], given.offset),
    kind: given.kind, every: given.every, due: 1,
  }))).sort(frontFirst);
  const sinks = world.sinks.flatMap((given) => given.lanes.map((name) =>
    ({ chain: beltAt(given).chains[LANES[name]], every: given.every, due: 1 })));
  return { speed: world.tiles[0].speed, spacing: world.spacing, chains, landings, sources, sinks };
}

/** @type {(chain: object, place: number) => {x: number, y: number, offset: number}} */
export function locate(chain, place) {
  let low = 0, high = chain.belts.length - 1;
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (chain.belts[middle].starts[chain.lane] <= place) low = middle;
    else high = middle - 1;
  }
  const { x, y, starts } = chain.belts[low];
  return { x, y, offset: place - starts[chain.lane] };
}
