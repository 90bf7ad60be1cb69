// transport, gap: items riding belts. Each chain of belts keeps, for each item, the free length
// ahead of it. Shortening one gap moves every item behind it, so a tick changes about one number.
//
//     const { step, eachItem } = create(network); // layout.mjs makes one from belt tiles
//     step();
//     eachItem((chain, place, kind) => { ... });
//
// A chain is one lane of belts joined end to end, and a place is a distance from its start.

export const lacks = "mixed-speeds undergrounds splitters buildings edits";

// This is the method. No gap before `open` has room. In a loop the first gap just goes on falling.
function move(chain, speed) {
  let left = speed;
  while (left > 0 && chain.open < chain.gaps.length) {
    const closed = chain.isLoop ? left : Math.min(chain.gaps[chain.open], left);
    chain.gaps[chain.open] -= closed;
    left -= closed;
    if (left > 0) chain.open++;
  }
  chain.rear += speed - left;
}

const front = (chain) => chain.length - 1 - (chain.gaps[0] ?? Infinity);
const rear = (chain) => chain.rear;

function takeFirst(chain, spacing) {
  const gap = chain.gaps.shift();
  if (chain.gaps.length > 0) chain.gaps[0] += gap + spacing;
  chain.open = 0;
  return chain.kinds.shift();
}

// Adds an item at this index, and pushes back those behind it that are too near.
function put(chain, index, place, kind, spacing) {
  const { gaps } = chain;
  let limit = gaps.length > 0 ? chain.rear - spacing : chain.length - 1;
  for (let i = index; i < gaps.length; i++) limit += gaps[i] + spacing;
  let taken = limit - place + spacing;
  gaps.splice(index, 0, limit - place);
  chain.kinds.splice(index, 0, kind);
  for (let i = index + 1; i < gaps.length; i++) {
    [gaps[i], taken] = [Math.max(gaps[i] - taken, 0), Math.max(taken - gaps[i], 0)];
  }
  chain.rear = index === gaps.length - 1 ? place : chain.rear - taken;
  chain.open = Math.min(chain.open, index);
}

// Moves items from a loop's front to its back until all lie in the lap before `place`.
function turnLoop(chain, place, spacing) {
  while (front(chain) >= place) {
    const was = front(chain) - chain.length, kind = takeFirst(chain, spacing);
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
    const ahead = i > 0 ? (i === count ? chain.rear : behind + spacing + chain.gaps[i]) : beyond;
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
      takeFirst(from, spacing);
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
    Object.assign(chain, { gaps: [], open: 0, rear: 0, kinds: [], leaver: Infinity });
    chain.items.forEach((item, i) => put(chain, i, item.place, item.kind, spacing));
  }

  function step() {
    tick++;
    for (const chain of chains) {
      move(chain, speed);
      // The last item to leave runs on unseen, and nothing is put within a spacing of it.
      chain.leaver += speed;
    }
    for (const sink of sinks) {
      if (tick < sink.due || front(sink.chain) + speed < sink.chain.length) continue;
      sink.chain.leaver = front(sink.chain);
      sink.due = tick + sink.every;
      takeFirst(sink.chain, spacing);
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
      let place = chain.length - 1 + spacing;
      chain.gaps.forEach((gap, i) => visit(chain, wrap(place -= spacing + gap), chain.kinds[i]));
    }
  }
  return { step, eachItem };
}
