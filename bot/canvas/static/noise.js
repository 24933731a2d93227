// The "on the hand" NOISE cards, by their keys in data/noise.toml.

import { SIDE } from "./record.js";

// Drawing with no card in the way. A card names only what it changes.
const FREE = {
  tools: ["pen", "line", "circle", "fill", "eraser"],
  takeBacks: true, // undo, redo and clear
  strokes: Infinity,
  ink: Infinity, // in pixels travelled
  taps: true, // whether a touch that goes nowhere leaves a dot
  pen: "pen", // the kind of mark that the pen makes
  size: null, // the only size, which pressure does not change either
  blind: false,
  mirror: false,
  tremor: 0, // in pixels
  hint: "", // shown on the empty sheet
};

const CARDS = {
  // Without taps, since a stray touch would otherwise be the whole sketch.
  "one-line": { tools: ["pen"], takeBacks: false, strokes: 1, taps: false, hint: "Plan it, then don’t let go" },
  "five-strokes": { tools: ["pen"], takeBacks: false, strokes: 5, hint: "Five strokes, and no undo" },
  // Wherever the eraser is off, it could carve the shapes that the card forbids.
  "straight-lines": { tools: ["line", "fill"], hint: "Drag from end to end" },
  "circles": { tools: ["circle", "fill"], hint: "Drag out from the middle" },
  "dots": { tools: ["pen"], pen: "dot", hint: "Tap, tap, tap" },
  "eyes-closed": { tools: ["pen", "eraser"], blind: true, hint: "Your ink is there, but you can’t see it" },
  "mirror-pen": { mirror: true, hint: "Left is right, and right is left" },
  "shaky-hand": { tools: ["pen", "fill", "eraser"], tremor: 17, hint: "Too much coffee" },
  "running-dry": { tools: ["pen"], takeBacks: false, ink: 4 * SIDE, hint: "Go easy on the ink" },
  "fat-marker": { tools: ["pen", "line", "circle"], size: 72, hint: "Think big" },
  "no-take-backs": { tools: ["pen", "line", "circle"], takeBacks: false, hint: "Every mark stays" },
  "other-hand": { hint: "Swap hands. We trust you" },
};

export function ruleFor(noise) {
  return { ...FREE, ...CARDS[noise?.key] };
}

/** What is left of a card's strokes and ink. It is read off the marks, so a reload cannot refill it. */
export function budget(rule, marks) {
  const used = rule.ink === Infinity ? 0 : marks.reduce((sum, mark) => sum + inkOf(mark), 0);
  const strokes = rule.strokes - marks.length;
  const ink = Math.max(0, rule.ink - used);
  return { strokes, ink, spent: strokes <= 0 || ink < 2 };
}

/** Putting the pen down costs its width, or dots would be free. */
function inkOf(mark) {
  return mark.size + lengthOf(mark.points);
}

export function lengthOf(points) {
  let length = 0;
  for (let i = 1; i < points.length; i++) {
    length += Math.hypot(points[i][0] - points[i - 1][0], points[i][1] - points[i - 1][1]);
  }
  return length;
}
