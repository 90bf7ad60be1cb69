// play: a character that runs, jumps and lands, on slopes and one-way ledges. It moves a pixel at a
// time, so it cannot pass through anything at any speed.
//
//     const move = create(pixelAt, { gravity: 0.25, maxFall: 8, climb: 1 });
//     const hero = { x: 0, y: 8, w: 6, h: 8, dx: 1.5, dy: 0 };
//     const { stands } = move(hero); // once a tick; to jump, set hero.dy = -4
//
// pixelAt(x, y) returns "solid", "ledge" or undefined. A body's place and size are whole pixels, and
// its speeds may have fractions. `climb` is the highest rise that it walks up for each pixel along.

/**
 * @typedef {{x: number, y: number, w: number, h: number, dx: number, dy: number,
 *            restX?: number, restY?: number}} Body
 */

/**
 * @param {(x: number, y: number) => string | undefined} pixelAt
 * @param {{gravity: number, maxFall: number, climb: number}} rules
 * @returns {(body: Body) => {stands: boolean, wantedX: number, wantedY: number}}
 */
export function create(pixelAt, rules) {
  // Each of these tests only the pixels that one step from (x, y) would newly cover.
  function isBlockedAlong(body, x, y, way) {
    const column = way > 0 ? x + body.w : x - 1;
    for (let row = y; row < y + body.h; row++) {
      if (pixelAt(column, row) === "solid") return true;
    }
    return false;
  }

  function isBlockedUpright(body, x, y, way) {
    const row = way > 0 ? y + body.h : y - 1;
    for (let column = x; column < x + body.w; column++) {
      const pixel = pixelAt(column, row);
      if (pixel === "solid" || (pixel === "ledge" && way > 0)) return true;
    }
    return false;
  }

  // Takes one step sideways, up or down a slope if it may `climb`. Returns false if it cannot.
  function stepAlong(body, way, climb) {
    const { x, y } = body;
    if (!isBlockedAlong(body, x, y, way)) {
      body.x += way;
      let drop = 0;
      while (drop <= climb && !isBlockedUpright(body, body.x, y + drop, 1)) drop++;
      if (drop <= climb) body.y += drop;
      return true;
    }
    for (let rise = 1; rise <= climb && !isBlockedUpright(body, x, y - rise + 1, -1); rise++) {
      if (!isBlockedAlong(body, x, y - rise, way)) {
        body.x += way;
        body.y -= rise;
        return true;
      }
    }
    return false;
  }

  return (body) => {
    body.dy = Math.min(body.dy + rules.gravity, rules.maxFall);
    const sumX = (body.restX ?? 0) + body.dx, sumY = (body.restY ?? 0) + body.dy;
    const wantedX = Math.trunc(sumX), wantedY = Math.trunc(sumY);
    body.restX = sumX - wantedX;
    body.restY = sumY - wantedY;

    for (let left = Math.abs(wantedX); left > 0; left--) {
      const followsGround = wantedY >= 0 && isBlockedUpright(body, body.x, body.y, 1);
      if (!stepAlong(body, Math.sign(wantedX), followsGround ? rules.climb : 0)) {
        body.restX = 0; // dx stays, as a held button would
        break;
      }
    }

    for (let left = Math.abs(wantedY); left > 0; left--) {
      if (isBlockedUpright(body, body.x, body.y, Math.sign(wantedY))) {
        body.dy = body.restY = 0;
        break;
      }
      body.y += Math.sign(wantedY);
    }
    return { stands: isBlockedUpright(body, body.x, body.y, 1), wantedX, wantedY };
  };
}
