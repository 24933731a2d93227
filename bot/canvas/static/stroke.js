// One stroke being made, from the pen going down to its lifting, as the NOISE card allows it.

import { randomId } from "./connection.js";
import { countPoints, editsFor, lengthOf, SIDE, travel, within } from "./marks.js";

// A pen may report 240 points a second. About 60 are kept, and more only where it moves very fast.
const STEP_MS = 15;
const STEP = 4;
const LONG_STEP = 40;
const TAP = 12; // a touch that travels less has gone nowhere
const WOBBLE = 9; // pixels between the wobbles of a shaky hand

/** A point is { x, y, time }, with a `pressure` from 0 to 1 if it comes from a stylus. */
export class Stroke {
  id = randomId();
  /** How many of its points have gone to the bot. */
  sent = 0;
  #rule;
  #room;
  #hand; // where the last point was taken, before any tremor
  #tip; // where the pointer is

  /** `room` is what the other marks have left. */
  constructor(rule, room, { tool, colour, size }, point) {
    this.#rule = rule;
    this.#room = { ...room, ink: room.ink - size };
    // Pressure would undo a card's one width, and blur the jags of a shaky hand.
    const swells = tool === "pen" && point.pressure !== undefined && !(rule.size || rule.tremor || rule.dots);
    this.mark = { kind: "stroke", tool, colour, size, points: [], pressure: swells ? [] : undefined };
    this.#add((this.#tip = point));
    if (!this.freehand) this.#add(point);
  }

  get freehand() {
    return this.mark.tool === "pen" || this.mark.tool === "eraser";
  }

  /** Whether the ink or the sheet's room has run out. */
  get spent() {
    return Math.min(this.#room.ink, this.#room.points, this.#room.length) <= 0;
  }

  get length() {
    return lengthOf(this.mark.points);
  }

  get isTap() {
    return this.length < TAP;
  }

  moveTo(point) {
    if (this.#rule.dots) return;
    if (!this.freehand) return void this.mark.points.splice(2, 2, ...this.#placed(point));
    // With strokes counted, going round the outside of the sheet would be a way to lift the pen.
    this.#tip = this.#rule.strokes ? { ...point, x: within(0, SIDE, point.x), y: within(0, SIDE, point.y) } : point;
    if (this.#lag >= (point.time - this.#hand.time >= STEP_MS ? STEP : LONG_STEP)) this.catchUp();
  }

  /** Draw on to where the pointer is, as far as the ink goes. */
  catchUp() {
    const [from, to, { tremor }] = [this.#hand, this.#tip, this.#rule];
    if (this.#lag < (tremor ? WOBBLE : 1)) return;
    const steps = tremor ? Math.floor(this.#lag / WOBBLE) : 1;
    const reach = Math.min(1, this.#room.ink / this.#lag);
    for (let step = 1; step <= steps && !this.spent; step++) {
      const share = (reach * step) / steps;
      this.#add({ ...to, x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share });
    }
    if (reach < 1) this.#room.ink = 0;
  }

  /** The edits that bring the bot the points which it lacks. */
  takeEdits() {
    const edits = editsFor(this.id, this.mark, this.sent);
    this.sent = countPoints(this.mark);
    return edits;
  }

  get #lag() {
    return Math.hypot(this.#tip.x - this.#hand.x, this.#tip.y - this.#hand.y);
  }

  #add(point) {
    this.#hand = point;
    this.mark.points.push(...this.#placed(point));
    this.mark.pressure?.push(within(0, 100, Math.round(100 * point.pressure)));
    const step = this.mark.points.slice(-4);
    this.#room.ink -= lengthOf(step);
    this.#room.length -= travel({ points: step });
    this.#room.points -= 1;
  }

  #placed({ x, y }) {
    const shaken = (value) => value + (2 * Math.random() - 1) * this.#rule.tremor;
    return [x, y].map((value) => within(-SIDE, 2 * SIDE, Math.round(shaken(value))));
  }
}
