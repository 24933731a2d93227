// Marks and their edits, as in bot/rules/model/marks.py and bot/engine/pages/protocol.py.
// A drawing is a Map from each mark's id to the mark, in order.

export const SIDE = 1024;
export const MAX_MARKS = 2000;
export const MAX_POINTS = 60000;
export const MAX_LENGTH = 2000000;
// It is kept in hand, so that a stroke which has begun always fits. The widest circle takes nearly this much.
const SPARE_LENGTH = 40000;
// So that a message stays well under the bot's limit.
export const POINTS_PER_EDIT = 5000;

const LAST_DROP = 2;

export const within = (least, most, value) => Math.min(most, Math.max(least, value));

export const isEdit = ({ type }) => ["draw", "extend", "undo"].includes(type);

/** An edit that comes twice counts once. */
export function applyEdit(drawing, { type, id, mark, at, points, pressure = [] }) {
  const old = drawing.get(id);
  if (type === "draw" && !old) drawing.set(id, mark);
  if (type === "undo") drawing.delete(id);
  if (type === "extend" && old && countPoints(old) === at) {
    drawing.set(id, { ...old, points: old.points.concat(points), pressure: (old.pressure ?? []).concat(pressure) });
  }
}

/** The edits that bring the bot a mark, of whose points it has the first `from`. */
export function editsFor(id, mark, from = 0) {
  if (mark.kind !== "stroke") return [{ type: "draw", id, mark }];
  const edits = [];
  for (let at = from; at < countPoints(mark); at += POINTS_PER_EDIT) {
    const end = at + POINTS_PER_EDIT;
    const part = { points: mark.points.slice(2 * at, 2 * end), pressure: mark.pressure?.slice(at, end) };
    edits.push(at ? { type: "extend", id, at, ...part } : { type: "draw", id, mark: { ...mark, ...part } });
  }
  return edits;
}

export function countPoints({ points = [], outline = [points] }) {
  return outline.reduce((sum, ring) => sum + ring.length / 2, 0);
}

export function lengthOf(points) {
  let length = 0;
  for (let i = 2; i < points.length; i += 2) {
    length += Math.hypot(points[i] - points[i - 2], points[i + 1] - points[i - 1]);
  }
  return length;
}

/** What a mark takes of MAX_LENGTH, which is measured across plus down. */
export function travel({ tool, points = [], outline }) {
  const distance = (flat) => flat.reduce((sum, value, i) => sum + Math.abs(value - (flat[i - 2] ?? value)), 0);
  if (outline) return outline.reduce((sum, ring) => sum + distance([...ring, ring[0], ring[1]]), 0);
  return distance(points) * (tool === "circle" ? 6 : 1);
}

/** How much an empty sheet takes under this rule. What is left is read off the marks, so a reload refills nothing. */
export function roomOn({ strokes, ink }) {
  const length = MAX_LENGTH - SPARE_LENGTH;
  return { marks: MAX_MARKS, points: MAX_POINTS, length, strokes: strokes ?? Infinity, ink: ink ?? Infinity };
}

export function roomBeside(room, mark) {
  const ink = room.ink - (mark.size ?? 0) - lengthOf(mark.points ?? []);
  return {
    marks: room.marks - 1,
    points: room.points - countPoints(mark),
    length: room.length - travel(mark),
    strokes: Math.max(0, room.strokes - 1),
    ink: ink < LAST_DROP ? 0 : ink,
  };
}
