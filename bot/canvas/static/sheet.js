// Paints marks. The canvas holds the player's ink alone; the paper and the first sketch lie under it.

import { flood } from "./fill.js";
import { SIDE } from "./record.js";
import { shapeOf } from "./shapes.js";

export class Sheet {
  #canvas;
  #firstSketch;
  #dry = newLayer(); // the finished marks, so that a frame paints only the one under the pen
  #dried = [];
  #shapes = new WeakMap(); // so that undo repaints without flooding or outlining anything again
  #scratch = newLayer({ willReadFrequently: true });
  #blank = true;

  constructor(canvas, firstSketch) {
    this.#canvas = canvas;
    this.#firstSketch = firstSketch;
  }

  /** Show these marks. `wet` is the one among them that is still being drawn, if any. */
  show(marks, wet) {
    const finished = marks.filter((mark) => mark !== wet);
    if (this.#dried.some((mark, i) => mark !== finished[i])) {
      this.#dry.clearRect(0, 0, SIDE, SIDE);
      this.#dried = [];
      this.#blank = true;
    }
    for (const mark of finished.slice(this.#dried.length)) {
      if (!this.#shapes.has(mark)) this.#shapes.set(mark, this.#shapeOf(mark));
      paint(this.#dry, mark, this.#shapes.get(mark));
      this.#dried.push(mark);
      this.#blank = undefined;
    }
    const context = this.#canvas.getContext("2d");
    context.clearRect(0, 0, SIDE, SIDE);
    context.drawImage(this.#dry.canvas, 0, 0);
    if (wet) paint(context, wet, shapeOf(wet));
  }

  /** Whether the finished marks leave no ink. Only after an eraser does it take the pixels to tell. */
  get blank() {
    this.#blank ??= this.#dried[this.#dried.length - 1].kind === "eraser" && !this.#hasInk();
    return this.#blank;
  }

  png() {
    return new Promise((resolve) => this.#canvas.toBlob(resolve, "image/png"));
  }

  /** The whole sheet, opaque: paper, first sketch and finished marks. */
  flattened() {
    this.#scratch.fillStyle = "#fff";
    this.#scratch.fillRect(0, 0, SIDE, SIDE);
    if (this.#firstSketch) this.#scratch.drawImage(this.#firstSketch, 0, 0, SIDE, SIDE);
    this.#scratch.drawImage(this.#dry.canvas, 0, 0);
    return this.#scratch.canvas;
  }

  #shapeOf(mark) {
    if (mark.kind !== "fill") return shapeOf(mark);
    this.flattened();
    const [x, y] = mark.points[0].map((value) => Math.min(SIDE - 1, Math.max(0, Math.floor(value))));
    return flood(this.#scratch.getImageData(0, 0, SIDE, SIDE).data, x, y);
  }

  #hasInk() {
    this.#scratch.clearRect(0, 0, SIDE, SIDE);
    this.#scratch.drawImage(this.#dry.canvas, 0, 0);
    const pixels = this.#scratch.getImageData(0, 0, SIDE, SIDE).data;
    for (let alpha = 3; alpha < pixels.length; alpha += 4) {
      if (pixels[alpha] > 64) return true;
    }
    return false;
  }
}

function newLayer(options) {
  const canvas = document.createElement("canvas");
  canvas.width = canvas.height = SIDE;
  return canvas.getContext("2d", options);
}

function paint(context, mark, { patch, rim, track }) {
  context.save();
  context.fillStyle = context.strokeStyle = mark.colour;
  context.lineWidth = mark.size;
  context.lineCap = context.lineJoin = "round";
  if (mark.kind === "eraser") context.globalCompositeOperation = "destination-out";
  if (track) context.stroke(track);
  if (patch) context.fill(patch);
  if (rim) {
    context.globalCompositeOperation = "destination-over";
    context.fill(rim);
  }
  context.restore();
}
