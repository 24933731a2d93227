// The box for guesses, and the list of them: the player's own, their side guesses, or those at the player's sketch.

import { Clapper } from "./applause.js";
import { randomId } from "./connection.js";
import { $, arrange, button, described, el, name, toast, twice, write } from "./dom.js";
import { recall, remember } from "./memory.js";
import { partyWords as words } from "./party-words.js";
import { play } from "./sounds.js";

const MARKS = { right: "✓", close: "≈", wrong: "✗", pending: "…" };
// For this long a side guess that is over stays, before the next sketch comes.
const LINGER_MS = 1600;

export class GuessBox {
  #connection;
  #incoming = null; // while it is being guessed
  #side = false;
  #over = { round: null, timer: 0 };
  #rows = new Map();

  constructor(connection) {
    this.#connection = connection;
    $("guess-form").addEventListener("submit", (event) => {
      event.preventDefault();
      this.#guess();
    });
    $("guess-text").addEventListener("input", () => this.#type(this.#round, $("guess-text").value));
    // The box keeps the focus, or the keyboard would close after each guess.
    for (const id of ["guess", "give-up", "next-side"]) $(id).addEventListener("mousedown", (event) => event.preventDefault());
    twice($("give-up"), words.giveUp, () => connection.request({ type: "giveup", round: this.#round }));
    write("next-side", words.nextSide);
    $("next-side").onclick = () => this.#nextSide(this.#round);
  }

  show(screen, { incoming, outgoing, side }) {
    const before = this.#round;
    this.#side = screen === "side";
    this.#incoming = { guessing: incoming, side }[screen] ?? null;
    [$("give-up").hidden, $("next-side").hidden] = [this.#side, !this.#side];
    this.#moveOnFrom(side && side.standing !== "open" ? side.round.key : null);
    $("guess-form").hidden = !this.#incoming;
    if (!this.#incoming) return this.#list(screen === "watching" ? this.#watched(outgoing) : []);
    const left = this.#incoming.guesses_left;
    write("guesses-left", left === null ? "" : words.guessesLeft(left));
    $("party").classList.toggle("counted", left !== null);
    this.#listOwn();
    if (this.#round === before) return;
    $("guess-text").value = this.#typed(this.#round);
    $("guess-text").focus({ preventScroll: true });
  }

  /** A guess that is refused goes back into the box. */
  answered({ round, text }, refusal, solved) {
    if (solved) {
      toast(words.solved, "good");
      play("found");
    }
    if (refusal && round === (this.#round ?? round) && !this.#typed(round)) this.#type(round, text);
    if (this.#incoming) this.#listOwn();
  }

  get #round() {
    return this.#incoming?.round.key;
  }

  get #request() {
    return this.#side ? "sideguess" : "guess";
  }

  #nextSide(round) {
    this.#connection.request({ type: "nextside", round }, { fleeting: true });
  }

  #moveOnFrom(round) {
    if (round === this.#over.round) return;
    clearTimeout(this.#over.timer);
    this.#over = { round, timer: round && setTimeout(() => this.#nextSide(round), LINGER_MS) };
  }

  #typed(round) {
    return recall("typed")?.round === round ? recall("typed").text : "";
  }

  #type(round, text) {
    remember("typed", { round, text });
    if ($("guess-text").value !== text) $("guess-text").value = text;
  }

  #guess() {
    // The box's limit can cut an emoji in half, and the bot cannot read half of one.
    const text = $("guess-text").value.replace(/\p{Surrogate}/gu, "").trim();
    if (!text || this.#incoming?.standing !== "open") return;
    this.#connection.request({ type: this.#request, round: this.#round, id: randomId(), text });
    this.#type(this.#round, "");
    this.#listOwn();
    $("guesses").scrollTop = 0;
  }

  #listOwn() {
    const { guesses } = this.#incoming;
    const pending = this.#connection.unanswered
      .filter(({ type, round }) => type === this.#request && round === this.#round)
      .map(({ id, text }) => ({ id: String(id), text, verdict: "pending" }))
      .filter(({ id }) => !guesses.some((guess) => guess.id === id));
    this.#list([...guesses, ...pending].reverse().map((guess) => [guess, () => row(guess)]));
  }

  #watched({ round, guesses, messages, found, counting, aloud }) {
    const open = counting ? [...messages.keys()].filter((i) => !found[i]) : [];
    const counter = (message, guess) => {
      const label = messages.length > 1 ? words.countAs(messages[message]) : words.count;
      const count = () => this.#connection.request({ type: "count", round: round.key, message, guess });
      return twice(button("small"), label, count);
    };
    const counters = (guess) => el("div", open.length > 1 ? "counters both" : "counters", ...open.map((message) => counter(message, guess)));
    const clap = ({ id, applause }) =>
      applause ? new Clapper(() => this.#connection.request({ type: "applaud", round: round.key, guess: id })).show(applause) : "";
    const rows = [...guesses].reverse().map((guess) => [
      [guess, open],
      () => row(guess, clap(guess), guess.verdict === "right" ? "" : counters(guess.id)),
    ]);
    const spoken = () => el("li", "aloud", el("span", "", words.saidAloud), counters(null));
    return aloud && open.length ? [...rows, [[round.key, open], spoken]] : rows;
  }

  /** Each entry is a row's data, and what builds the row if that data is new. */
  #list(entries) {
    const keyed = entries.map(([data, build]) => [JSON.stringify(data), build]);
    this.#rows = new Map(keyed.map(([key, build]) => [key, this.#rows.get(key) ?? build()]));
    $("party-side").classList.toggle("guessed", this.#rows.size > 0);
    arrange("guesses", [...this.#rows.values()]);
  }
}

function row({ text, verdict }, ...buttons) {
  const mark = described(el("span", "mark", MARKS[verdict]), words.verdicts[verdict]);
  return el("li", verdict, mark, name(text), verdict === "close" ? el("em", "", words.close) : "", ...buttons);
}
