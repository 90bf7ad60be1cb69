// pairs, keyed-grid: which boxes overlap? Fills a map of cells afresh on each call. A box is tested
// against those already in its cells, and then joins them.
//
//     const eachPair = create();
//     eachPair(bodies, (a, b) => console.log(a.name, b.name));
//
// A body is any object with x, y, w and h. Boxes that only touch do not overlap. Each pair is
// reported once. It is fastest when the boxes are of much the same size.

/** @typedef {{x: number, y: number, w: number, h: number}} Box */

// Cells this many apart share a key, which only adds boxes to test. Keys stay small integers.
const WRAP = 32768;

/**
 * Returns twice the mean size or, if that is more, enough that no box wraps onto itself.
 * @type {(bodies: Box[]) => number}
 */
function chooseCellSize(bodies) {
  let sum = 0, largest = 0;
  for (const { w, h } of bodies) {
    sum += Math.max(w, h);
    largest = Math.max(largest, w, h);
  }
  return Math.max(2 * sum / bodies.length, largest / (WRAP / 2));
}

/** @returns {(bodies: Box[], report: (a: Box, b: Box) => void) => void} */
export function create() {
  // Each cell is a linked list of entries. These two arrays are reused, to make less garbage.
  const entryBody = [], entryNext = [];

  return (bodies, report) => {
    const size = chooseCellSize(bodies);
    const firstEntry = new Map();
    let count = 0;
    for (const a of bodies) {
      const left = a.x, top = a.y, right = a.x + a.w, bottom = a.y + a.h;
      const lastRow = Math.floor(bottom / size), lastColumn = Math.floor(right / size);
      for (let row = Math.floor(top / size); row <= lastRow; row++) {
        for (let column = Math.floor(left / size); column <= lastColumn; column++) {
          const key = (row & (WRAP - 1)) * WRAP + (column & (WRAP - 1));
          let entry = firstEntry.get(key) ?? -1;
          entryBody[count] = a;
          entryNext[count] = entry;
          firstEntry.set(key, count++);
          for (; entry >= 0; entry = entryNext[entry]) {
            const b = entryBody[entry];
            // Two boxes can share several cells. They count in the one where their overlap starts.
            if (b.x < right && left < b.x + b.w && b.y < bottom && top < b.y + b.h &&
                Math.floor(Math.max(left, b.x) / size) === column &&
                Math.floor(Math.max(top, b.y) / size) === row) {
              report(a, b);
            }
          }
        }
      }
    }
  };
}
