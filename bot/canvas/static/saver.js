// Keeps the work safe, in this browser at once and with the bot a moment later, and sends it.

import * as api from "./api.js";
import { onOtherTab, recall, remember } from "./memory.js";

const AFTER_EDIT_MS = 350;
const DURING_STROKE_MS = 1500;
const RETRY_MS = 1500;

/** Fires "state" when `state` changes: "saved", "saving", or "failing" with the reason in `error`. */
export class Saver extends EventTarget {
  state = "saved";
  error = null;
  #drawing;
  #bots = { text: "", version: "" }; // the bot's copy, as last seen
  #timer = 0;
  #due = Infinity;
  #busy = false;
  #stopped = false;

  constructor(drawing) {
    super();
    this.#drawing = drawing;
    drawing.merge(recall().strokes);
    drawing.addEventListener("progress", () => this.#saveIn(DURING_STROKE_MS));
    drawing.addEventListener("edit", () => {
      this.#keep();
      this.#saveIn(AFTER_EDIT_MS);
    });
    onOtherTab(({ strokes }) => drawing.merge(strokes));
    addEventListener("pagehide", () => this.#keep());
    document.addEventListener("visibilitychange", () => {
      if (document.hidden) this.#save();
    });
  }

  /** Take in the bot's copy, and save whatever it lacks. */
  async pull() {
    this.#bots = await api.strokes();
    this.#drawing.merge(this.#bots.text);
    if (this.#unsaved) this.#saveIn(AFTER_EDIT_MS);
  }

  /** Send the sheet, with any work from other tabs. Returns null if that leaves nothing to send. */
  send() {
    return this.#upToDate(async (version) => {
      const picture = await this.#drawing.picture();
      return picture && { received: await api.send(picture, version) };
    });
  }

  stop() {
    this.#stopped = true;
  }

  get #unsaved() {
    return this.#drawing.record.text() !== this.#bots.text;
  }

  #keep() {
    if (!this.#stopped) remember({ strokes: this.#drawing.record.text() });
  }

  /** A save is never put off by later edits, or a busy pen would never be saved. */
  #saveIn(delay) {
    if (this.state === "saved") this.#report("saving");
    const due = performance.now() + delay;
    if (due >= this.#due) return;
    this.#due = due;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#save(), delay);
  }

  async #save() {
    clearTimeout(this.#timer);
    this.#due = Infinity;
    this.#keep();
    if (this.#busy || this.#stopped) return;
    this.#busy = true;
    try {
      await this.#upToDate(async (version) => {
        if (!this.#unsaved) return;
        const text = this.#drawing.record.text();
        // Lifting the pen can change the picture without changing the record, so this save is not the last.
        const settled = this.#drawing.penDown ? null : text;
        this.#bots = { text: settled, version: await api.save(text, await this.#drawing.picture(), version) };
      });
      this.#report(this.#unsaved ? "saving" : "saved");
      if (this.state === "saving") this.#saveIn(this.#drawing.penDown ? DURING_STROKE_MS : AFTER_EDIT_MS);
    } catch (error) {
      this.#report("failing", error);
      this.#saveIn(RETRY_MS);
    } finally {
      this.#busy = false;
    }
  }

  async #upToDate(write) {
    for (;;) {
      try {
        return await write(this.#bots.version);
      } catch (error) {
        if (!(error instanceof api.Behind)) throw error;
        await this.pull();
      }
    }
  }

  #report(state, error = null) {
    this.state = state;
    this.error = error;
    this.dispatchEvent(new Event("state"));
  }
}
