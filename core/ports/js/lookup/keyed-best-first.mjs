// lookup, keyed-best-first: which belt is a box on? Looks first in the cell that the box overlaps
// most. A belt there cannot be beaten, so a box that rides a belt usually costs one look-up.
//
//     const find = create([{ x: 0, y: 0 }, { x: 1, y: 0 }], 8);
//     const belt = find(5, 0, 8, 8); // the second belt, or undefined if there is none
//
// A box is on the belt that it overlaps by the greatest area. A tie goes to the smaller y, and then
// to the smaller x. A belt is any object with its tile's x and y; boxes are in pixels.

/**
 * Along one axis, returns the first of the cells that a box overlaps most.
 * @type {(start: number, size: number, tile: number) => number}
 */
function bestCell(start, size, tile) {
  const cell = Math.floor(start / tile);
  const inFirst = (cell + 1) * tile - start;
  return inFirst < tile && size - inFirst > inFirst ? cell + 1 : cell;
}

/**
 * @template {{x: number, y: number}} Belt
 * @param {Belt[]} belts
 * @param {number} tile the side of a tile, in pixels
 * @returns {(x: number, y: number, w: number, h: number) => Belt | undefined}
 */
export function create(belts, tile) {
  const rows = new Map();
  for (const belt of belts) {
    if (!rows.has(belt.y)) rows.set(belt.y, new Map());
    rows.get(belt.y).set(belt.x, belt);
  }

  function searchAllCells(x, y, right, bottom) {
    let best, bestArea = 0;
    for (let row = Math.floor(y / tile); row * tile < bottom; row++) {
      const inRow = rows.get(row);
      for (let column = Math.floor(x / tile); inRow && column * tile < right; column++) {
        const belt = inRow.get(column);
        if (belt === undefined) continue;
        const left = column * tile, top = row * tile;
        const area = (Math.min(right, left + tile) - Math.max(x, left)) *
          (Math.min(bottom, top + tile) - Math.max(y, top));
        if (area > bestArea) {
          best = belt;
          bestArea = area;
        }
      }
    }
    return best;
  }

  return (x, y, w, h) =>
    rows.get(bestCell(y, h, tile))?.get(bestCell(x, w, tile)) ?? searchAllCells(x, y, x + w, y + h);
}
