// The player's work as a set of marks, which is what is saved.
//
// A mark is { id, order, revision, undone, kind, colour, size, points }, and a point is [x, y], with a
// stylus's pressure after them. Nothing is ever taken out of the set, and each change to a mark raises its
// revision. So any two copies (the bot's, this browser's, another tab's) merge without losing a stroke.

export const SIDE = 1024;

const KINDS = ["pen", "marker", "dot", "line", "circle", "fill", "eraser", "clear"];

export class Record {
  #marks = new Map();
  #redoable = [];
  #limit;

  /** With a limit on strokes, two tabs that were apart cannot add up to more than it. */
  constructor(limit) {
    this.#limit = limit;
  }

  /** The marks that show on the sheet, oldest first. */
  standing() {
    const marks = this.#kept();
    const start = marks.map((mark) => mark.kind).lastIndexOf("clear") + 1;
    return marks.slice(start, start + this.#limit);
  }

  get canUndo() {
    return this.#kept().length > 0;
  }

  get canRedo() {
    return this.#redoable.length > 0;
  }

  add(fields) {
    for (const id of this.#redoable.splice(0)) this.discard(this.#marks.get(id));
    const id = crypto.getRandomValues(new Uint32Array(1))[0].toString(36);
    const order = (this.#sorted().pop()?.order ?? 0) + 1;
    const mark = { id, order, revision: 0, undone: false, points: [], ...fields };
    this.#marks.set(id, mark);
    return mark;
  }

  change(mark, fields) {
    Object.assign(mark, fields).revision++;
  }

  /** Take a mark back for good. */
  discard(mark) {
    this.change(mark, { undone: true, points: [] });
  }

  undo() {
    const mark = this.#kept().pop();
    if (!mark) return;
    this.change(mark, { undone: true });
    this.#redoable.push(mark.id);
  }

  redo() {
    const mark = this.#marks.get(this.#redoable.pop());
    if (mark) this.change(mark, { undone: false });
  }

  /** One line of JSON, the same for any two copies that hold the same work. */
  text() {
    return this.#marks.size ? JSON.stringify(this.#sorted()) : "";
  }

  merge(text) {
    for (const mark of parse(text)) {
      if (mark.revision > (this.#marks.get(mark.id)?.revision ?? -1)) {
        this.#marks.set(mark.id, mark);
        this.#redoable = this.#redoable.filter((id) => id !== mark.id);
      }
    }
  }

  #kept() {
    return this.#sorted().filter((mark) => !mark.undone);
  }

  #sorted() {
    return [...this.#marks.values()].sort((a, b) => a.order - b.order || (a.id < b.id ? -1 : 1));
  }
}

/** A damaged copy gives up what can be read of it, and never stops the page from opening. */
function parse(text) {
  try {
    return JSON.parse(text).filter(isMark);
  } catch {
    return [];
  }
}

function isMark(mark) {
  return (
    KINDS.includes(mark?.kind) &&
    Number.isFinite(mark.order) &&
    Array.isArray(mark.points) &&
    mark.points.every((point) => Array.isArray(point) && point.length >= 2 && point.every(Number.isFinite)) &&
    (mark.undone || mark.kind === "clear" || (mark.points.length > 0 && mark.size > 0))
  );
}
