// The tools, sizes and colours, and their keys.

import { $, toast } from "./dom.js";
import { words } from "./words.js";

const ERASER_SCALE = 2;

export class Toolbar {
  #rule;
  #cardName;
  #tool;
  #size;
  #colour;

  constructor(takeBack) {
    this.#wire("tool", (button) => this.#pickTool(button.dataset.tool));
    this.#wire("action", (button) => takeBack(button.dataset.action));
    this.#wire("size", (button) => this.#pickSize(button));
    this.#wire("colour", (button) => this.#pickColour(button));
    for (const button of buttons("colour")) button.style.setProperty("--swatch", button.dataset.colour);
    addEventListener("keydown", (event) => this.#onKey(event));
  }

  /** Start a sheet under this rule. */
  reset(rule, cardName) {
    this.#rule = rule;
    this.#cardName = cardName;
    const sizes = buttons("size");
    for (const button of buttons("tool")) allow(button, rule.tools.includes(button.dataset.tool));
    for (const button of buttons("action")) allow(button, rule.take_backs);
    for (const button of sizes) allow(button, !rule.size || button === sizes.at(-1));
    this.#pickTool(rule.tools[0]);
    this.#pickSize(sizes.at(rule.size ? -1 : rule.dots ? 2 : 1));
    this.#pickColour(buttons("colour")[0]);
  }

  /** What a touch would draw with now; null for a stylus's eraser end when the card has it off. */
  nib(erasing) {
    if (erasing && !this.#rule.tools.includes("eraser")) {
      toast(words.offByCard(this.#cardName));
      return null;
    }
    const tool = erasing ? "eraser" : this.#tool;
    const size = this.#rule.size ?? this.#size * (tool === "eraser" ? ERASER_SCALE : 1);
    return { tool, size, colour: this.#colour };
  }

  /** Dim the actions that have nothing to act on. */
  offer(possible) {
    for (const button of buttons("action")) {
      button.disabled = this.#rule.take_backs && !possible[button.dataset.action];
    }
  }

  /** A button that the card has off still answers, to say why. */
  #wire(group, act) {
    for (const button of buttons(group)) {
      button.title = button.getAttribute("aria-label");
      if (button.dataset.key) button.title = words.withKey(button.title, button.dataset.key);
      button.onclick = () => (button.hasAttribute("aria-disabled") ? toast(words.offByCard(this.#cardName)) : act(button));
    }
  }

  #pickTool(tool) {
    this.#tool = tool;
    press("tool", tool);
  }

  #pickSize(button) {
    this.#size = Number(button.dataset.size);
    press("size", button.dataset.size);
  }

  #pickColour(button) {
    this.#colour = button.dataset.colour;
    press("colour", this.#colour);
    $("toolbar").style.setProperty("--colour", this.#colour);
    if (this.#tool === "eraser") this.#pickTool(this.#rule.tools[0]);
  }

  #onKey(event) {
    const button = !$("workspace").hidden && this.#buttonFor(event);
    if (!button) return;
    event.preventDefault();
    button.click();
  }

  #buttonFor({ key = "", code, ctrlKey, metaKey, shiftKey, altKey }) {
    if (altKey) return null;
    let name = key.length === 1 ? key.toUpperCase() : key;
    // On a keyboard with no Latin letters, a key goes by its place.
    if (/^[^ -~]$/.test(key)) name = code.replace(/^(Key|Digit)/, "");
    if (ctrlKey || metaKey) name = `Ctrl+${shiftKey && name === "Z" ? "Y" : name}`;
    if (name === "X") {
      const colours = buttons("colour");
      const current = colours.findIndex((button) => button.dataset.colour === this.#colour);
      return colours[(current + (shiftKey ? colours.length - 1 : 1)) % colours.length];
    }
    return buttons("key").find((button) => button.dataset.key === name);
  }
}

function buttons(group) {
  return [...document.querySelectorAll(`button[data-${group}]`)];
}

function allow(button, allowed) {
  if (allowed) button.removeAttribute("aria-disabled");
  else button.setAttribute("aria-disabled", "true");
}

function press(group, value) {
  for (const button of buttons(group)) button.setAttribute("aria-pressed", button.dataset[group] === value);
}
