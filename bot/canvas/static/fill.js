// The paint bucket: finds the patch of like colour round a point, and traces its outline.

import { POINTS_PER_EDIT, SIDE, within } from "./marks.js";

// Wide enough for the grain of a photographed first sketch, and narrower than any two of our colours.
const TOLERANCE = 36;
const STEPS = [[1, 0], [0, 1], [-1, 0], [0, -1]]; // clockwise
const [PATCH, FRINGE] = [1, 2];

const onSheet = (x, y) => x >= 0 && y >= 0 && x < SIDE && y < SIDE;

export const isPaper = (pixels, at) => Math.min(...pixels.subarray(4 * at, 4 * at + 3)) >= 255 - TOLERANCE;

/** The polygons of a fill at a pixel of an opaque picture. It keeps to the pixels for which `isFree` holds. */
export function outlineAt(pixels, x, y, isFree) {
  const rings = trace(flood(pixels, x, y, isFree));
  // The grain of a photo makes thousands of specks and a ragged edge, so the outline gets coarser until it fits.
  // Over an earlier colour it starts exact, since that colour would show wherever a corner is cut.
  for (let slack = isPaper(pixels, y * SIDE + x) ? 1 : 0.3; ; slack *= 1.5) {
    const large = rings.filter((ring, i) => !i || ring.length > 4 * slack * slack);
    const outline = large.map((ring) => simplified(ring, slack)).filter((ring) => ring.length > 2);
    if (!outline.length) return [[x, y, x + 1, y, x + 1, y + 1, x, y + 1]];
    if (outline.flat().length <= POINTS_PER_EDIT) return outline.map((ring) => ring.flat());
  }
}

function flood(pixels, startX, startY, isFree) {
  const start = startY * SIDE + startX;
  const apart = (at, channel) => Math.abs(pixels[4 * at + channel] - pixels[4 * start + channel]);
  const difference = (at) => Math.max(apart(at, 0), apart(at, 1), apart(at, 2));
  const taken = new Uint8Array(SIDE * SIDE);
  taken[start] = PATCH;
  for (const open = [start]; open.length; ) {
    const from = open.pop();
    const x = from % SIDE;
    const y = (from - x) / SIDE;
    for (const step of STEPS) {
      const offset = step[1] * SIDE + step[0];
      const at = from + offset;
      if (!onSheet(x + step[0], y + step[1]) || taken[at] === PATCH) continue;
      if (difference(at) <= TOLERANCE && isFree(at)) {
        taken[at] = PATCH;
        open.push(at);
      } else if (difference(at) < difference(at + offset)) {
        // A line's soft edge is tinted with the old colour, and would stay behind as a fringe.
        taken[at] = FRINGE;
      }
    }
  }
  return taken;
}

/** Each edge of the patch, walked along the pixels' borders with the patch on the right. The outer one is first. */
function trace(taken) {
  const inside = (x, y) => onSheet(x, y) && taken[y * SIDE + x] > 0;
  // The pixel on the right of the border that leads from this corner in this direction.
  const onRight = (x, y, way) => inside(x - (way === 1 || way === 2), y - (way > 1));
  const walked = new Uint8Array(SIDE * SIDE); // top borders
  const rings = [];
  for (let at = 0; at < taken.length; at++) {
    if (!taken[at] || taken[at - SIDE] || walked[at]) continue;
    const ring = [];
    let [x, y, way] = [at % SIDE, Math.floor(at / SIDE), 0];
    do {
      ring.push([x, y]);
      if (way === 0) walked[y * SIDE + x] = 1;
      x += STEPS[way][0];
      y += STEPS[way][1];
      if (!onRight(x, y, way)) way = (way + 1) % 4;
      else if (onRight(x, y, (way + 3) % 4)) way = (way + 3) % 4;
    } while (way !== 0 || y * SIDE + x !== at);
    rings.push(ring);
  }
  return rings;
}

/** Douglas and Peucker's method: only the corners that keep the ring within `slack` pixels of where it was. */
function simplified(ring, slack) {
  const kept = new Set([0]);
  for (const spans = [[0, ring.length]]; spans.length; ) {
    const [first, last] = spans.pop();
    let [farthest, most] = [0, slack];
    for (let i = first + 1; i < last; i++) {
      const distance = distanceFrom(ring[first], ring[last % ring.length], ring[i]);
      if (distance > most) [farthest, most] = [i, distance];
    }
    if (!farthest) continue;
    kept.add(farthest);
    spans.push([first, farthest], [farthest, last]);
  }
  return ring.filter((_corner, i) => kept.has(i));
}

/** How far a point is from the segment between two others. */
function distanceFrom(from, to, point) {
  const [dx, dy, x, y] = [to[0] - from[0], to[1] - from[1], point[0] - from[0], point[1] - from[1]];
  const along = within(0, 1, (x * dx + y * dy) / (dx * dx + dy * dy) || 0);
  return Math.sqrt((x - along * dx) ** 2 + (y - along * dy) ** 2);
}
