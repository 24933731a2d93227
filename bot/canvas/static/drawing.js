// The drawing on the sheet: the bot's marks with the unanswered edits on top, and the pen that makes more.

import { randomId } from "./connection.js";
import { $, toast } from "./dom.js";
import { Layers } from "./layers.js";
import { applyEdit, countPoints, editsFor, isEdit, roomBeside, roomOn, SIDE, travel } from "./marks.js";
import { followPointer } from "./pointer.js";
import { Stroke } from "./stroke.js";
import { Toolbar } from "./toolbar.js";
import { words } from "./words.js";

// A long stroke goes to the bot as it is drawn. Until its first part has gone, it may turn out to be a pinch.
const FIRST_PART_MS = 1000;
const NEXT_PART_MS = 1000;
const DRIFT = 40; // pixels that a finger may slide while it waits for the second

export class Drawing {
  layers = new Layers();
  /** It stops new marks. One that is under way may be finished: a pause must not cut a player's one line short. */
  locked = false;
  #connection;
  #changed;
  #toolbar = new Toolbar((action) => this.#takeBack(action));
  #sheet = null;
  #stored = { name: null, marks: new Map() };
  #finished = []; // each mark with its id, but for the stroke under the pen
  #room = null; // that they leave
  #undone = [];
  #stroke = null;
  #fill = null; // where and in which colour, until the finger lifts
  #partTimer = 0;
  #frame = 0;

  constructor(connection, changed) {
    this.#connection = connection;
    this.#changed = changed;
    followPointer(this);
  }

  open(sheet) {
    this.#drop();
    [this.#sheet, this.#undone] = [sheet, []];
    this.#toolbar.reset(sheet.rule, sheet.noise?.name);
    this.#update();
  }

  /** Whether the bot's marks have come. Without them a spent card would start afresh. */
  get loaded() {
    return this.#stored.name === this.#sheet.name;
  }

  get empty() {
    return this.layers.blank && (!this.#stroke || this.#stroke.mark.tool === "eraser");
  }

  get penDown() {
    return this.#stroke !== null;
  }

  get unanswered() {
    return this.#connection.unanswered.filter((request) => isEdit(request) && request.sheet === this.#sheet.name);
  }

  get room() {
    return this.#stroke ? roomBeside(this.#room, this.#stroke.mark) : this.#room;
  }

  /** Take in a sheet's stored marks, or an edit that the bot has stored. */
  hear(message) {
    if (message.type === "marks") this.#stored = { name: message.sheet, marks: new Map(message.marks) };
    else if (message.sheet === this.#stored.name) applyEdit(this.#stored.marks, message);
    this.#update();
  }

  answered(edit, refusal) {
    if (!refusal) return this.hear(edit);
    if (edit.id === this.#stroke?.id) this.#drop();
    this.#update();
  }

  down(point, erasing) {
    const nib = !this.locked && this.#toolbar.nib(erasing);
    if (!nib || !this.#fits(2)) return false;
    const { room } = this;
    if (!room.strokes || !room.ink) return void toast(room.ink ? words.noStrokes : words.noInk);
    if (nib.tool === "fill") {
      this.#fill = { point: this.#mirrored(point), colour: nib.colour };
      return true;
    }
    // The last drop of ink makes a dot no wider than it can pay for.
    const size = Math.min(nib.size, Math.floor(room.ink));
    this.#stroke = new Stroke(this.#sheet.rule, room, { ...nib, size }, this.#mirrored(point));
    this.#partTimer = setTimeout(() => this.#sendPart(), FIRST_PART_MS);
    this.#paint();
    return true;
  }

  move(points) {
    if (!this.#stroke) return;
    for (const point of points) this.#stroke.moveTo(this.#mirrored(point));
    if (this.#stroke.spent && this.#stroke.freehand && this.#stroke.sent) this.lift();
    else this.#frame ||= requestAnimationFrame(() => this.#paint());
  }

  lift() {
    const [stroke, fill] = [this.#stroke, this.#fill];
    if (!stroke && !fill) return;
    this.#drop();
    stroke?.catchUp();
    const outline = fill && this.layers.outlineAt(fill.point);
    if (outline) this.#add({ kind: "fill", colour: fill.colour, outline });
    else if (fill) toast(words.notPaper);
    else if (stroke.isTap && !this.#sheet.rule.taps) toast(words.onlyATap);
    else this.#edit(stroke.takeEdits());
    if (stroke?.sent || outline) this.#undone = [];
    this.#update();
    if (stroke?.spent) this.#fits(1);
  }

  cancel() {
    if (this.#stroke?.sent) return false;
    this.#drop();
    this.#update();
    return true;
  }

  /** The ring shows how wide the mark will be and, in the mirror, where. */
  hover(point) {
    const ring = $("ring");
    ring.hidden = !point || this.locked;
    if (ring.hidden) return;
    const { tool, size, colour } = this.#toolbar.nib(false);
    const share = (pixels) => `${(100 * pixels) / SIDE}%`;
    ring.style.left = share(this.#mirrored(point).x);
    ring.style.top = share(point.y);
    ring.style.width = share(tool === "fill" ? 0 : size);
    ring.style.background = tool === "eraser" ? "" : `${colour}55`;
  }

  #mirrored(point) {
    return this.#sheet.rule.mirror ? { ...point, x: SIDE - point.x } : point;
  }

  #sendPart() {
    const stroke = this.#stroke;
    if (stroke.freehand && stroke.length > DRIFT) this.#edit(stroke.takeEdits());
    this.#partTimer = setTimeout(() => this.#sendPart(), stroke.sent ? NEXT_PART_MS : FIRST_PART_MS);
  }

  #drop() {
    clearTimeout(this.#partTimer);
    this.#stroke = this.#fill = null;
  }

  #takeBack(action) {
    if (this.locked || this.#stroke) return;
    const [id, last] = this.#finished.at(-1) ?? [];
    if (action === "undo" && last) {
      this.#undone.push(last);
      this.#edit([{ type: "undo", id }]);
    }
    if (action === "redo" && this.#undone.length && this.#add(this.#undone.at(-1))) this.#undone.pop();
    if (action === "clear" && !this.empty && this.#add({ kind: "clear" })) this.#undone = [];
    this.#update();
  }

  /** Whether the sheet has room for a mark of so many points and this length. If not, the player is told. */
  #fits(points, length = 1) {
    const { room } = this;
    const fits = room.marks > 0 && room.points >= points && room.length >= length;
    if (!fits) toast(words.full);
    return fits;
  }

  #add(mark) {
    const fits = this.#fits(countPoints(mark), travel(mark));
    if (fits) this.#edit(editsFor(randomId(), mark));
    return fits;
  }

  #edit(edits) {
    for (const edit of edits) this.#connection.request({ ...edit, sheet: this.#sheet.name });
  }

  #update() {
    if (!this.#sheet) return;
    const marks = new Map(this.loaded ? this.#stored.marks : []);
    for (const edit of this.unanswered) applyEdit(marks, edit);
    marks.delete(this.#stroke?.id);
    this.#finished = [...marks];
    this.#room = [...marks.values()].reduce(roomBeside, roomOn(this.#sheet.rule));
    this.layers.dry(this.#finished);
    this.#paint();
  }

  #paint() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    this.layers.show(this.#stroke?.mark);
    this.#toolbar.offer({ undo: this.#finished.length, redo: this.#undone.length, clear: !this.empty });
    this.#changed();
  }
}
