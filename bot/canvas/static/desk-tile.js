// One sheet on the dealer's desk: what is being drawn on it, and what has been sent from it.

import { button, el, name, twice } from "./dom.js";
import { applyEdit, SIDE } from "./marks.js";
import { paintMarks } from "./paint.js";
import { sketch } from "./pictures.js";
import { screenWords as words } from "./screen-words.js";

const TILE_PX = 320;

/** The second press takes down the round that `round()` gave at the first, also if the show has moved on. */
export function takeDownButton(round, takeDown) {
  let meant = 0;
  return twice(button("small take-down"), words.takeDown, () => takeDown(meant), () => (meant = round()));
}

export class Tile {
  element = el("li");
  #paper = el("div", "paper");
  #caption = el("p");
  #button;
  #ink = Object.assign(el("canvas", "ink"), { width: TILE_PX, height: TILE_PX });
  #sheet = "";
  #identity = "";
  #drawing = new Map();
  #painted = []; // the marks that are on the canvas
  #changed = false;

  constructor(key, takeDown) {
    this.#button = takeDownButton(() => key, takeDown);
    this.#ink.getContext("2d").scale(TILE_PX / SIDE, TILE_PX / SIDE);
    this.element.dataset.round = key;
    this.element.append(this.#paper, this.#caption, this.#button);
  }

  /** It takes the protocol's `DeskSheet`. */
  show(desk, onStage) {
    const { key, artist, messages, sheet, under, sketch: sent, reported, down } = desk;
    this.element.className = onStage ? "on-stage" : "";
    this.#button.disabled = !desk.can_take_down;
    const identity = JSON.stringify(desk);
    if (identity === this.#identity) return;
    if (sheet !== this.#sheet) [this.#sheet, this.#drawing, this.#changed] = [sheet, new Map(), true];
    this.#identity = identity;
    const picture = (round, className) => el("div", className, sketch("tile", round, artist));
    // Whoever draws on after sending has two pictures, and either can be the one that goes.
    const layers = [sheet && under && picture(under, "under"), sheet && this.#ink, sent && picture(key, sheet ? "inset" : "sent")].filter(Boolean);
    const why = down ? words.takenDown : reported ? words.reported : words.nothingSent;
    this.#paper.replaceChildren(...(layers.length ? layers : [el("p", "", why)]));
    this.#caption.replaceChildren(el("strong", "", sent && !sheet ? "✓ " : "", name(artist)), el("small", "", name(messages.join(" + "))));
  }

  /** It takes the protocol's `Marks` and edits. */
  hear(message) {
    if (message.sheet !== this.#sheet) return;
    if (message.type === "marks") this.#drawing = new Map(message.marks);
    else applyEdit(this.#drawing, message);
    this.#changed = true;
  }

  /** Only what is new is painted. A stroke that has grown is painted over its own beginning. */
  paint() {
    if (!this.#changed) return;
    const [marks, context, last] = [[...this.#drawing], this.#ink.getContext("2d"), this.#painted.length - 1];
    const grown = this.#painted.every(([id, mark], i) => id === marks[i]?.[0] && (i === last || mark === marks[i][1]));
    if (!grown) context.clearRect(0, 0, SIDE, SIDE);
    paintMarks(context, marks.slice(grown ? Math.max(0, last) : 0).map(([, mark]) => mark));
    [this.#painted, this.#changed] = [marks, false];
  }
}
