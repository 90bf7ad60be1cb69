// lookup, keyed-string: which belt is a box on? Keeps the belts in a map under "x,y" keys, and asks
// it for each cell that the box covers.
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
  const beltAt = new Map(belts.map((belt) => [`${belt.x},${belt.y}`, belt]));

  return (x, y, w, h) => {
    const right = x + w, bottom = y + h;
    let best, bestArea = 0;
    for (let row = Math.floor(y / tile); row * tile < bottom; row++) {
      for (let column = Math.floor(x / tile); column * tile < right; column++) {
        const belt = beltAt.get(`${column},${row}`);
        if (belt === undefined) continue;
        const left = column * tile, top = row * tile;
        const area = (Math.min(right, left + tile) - Math.max(x, left)) *
          (Math.min(bottom, top + tile) - Math.max(y, top));
        // Cells come by y and then x, so keeping the first of equals breaks ties correctly.
        if (area > bestArea) {
          best = belt;
          bestArea = area;
        }
      }
    }
    return best;
  };
}
