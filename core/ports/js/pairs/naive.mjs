// pairs, naive: which boxes overlap? Tests every box against every later one.
//
//     const eachPair = create();
//     eachPair(bodies, (a, b) => console.log(a.name, b.name));
//
// A body is any object with x, y, w and h. Boxes that only touch do not overlap.

/** @typedef {{x: number, y: number, w: number, h: number}} Box */

/** @returns {(bodies: Box[], report: (a: Box, b: Box) => void) => void} */
export function create() {
  return (bodies, report) => {
    for (let i = 0; i < bodies.length; i++) {
      const a = bodies[i];
      const left = a.x, top = a.y, right = a.x + a.w, bottom = a.y + a.h;
      for (let j = i + 1; j < bodies.length; j++) {
        const b = bodies[j];
        if (b.x < right && left < b.x + b.w && b.y < bottom && top < b.y + b.h) report(a, b);
      }
    }
  };
}
