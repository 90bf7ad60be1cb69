// tunnel, swept-bounds: moves a box among wall tiles without ever passing through one. It works out
// when the box would enter each wall in the move's bounding box, stops at the earliest, and slides.
//
//     const move = create([{ x: 2, y: 0 }], 8);
//     move(2, 0, 8, 8, 14, 0); // { x: 8, y: 0, face: "x", part: 6, whole: 14 }
//
// `face` is "" without a hit, or else "x", "y", "xy" or "corner". The hit comes part/whole of the
// way along. Walls that the box starts in are ignored. Lengths are pixels; in steps of 1/256 the
// result is exact while (|dx| + w + tile) * (|dy| + h + tile) is under 2^37.

/** @typedef {{x: number, y: number, face: string, part: number, whole: number}} Outcome */

/**
 * Along one axis, returns the gap to a wall, and the times at which the box enters and leaves it.
 * Crossing one pixel takes `pace`. With the other axis's move as the pace, nothing is divided.
 * @type {(...lengths: number[]) => {gap: number, enter: number, leave: number}}
 */
function crossing(start, size, move, wall, tile, pace) {
  if (move === 0) return { gap: 0, enter: -Infinity, leave: Infinity };
  const gap = move > 0 ? wall - start - size : start - wall - tile;
  return { gap, enter: gap * pace, leave: (gap + tile + size) * pace };
}

/**
 * @param {{x: number, y: number}[]} walls
 * @param {number} tile the side of a tile, in pixels
 * @returns {(x: number, y: number, w: number, h: number, dx: number, dy: number) => Outcome}
 */
export function create(walls, tile) {
  const rows = new Map();
  for (const wall of walls) {
    if (!rows.has(wall.y)) rows.set(wall.y, new Set());
    rows.get(wall.y).add(wall.x);
  }

  // Calls visit(left, top) for each wall that the box overlaps on its way.
  function eachWall(x, y, w, h, dx, dy, visit) {
    const first = Math.floor(Math.min(x, x + dx) / tile);
    const right = Math.max(x, x + dx) + w, bottom = Math.max(y, y + dy) + h;
    for (let row = Math.floor(Math.min(y, y + dy) / tile); row * tile < bottom; row++) {
      const inRow = rows.get(row);
      for (let column = first; inRow && column * tile < right; column++) {
        if (inRow.has(column)) visit(column * tile, row * tile);
      }
    }
  }

  return (x, y, w, h, dx, dy) => {
    const xPace = Math.abs(dy) || 1, yPace = Math.abs(dx) || 1;
    let first = Infinity, meetsX = false, meetsY = false, part = 0, whole = 0;
    eachWall(x, y, w, h, dx, dy, (left, top) => {
      const alongX = crossing(x, w, dx, left, tile, xPace);
      const alongY = crossing(y, h, dy, top, tile, yPace);
      const enter = Math.max(alongX.enter, alongY.enter);
      if (enter < 0 || enter > first || enter >= Math.min(alongX.leave, alongY.leave)) return;
      const byX = alongX.enter > alongY.enter;
      if (enter < first) {
        first = enter;
        meetsX = meetsY = false;
        part = byX ? alongX.gap : alongY.gap;
        whole = Math.abs(byX ? dx : dy);
      }
      // A face outranks a corner, so a box slides over the seams of a flat floor.
      meetsX ||= byX;
      meetsY ||= alongY.enter > alongX.enter;
    });
    if (first === Infinity) return { x: x + dx, y: y + dy, face: "", part, whole };

    const stopX = x + Math.sign(dx) * first / xPace, stopY = y + Math.sign(dy) * first / yPace;
    if (meetsX && meetsY) return { x: stopX, y: stopY, face: "xy", part, whole };
    // The free axis goes on to its target, or to the first wall that it has not yet passed.
    let distance = Math.abs(meetsX ? dy : dx);
    const shorten = ({ gap, enter }) => {
      if (enter >= first) distance = Math.min(distance, gap);
    };
    if (meetsX) {
      eachWall(stopX, y, w, h, 0, dy, (_, top) => shorten(crossing(y, h, dy, top, tile, yPace)));
      return { x: stopX, y: y + Math.sign(dy) * distance, face: "x", part, whole };
    }
    eachWall(x, stopY, w, h, dx, 0, (left) => shorten(crossing(x, w, dx, left, tile, xPace)));
    return { x: x + Math.sign(dx) * distance, y: stopY, face: meetsY ? "y" : "corner", part, whole };
  };
}
