// The screen with the sheet: its cards, its status line, and the sending of the sketch.

import { $, letters, showScreen, toast, twice, write } from "./dom.js";
import { Drawing } from "./drawing.js";
import { listed } from "./language.js";
import { MAX_LENGTH, MAX_MARKS, MAX_POINTS } from "./marks.js";
import { recall, remember } from "./memory.js";
import { fetchPicture } from "./pictures.js";
import { play } from "./sounds.js";
import { nearlyUp, secondsLeft, secondsToGo, showTimer } from "./timer.js";
import { words } from "./words.js";
import { showWholeSheet } from "./zoom.js";

const TAKE_BACK_SECONDS = 3;
const NEARLY_FULL = 0.1; // the share of the sheet's room that is left

export class Workspace {
  #connection;
  #sheet = null; // while it is shown
  #name = null; // of the last one shown
  #firstSketch = { round: null, loaded: true };
  #sendAt = null; // while Send can be taken back
  #sentItself = false;
  #offline = false;

  constructor(connection) {
    this.#connection = connection;
    this.drawing = new Drawing(connection, () => this.#showState());
    const swap = () => connection.request({ type: "swap", round: this.#sheet.round });
    twice($("swap"), $("swap").textContent, swap, () => this.drawing.empty || toast(words.swapWipes));
    const report = () => connection.request({ type: "report", round: this.#sheet.round - 1 });
    twice($("report-first"), $("report-first").textContent, report);
    $("keep").onclick = () => connection.request({ type: "keep", sheet: this.#name });
    $("whole-sheet").onclick = showWholeSheet;
    $("send").onclick = () => this.#countDown();
    $("send-now").onclick = () => this.#confirm();
    $("keep-drawing").onclick = () => {
      this.#sendAt = null;
      this.#showState();
    };
    // Whoever presses Send and goes straight back to Discord has meant it.
    const leave = () => {
      this.drawing.lift();
      this.#confirm();
    };
    addEventListener("pagehide", leave);
    document.addEventListener("visibilitychange", () => document.hidden && leave());
  }

  /** `sheet` is null while another screen is up. */
  show(sheet) {
    this.#sheet = sheet;
    if (!sheet || sheet.paused || sheet.name !== this.#name) this.#sendAt = null;
    if (!sheet) return this.drawing.cancel() || this.drawing.lift();
    showScreen("workspace");
    showCards(sheet);
    this.#loadFirstSketch(sheet.has_first_sketch ? sheet.round : null);
    if (sheet.name !== this.#name) {
      this.#name = sheet.name;
      play("turn");
      write("toast", "");
      showWholeSheet();
      this.drawing.open(sheet);
    }
    const last = recall("lastSheet");
    if (last?.round === sheet.round && last.name !== sheet.name) toast(words.swapped);
    if (last?.name !== sheet.name || !last.open) remember("lastSheet", { name: sheet.name, round: sheet.round, open: true });
  }

  tick(offline) {
    this.#offline = offline;
    if (this.#sendAt !== null && (performance.now() >= this.#sendAt || this.#timeIsUp)) this.#confirm();
    if (this.#timeIsUp) this.#sendItself();
    else this.#sentItself = false;
    showTimer("timer");
    this.#showState();
  }

  /** A page that is cut off cannot tell: it may have missed a pause, or the bot may be down. */
  get #timeIsUp() {
    return this.#connection.live && secondsToGo() === 0;
  }

  get #goes() {
    return this.#sheet.goes || this.drawing.penDown || this.drawing.unanswered.length > 0;
  }

  get #sending() {
    return this.#connection.unanswered.some(({ type, sheet }) => type === "send" && sheet === this.#name);
  }

  async #loadFirstSketch(round) {
    if (round === this.#firstSketch.round) return;
    const first = (this.#firstSketch = { round, loaded: round === null });
    this.drawing.layers.setFirstSketch();
    if (first.loaded) return;
    const wanted = () => this.#firstSketch === first;
    const pictures = await Promise.all(["first", "lines"].map((kind) => fetchPicture(kind, round, wanted)));
    if (!wanted()) return;
    this.drawing.layers.setFirstSketch(...pictures);
    first.loaded = true;
    this.#showState();
  }

  /** The moment to take Send back ends a second before the timer does, so it costs nobody their sketch. */
  #countDown() {
    this.drawing.lift();
    this.#sendAt = performance.now() + 1000 * Math.min(TAKE_BACK_SECONDS, secondsToGo() - 1);
    this.tick(this.#offline);
    $("keep-drawing").focus();
  }

  #confirm() {
    if (this.#sendAt === null) return;
    this.#sendAt = null;
    this.#send("sent");
  }

  /** An empty sheet is never sent: the player may be drawing on paper. */
  #sendItself() {
    this.drawing.lift();
    if (this.#sentItself || this.#sending || this.#sheet.arriving || !this.#goes || this.drawing.empty) return;
    this.#sentItself = true;
    this.#send("sentByTimer", { fleeting: true });
  }

  #send(sentAs, options) {
    remember("lastSheet", { ...recall("lastSheet"), sentAs });
    this.#connection.request({ type: "send", sheet: this.#name }, options);
    this.#showState();
  }

  #showState() {
    if (!this.#sheet) return;
    const { drawing } = this;
    const loading = !drawing.loaded || !this.#firstSketch.loaded;
    const counting = this.#sendAt !== null;
    const veil = this.#veil();
    drawing.locked = loading || counting || veil !== null;
    $("sheet").setAttribute("aria-busy", loading);
    $("sheet").classList.toggle("empty", drawing.empty);
    $("send").disabled = drawing.locked || drawing.empty;
    $("keep").hidden = drawing.locked || !this.#sheet.sent || (this.#goes && !drawing.empty);

    $("veil").hidden = !veil || drawing.penDown;
    write("veil-title", veil?.[0] ?? "");
    write("veil-text", veil?.[1] ?? "");
    $("countdown").hidden = !counting;
    const seconds = Math.max(1, Math.ceil((this.#sendAt - performance.now()) / 1000));
    if (counting) write("countdown-text", words.sendingIn(seconds));

    const { room } = drawing;
    showBudget(this.#sheet.rule, room);
    const [text, state] = this.#status(room);
    write("status", text);
    $("status").dataset.state = state;
  }

  #veil() {
    if (this.#sending) return this.#offline ? words.veils.waitingToSend : words.veils.sending;
    if (this.#sheet.paused) return words.veils.paused;
    return this.#timeIsUp ? words.veils.timeIsUp : null;
  }

  /** It states the rule: what the sheet shows goes, unless it is empty or the sketch that was sent is newer. */
  #status(room) {
    const { empty, penDown, unanswered } = this.drawing;
    const { sent } = this.#sheet;
    if (this.#offline) return [nearlyUp() ? words.offlineAtTheEnd : words.offline, "warning"];
    const left = Math.min(room.marks / MAX_MARKS, room.points / MAX_POINTS, room.length / MAX_LENGTH);
    if (left < NEARLY_FULL) return [words.nearlyFull, "warning"];
    if (sent && (empty || !this.#goes)) return [words.sentStays, "idle"];
    if (empty) return [words.noLetters, "idle"];
    const state = penDown || unanswered.length ? "saving" : "saved";
    if (secondsLeft() === null) return [words[state], state];
    const rule = sent ? words.replacesAtTheEnd : words.goesAtTheEnd;
    return nearlyUp() ? [rule, "warning"] : [`${rule} · ${words[state]}`, state];
  }
}

function showCards({ messages: [first, second = ""], noise, rule, receivers, ...sheet }) {
  $("swap").hidden = !sheet.can_swap;
  write("message-label", second ? words.drawBoth : words.draw);
  write("first-message", first);
  write("second-message", second);
  $("messages").style.setProperty("--letters", letters(first + second));
  $("send").style.setProperty("--letters", letters($("send").textContent));
  $("send").classList.toggle("long", letters($("send").textContent) > 7);
  write("noise-name", (noise ?? words.noNoise).name);
  write("noise-text", (noise ?? words.noNoise).text);
  // Where nobody is named, as in the daily, the card takes the names' place.
  write("receiver-card", receivers.length ? sheet.receiver_card : "");
  write("receivers", listed(receivers) || sheet.receiver_card);
  $("receivers").classList.toggle("names", receivers.length > 0);
  $("receivers").title = listed(receivers);

  const meaning = noise?.kind === "meaning";
  for (const each of [$("sheet"), $("noise-name").parentElement]) each.classList.toggle("meaning", meaning);
  $("sheet").classList.toggle("blind", rule.blind);
  $("sheet").classList.toggle("mirror", rule.mirror);
  $("sheet").classList.toggle("second", sheet.has_first_sketch);
  const hint = meaning ? `${words.onHonour}\n${noise.text}` : words.hints[noise?.key];
  write("hint", hint ?? (sheet.has_first_sketch ? words.addToIt : words.drawHere));
}

function showBudget(rule, { strokes, ink }) {
  $("budget").hidden = !rule.strokes && !rule.ink;
  if ($("budget").hidden) return;
  const share = rule.strokes ? strokes / rule.strokes : ink / rule.ink;
  write("budget", rule.strokes ? words.strokesLeft(strokes) : words.inkLeft(Math.ceil(100 * share) / 100));
  $("budget").style.setProperty("--left", `${100 * share}%`);
}
