// Paints marks as bot/rules/model/marks.py describes them. bot/art/marks.py does the same for a post.

import { SIDE } from "./marks.js";

/** Paint these marks, in order, on a context that holds the layer of ink and nothing else. */
export function paintMarks(context, marks) {
  for (const mark of marks) {
    context.save();
    context.fillStyle = context.strokeStyle = mark.colour;
    context.lineCap = context.lineJoin = "round";
    context.beginPath();
    if (mark.kind === "clear") context.clearRect(0, 0, SIDE, SIDE);
    else if (mark.kind === "fill") paintFill(context, mark);
    else paintStroke(context, mark);
    context.restore();
  }
}

function paintFill(context, { outline }) {
  for (const ring of outline) polygon(context, pairs(ring));
  context.fill("evenodd");
  context.globalCompositeOperation = "destination-over";
  context.lineWidth = 2;
  context.stroke();
}

function paintStroke(context, { tool, size, points: flat, pressure }) {
  const points = pairs(flat);
  const [[x, y], [endX, endY]] = [points[0], points.at(-1)];
  if (tool === "eraser") context.globalCompositeOperation = "destination-out";
  if (pressure?.length) {
    swelling(context, points, pressure.map((each) => (size * (0.4 + (1.2 * each) / 100)) / 2));
    context.fill();
  } else if (tool === "circle" || points.every((point) => point[0] === x && point[1] === y)) {
    // Browsers differ on a line of no length, and on a ring that is thicker than it is wide.
    const radius = Math.hypot(endX - x, endY - y);
    disc(context, x, y, radius + size / 2);
    disc(context, x, y, Math.max(0, radius - size / 2));
    context.fill("evenodd");
  } else {
    context.moveTo(x, y);
    for (let i = 1; i < points.length - 1; i++) {
      const [[atX, atY], [nextX, nextY]] = [points[i], points[i + 1]];
      context.quadraticCurveTo(atX, atY, (atX + nextX) / 2, (atY + nextY) / 2);
    }
    context.lineTo(endX, endY);
    context.lineWidth = size;
    context.stroke();
  }
}

/** The discs and the bands all run clockwise, so that they leave no hole where they overlap. */
function swelling(context, points, radii) {
  for (const [i, [x, y]] of points.entries()) {
    disc(context, x, y, radii[i]);
    const [lastX, lastY] = points[i - 1] ?? [x, y];
    const length = Math.hypot(x - lastX, y - lastY);
    if (!length) continue;
    const aside = (atX, atY, by) => [atX + (by * (lastY - y)) / length, atY + (by * (x - lastX)) / length];
    const [last, here] = [radii[i - 1], radii[i]];
    polygon(context, [aside(lastX, lastY, -last), aside(x, y, -here), aside(x, y, here), aside(lastX, lastY, last)]);
  }
}

function disc(context, x, y, radius) {
  context.moveTo(x + radius, y);
  context.arc(x, y, radius, 0, 2 * Math.PI);
}

function polygon(context, corners) {
  context.moveTo(...corners[0]);
  for (const corner of [...corners.slice(1), corners[0]]) context.lineTo(...corner);
}

function pairs(flat) {
  return Array.from({ length: flat.length / 2 }, (_item, i) => [flat[2 * i], flat[2 * i + 1]]);
}
