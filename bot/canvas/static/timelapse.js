// Paints a drawing as far as it had got at any moment of its making.

import { lengthOf, SIDE } from "./marks.js";
import { paintMarks } from "./paint.js";

// Marks carry no times. Each is given the time that a pen would take for so many pixels, beside its length.
const LIFTING = 80;
const FILLING = 200;
// So that scribbling a shape full does not take up the whole time.
const LONGEST = 1500;

export class Timelapse {
  #marks;
  #ends = [];
  #shown;
  #dry; // the finished marks, so that a frame paints only the one under the pen
  #dried = 0;

  /** It paints on `canvas`, which it makes `side` pixels wide. */
  constructor(marks, canvas, side) {
    this.#marks = marks;
    [this.#shown, this.#dry] = [canvas, document.createElement("canvas")].map((each) => {
      each.width = each.height = side;
      const context = each.getContext("2d");
      context.scale(side / SIDE, side / SIDE);
      return context;
    });
    for (const { points } of marks) {
      this.#ends.push((this.#ends.at(-1) ?? 0) + (points ? LIFTING + Math.min(LONGEST, lengthOf(points)) : FILLING));
    }
  }

  /** `share` runs from 0 to 1. Returns where the pen is, as shares of the sheet, or null while it is lifted. */
  paint(share) {
    const now = share * this.#ends.at(-1);
    const finished = this.#ends.findLastIndex((end) => end <= now) + 1;
    if (finished < this.#dried) {
      this.#dry.clearRect(0, 0, SIDE, SIDE);
      this.#dried = 0;
    }
    paintMarks(this.#dry, this.#marks.slice(this.#dried, finished));
    this.#dried = finished;
    this.#shown.clearRect(0, 0, SIDE, SIDE);
    this.#shown.drawImage(this.#dry.canvas, 0, 0, SIDE, SIDE);

    const [mark, began] = [this.#marks[finished], this.#ends[finished - 1] ?? 0];
    if (!mark?.points || !share) return null;
    const wet = partOf(mark, (now - began) / (this.#ends[finished] - began));
    paintMarks(this.#shown, [wet]);
    return wet.points.slice(-2).map((value) => value / SIDE);
  }
}

/** A line or a circle has two points, and so grows as it did under the finger. */
function partOf(stroke, share) {
  const { points, pressure } = stroke;
  const place = share * (points.length / 2 - 1);
  const last = Math.floor(place);
  const between = (at) => points[at] + (place - last) * ((points[at + 2] ?? points[at]) - points[at]);
  return {
    ...stroke,
    points: [...points.slice(0, 2 * last + 2), between(2 * last), between(2 * last + 1)],
    pressure: pressure?.length ? [...pressure.slice(0, last + 1), pressure[last]] : [],
  };
}
