// transport, segment: items riding belts. Belts are joined into chains, and each chain keeps its
// items in one list, front first. An item then needs to look only at the one before it.
//
//     const { step, eachItem } = create(network); // layout.mjs makes one from belt tiles
//     step();
//     eachItem((chain, place, kind) => { ... });
//
// A chain is one lane of belts joined end to end, and a place is a distance from its start.

export const lacks = "mixed-speeds undergrounds splitters buildings edits";

// This is the method. In a loop nothing is ever in the way, and places just go on growing.
function move({ places, isLoop, length }, speed, spacing) {
  let limit = isLoop ? Infinity : length - 1;
  for (let i = 0; i < places.length; i++) {
    places[i] = Math.min(places[i] + speed, limit);
    limit = places[i] - spacing;
  }
}

const front = (chain) => chain.places[0] ?? -Infinity;
const rear = (chain) => chain.places.at(-1);

function takeFirst(chain) {
  chain.places.shift();
  return chain.kinds.shift();
}

// Adds an item at this index, and pushes back those behind it that are too near.
function put({ places, kinds }, index, place, kind, spacing) {
  places.splice(index, 0, place);
  kinds.splice(index, 0, kind);
  for (let i = index + 1; i < places.length; i++) {
    places[i] = Math.min(places[i], places[i - 1] - spacing);
  }
}

// Moves items from a loop's front to its back until all lie in the lap before `place`.
function turnLoop(chain, place, spacing) {
  while (front(chain) >= place) {
    const was = front(chain) - chain.length, kind = takeFirst(chain);
    put(chain, chain.kinds.length, was, kind, spacing);
  }
}

// Puts an item at the furthest free place of a window, or else pushes if the window allows that.
function insert({ chain, low, high, mayPush }, kind, spacing) {
  const count = chain.kinds.length;
  let beyond = chain.leaver;
  if (!chain.isLoop) {
    low = Math.max(low, 0);
    high = Math.min(high, chain.length - 1, chain.leaver - spacing);
  } else if ((count + 1) * spacing > chain.length) {
    return false;
  } else if (count > 0) {
    const laps = (Math.floor((rear(chain) - high) / chain.length) + 1) * chain.length;
    low += laps;
    high += laps;
    turnLoop(chain, high, spacing);
    beyond = rear(chain) + chain.length;
  }
  let index = -1, place = 0, isFree = false;
  for (let i = count, behind = -Infinity; i >= 0 && behind < high; i--) {
    const ahead = i > 0 ? chain.places[i - 1] : beyond;
    const here = Math.min(high, ahead - spacing), free = here >= behind + spacing;
    if (here >= low && (free || (mayPush && here > behind && !isFree))) {
      [index, place, isFree] = [i, here, free];
    }
    behind = ahead;
  }
  if (index < 0 || (!chain.isLoop && place < (count - index) * spacing)) return false;
  if (chain.isLoop) turnLoop(chain, place, spacing);
  put(chain, chain.isLoop ? 0 : index, place, kind, spacing);
  return true;
}

function sideLoad({ landings, speed, spacing }) {
  const leavers = new Map(); // An item that is ready counts as having left, until it has tried to.
  for (const { feeders } of landings) {
    for (const from of feeders) {
      if (front(from) + speed < from.length) continue;
      leavers.set(from, from.leaver);
      from.leaver = front(from);
    }
  }
  for (const landing of landings) {
    const [first, second] = landing.feeders;
    for (const from of [first, second]) {
      if (!leavers.has(from) || !insert(landing, from.kinds[0], spacing)) continue;
      takeFirst(from);
      leavers.delete(from);
      if (landing.feeders[0] === from) landing.feeders.reverse();
    }
  }
  for (const [chain, leaver] of leavers) chain.leaver = leaver;
}

/**
 * @param {object} network see layout.mjs; its objects become the state
 * @returns {{step: () => void, eachItem: (visit: Function) => void}}
 */
export function create(network) {
  const { chains, sinks, sources, speed, spacing } = network;
  let tick = 0;
  for (const chain of chains) {
    Object.assign(chain, { places: [], kinds: [], leaver: Infinity });
    chain.items.forEach((item, i) => put(chain, i, item.place, item.kind, spacing));
  }

  function step() {
    tick++;
    for (const chain of chains) {
      move(chain, speed, spacing);
      // The last item to leave runs on unseen, and nothing is put within a spacing of it.
      chain.leaver += speed;
    }
    for (const sink of sinks) {
      if (tick < sink.due || front(sink.chain) + speed < sink.chain.length) continue;
      sink.chain.leaver = front(sink.chain);
      sink.due = tick + sink.every;
      takeFirst(sink.chain);
    }
    sideLoad(network);
    for (const source of sources) {
      if (tick >= source.due && insert(source, source.kind, spacing)) {
        source.due = tick + source.every;
      }
    }
  }

  function eachItem(visit) {
    for (const chain of chains) {
      const wrap = (place) => place - Math.floor(place / chain.length) * chain.length;
      chain.places.forEach((place, i) => visit(chain, wrap(place), chain.kinds[i]));
    }
  }
  return { step, eachItem };
}
