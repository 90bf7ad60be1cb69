// lookup, naive: which belt is a box on? Tests the box against every belt.
//
//     const find = create([{ x: 0, y: 0 }, { x: 1, y: 0 }], 8);
//     const belt = find(5, 0, 8, 8); // the second belt, or undefined if there is none
//
// A box is on the belt that it overlaps by the greatest area. A tie goes to the smaller y, and then
// to the smaller x. A belt is any object with its tile's x and y; boxes are in pixels.

/**
 * @template {{x: number, y: number}} Belt
 * @param {Belt[]} belts
 * @param {number} tile the side of a tile, in pixels
 * @returns {(x: number, y: number, w: number, h: number) => Belt | undefined}
 */
export function create(belts, tile) {
  return (x, y, w, h) => {
    const right = x + w, bottom = y + h;
    let best, bestArea = 0;
    for (const belt of belts) {
      const left = belt.x * tile, top = belt.y * tile;
      if (left < right && x < left + tile && top < bottom && y < top + tile) {
        const area = (Math.min(right, left + tile) - Math.max(x, left)) *
          (Math.min(bottom, top + tile) - Math.max(y, top));
        if (area > bestArea || (area === bestArea && (belt.y - best.y || belt.x - best.x) < 0)) {
          best = belt;
          bestArea = area;
        }
      }
    }
    return best;
  };
}
