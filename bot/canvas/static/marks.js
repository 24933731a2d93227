// Marks and their edits, as in bot/rules/model/marks.py and bot/engine/pages/protocol.py.
// A drawing is a Map from each mark's id to the mark, in order.

export const SIDE = 1024;
export const MAX_MARKS = 2000;
export const MAX_POINTS = 60000;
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

/** What these marks leave of the sheet's limits and of the card's. It is read off them, so a reload refills nothing. */
export function roomLeft(rule, marks) {
  const total = (measure) => marks.reduce((sum, mark) => sum + measure(mark), 0);
  const ink = rule.ink ? rule.ink - total(({ size = 0, points = [] }) => size + lengthOf(points)) : Infinity;
  return {
    marks: MAX_MARKS - marks.length,
    points: MAX_POINTS - total(countPoints),
    strokes: Math.max(0, (rule.strokes ?? Infinity) - marks.length),
    ink: ink < LAST_DROP ? 0 : ink,
  };
}
