// One mark being made, from the pen going down to its lifting, as the NOISE card allows it.

import { budget, lengthOf } from "./noise.js";
import { SIDE } from "./record.js";

const STEP = 2; // points closer than this add only bytes
const TAP = 12; // a touch that travels less has gone nowhere
const WOBBLE = 9; // pixels between the wobbles of a shaky hand

export class Stroke {
  #record;
  #rule;
  #ink;
  #hand; // where the pointer last was, before any tremor

  /** The mark is in the record from its first point, so a reload halfway neither loses nor refunds it. */
  constructor(record, rule, { tool, colour, size }, point) {
    this.#record = record;
    this.#rule = rule;
    this.#ink = budget(rule, record.standing()).ink - size;
    this.#hand = point;
    // A marker ignores pressure, and keeps every jag that a stylus's line would smooth away.
    const pen = rule.size || rule.tremor ? "marker" : rule.pen;
    const kind = tool === "pen" ? pen : tool;
    const points = [rounded(kind === "fill" ? point : this.#shaken(point))];
    this.mark = record.add({ kind, colour, size, points });
  }

  /** Whether the mark can take no more: it is of a kind that one touch makes, or the ink has run out. */
  get complete() {
    return this.mark.kind === "dot" || this.mark.kind === "fill" || this.#ink <= 0;
  }

  get isTap() {
    return lengthOf(this.mark.points) < TAP;
  }

  moveTo(point) {
    const { kind, points } = this.mark;
    if (kind === "line" || kind === "circle") {
      points[1] = rounded(point);
    } else {
      // With strokes counted, going round the outside of the sheet would be a way to lift the pen.
      this.#trace(this.#rule.strokes < Infinity ? onSheet(point) : point);
    }
    this.#record.change(this.mark, { points });
  }

  #trace(target) {
    const from = this.#hand;
    const distance = Math.hypot(target[0] - from[0], target[1] - from[1]);
    if (this.complete || distance < (this.#rule.tremor ? WOBBLE : STEP)) return;
    const reach = Math.min(1, this.#ink / distance);
    const steps = this.#rule.tremor ? Math.floor(distance / WOBBLE) : 1;
    for (let step = 1; step <= steps; step++) {
      this.#hand = from.map((value, i) => value + ((target[i] - value) * reach * step) / steps);
      this.mark.points.push(rounded(this.#shaken(this.#hand)));
    }
    this.#ink -= lengthOf(this.mark.points.slice(-steps - 1));
    if (reach < 1) this.#ink = 0;
  }

  #shaken([x, y, ...pressure]) {
    const shake = () => (2 * Math.random() - 1) * this.#rule.tremor;
    return [x + shake(), y + shake(), ...pressure];
  }
}

function onSheet([x, y, ...pressure]) {
  return [Math.min(SIDE, Math.max(0, x)), Math.min(SIDE, Math.max(0, y)), ...pressure];
}

function rounded([x, y, ...pressure]) {
  const to = (parts) => (value) => Math.round(value * parts) / parts;
  return [...[x, y].map(to(10)), ...pressure.map(to(100))];
}
