// The shape of each kind of mark, as a `patch` to fill or a `track` to follow with a round nib.

import { getStroke } from "./perfect-freehand.js";

export function shapeOf({ kind, points, size }) {
  const [x, y] = points[0];
  const [endX, endY] = points[points.length - 1];
  const path = new Path2D();
  if (points.every((point) => point[0] === x && point[1] === y)) {
    path.arc(x, y, size / 2, 0, 2 * Math.PI);
    return { patch: path };
  }
  if (kind === "pen" && points[0].length > 2) return { patch: curveThrough(outline(points, size)) };
  if (kind === "circle") {
    path.arc(x, y, Math.hypot(endX - x, endY - y), 0, 2 * Math.PI);
    return { track: path };
  }
  return { track: curveThrough(points) };
}

/** The edge of a line that swells with a stylus's pressure. A mouse or a finger draws an even one. */
function outline(points, size) {
  return getStroke(points, {
    size,
    thinning: 0.6,
    simulatePressure: false,
    smoothing: 0.3,
    streamline: 0.3,
    last: true, // ends under the pointer, instead of trailing it
  });
}

function curveThrough(points) {
  const path = new Path2D();
  path.moveTo(points[0][0], points[0][1]);
  for (let i = 1; i < points.length - 1; i++) {
    const [x, y] = points[i];
    path.quadraticCurveTo(x, y, (x + points[i + 1][0]) / 2, (y + points[i + 1][1]) / 2);
  }
  const [endX, endY] = points[points.length - 1];
  path.lineTo(endX, endY);
  return path;
}
