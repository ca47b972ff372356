// Where the squares go, on a board of radius 500 centred on the origin.
// Tracks are involutes of a circle: the one spiral whose neighbours stay the same distance apart all the way in.

export const FIELD = 432; // inside the rim that bears the names
export const CENTRE = 100;

const MAX_STEP = 122;
const SPACING = 1.3; // between tracks, in steps
const FILL = 0.44; // a square's radius, in steps

export const polar = (radius, angle) => ({ x: radius * Math.cos(angle), y: radius * Math.sin(angle) });

/**
 * For `players` tracks of `length` squares, the centre aside: the squares' radius, and for each seat its angle on the
 * rim, its squares and the points of its path to the centre. Seats go clockwise.
 */
export function layOut(players, length) {
  const gaps = Math.max(length - 1, 1);
  let step = MAX_STEP;
  let outer, inner;
  for (; ; step *= 0.98) {
    outer = FIELD - step * 0.66;
    inner = CENTRE + step * 0.6;
    if (Math.PI * (outer ** 2 - inner ** 2) >= players * SPACING * gaps * step ** 2) break;
  }
  const span = outer ** 2 - inner ** 2;
  const base = Math.min(span / (2 * gaps * step), inner);
  const unwound = (radius) =>
    Math.sqrt(Math.max(radius ** 2 - base ** 2, 0)) / base - Math.acos(Math.min(base / radius, 1));

  const tracks = Array.from({ length: players }, (_, seat) => {
    const angle = Math.PI * ((players === 2 ? -0.5 : 1 / players - 0.5) + (2 * seat) / players);
    const at = (share) => {
      const radius = Math.sqrt(outer ** 2 - share * span);
      return polar(radius, angle + unwound(outer) - unwound(radius));
    };
    const points = gaps * 8;
    return {
      angle,
      squares: Array.from({ length }, (_, square) => at(square / gaps)),
      path: [...Array.from({ length: points + 1 }, (_, point) => at(point / points)), { x: 0, y: 0 }],
    };
  });
  return { radius: step * FILL, tracks };
}
