// Tells one turn in the order of a joke: what was received, the guesses, the drawing, and then the message.
// It fills whatever box its element is put in, and sizes its words to that box. What it shows depends only on the
// turn and the moment, so it can begin anywhere. bot/engine/pages/party_protocol.py has `ToldTurn` and `Beat`.

import { Clapper } from "./applause.js";
import { blanks, button, el, fitWords, letters, name, noiseLine, rebuild, twice } from "./dom.js";
import { within } from "./marks.js";
import { fetchAhead } from "./pictures.js";
import { showWords as words } from "./show-words.js";
import { Easel } from "./story-easel.js";

const ORDER = ["received", "guesses", "drawing", "message"];
// For a turn that is watched alone, outside a show.
const SECONDS = { received: 1.5, guess: 0.8, drawing: 3, message: 2.5 };
const LONG_GUESS = 30;
// In letters: a line of guesses on a phone, and what each guess takes of it beside its text.
const [QUIP_LINE, QUIP_MARGIN] = [38, 9];
const CONFETTI = 14;

export class StoryPlayer {
  element = el("div", "story");
  #voice = el("p", "spoken");
  #acts;
  #turn = null;
  #beats = [];
  #at = 0; // seconds from the first beat's start, as of `#since`
  #since = null; // null while it stands still
  #last = 0; // the last beat that it may play
  #round = null;
  #frame = 0;

  /**
   * Any of `applaud(round, guess)`, `report(round)` and `heard(told)` may be left out.
   * `way` and `result` are sentences that stand in for those about a sender and a receiver.
   */
  constructor(acts = {}) {
    this.#acts = acts;
    this.#voice.setAttribute("role", "status");
    this.element.append(el("div"), this.#voice);
  }

  /** Keep to a protocol's `Show` that came `age` seconds ago. */
  follow(show, age) {
    this.show({ ...show, elapsed: show.elapsed + (show.running ? age : 0) });
    if (show.next_round && show.beats[show.beat].kind === "message") fetchAhead("received", show.next_round);
  }

  /** Show `beats[beat]` from `elapsed` seconds on, and stay at the end of the `last`. */
  show({ turn, beats, beat, elapsed, running }, last = beat) {
    [this.#turn, this.#beats, this.#last] = [turn, beats, last];
    this.#at = secondsOf(beats.slice(0, beat)) + elapsed;
    this.#since = running ? performance.now() : null;
    this.#draw();
  }

  /** Play a turn that is fully told, at its own pace, from so many seconds on. `Infinity` is its end. */
  play(turn, from = 0) {
    const beats = beatsOf(turn);
    this.show({ turn, beats, beat: 0, elapsed: from, running: true }, beats.length - 1);
  }

  /** Go on playing, with newer facts of the same turn. */
  update(turn) {
    this.play(turn, this.#now);
  }

  clear() {
    cancelAnimationFrame(this.#frame);
    this.#turn = this.#round = null;
    this.element.firstChild.replaceWith(el("div"));
    this.#voice.textContent = "";
  }

  get #now() {
    return this.#at + (this.#since === null ? 0 : (performance.now() - this.#since) / 1000);
  }

  #draw() {
    cancelAnimationFrame(this.#frame);
    let [index, left] = [0, this.#now];
    while (index < this.#last && left >= this.#beats[index].seconds) left -= this.#beats[index++].seconds;
    const { kind, round: key, seconds } = this.#beats[index];
    const told = this.#turn.rounds.find(({ round }) => round.key === key);
    const round = this.#roundFor(told);
    const share = within(0, 1, left / seconds);
    if (kind === "message" || [kind, this.#beats[index + 1]?.kind].includes("drawing")) round.easel?.prepare();
    const news = round.seek(told, ORDER.indexOf(kind), share);
    if (news.length) this.#voice.textContent = news.join(" ");
    if (this.#since !== null && (share < 1 || index < this.#last)) this.#frame = requestAnimationFrame(() => this.#draw());
  }

  #roundFor(told) {
    const first = told !== this.#turn.rounds[0] && this.#turn.rounds[0];
    const identity = JSON.stringify([told.round, told.sketch, first?.sketch]);
    if (this.#round?.identity !== identity) {
      const { clientWidth, clientHeight } = this.element;
      const side = Math.ceil(Math.max(200, Math.min(clientWidth, clientHeight)) * devicePixelRatio);
      this.#round = Object.assign(new RoundOnStage(told, first, side, this.#acts), { identity });
      this.element.firstChild.replaceWith(this.#round.element);
    }
    return this.#round;
  }
}

class RoundOnStage {
  #acts;
  #first;
  #clapper;
  #quips = new Map();
  #list = el("ul", "quips");
  #answer = el("div", "answer");
  #answered = null;
  #opening;

  /** `first` is the turn's round 1, if this is its round 2. */
  constructor(told, first, side, acts) {
    const { round, drew, guessed } = told;
    [this.key, this.#acts, this.#first] = [round.key, acts, first];
    this.easel = told.sketch ? new Easel(round.key, first?.sketch ? first.round.key : 0, side) : null;
    this.#clapper = new Clapper(acts.applaud && (() => acts.applaud(round.key, null)));

    const empty = told.withheld ? words.withheld : words.results.unsent(round);
    const picture = el("div", "picture", this.easel?.element ?? el("p", "easel bare", empty));
    if (this.easel) picture.append(this.#clapper.element);
    if (this.easel && acts.report && !drew) picture.append(reportButton(() => acts.report(round.key)));
    if (drew || guessed) picture.append(el("p", "badge", drew ? words.yours : words.forYou));
    picture.classList.toggle("noisy", round.noise?.kind === "line");

    const way = acts.way ?? (first ? words.wayInRound(round) : words.way(round));
    const added = first && el("p", "added", words.added(round.sender));
    const notes = told.sketch ? [added, round.noise && noiseLine(round.noise)].filter(Boolean) : [];
    this.#opening = [way, ...notes.map((note) => note.textContent)];
    const header = el("header", "", el("h2", "", way), ...notes);
    this.element = el("div", "story-frame", header, picture, el("div", "story-words", this.#answer, this.#list));
  }

  /** `step` is the beat's place in ORDER, and `share` how much of it is over. Returns what is new, in words. */
  seek(told, step, share) {
    const progress = (kind) => (step === ORDER.indexOf(kind) ? share : Number(step > ORDER.indexOf(kind)));
    const due = step ? Math.min(told.guesses.length, 1 + Math.floor(progress("guesses") * told.guesses.length)) : 0;
    Object.assign(this.element.dataset, { round: this.key, beat: ORDER[step] });
    // The picture gives way once, before the first guess comes, so that none moves under a finger.
    this.element.style.setProperty("--quip-lines", step ? linesFor(told.guesses) : 0);
    this.easel?.seek(progress("drawing"));
    this.#clapper.show(told.applause);
    const news = [...this.#opening.splice(0), ...this.#showQuips(told.guesses.slice(0, due))];
    return [...news, ...this.#showAnswer(told, ORDER[step] === "message", share)];
  }

  #showQuips(guesses) {
    const news = [];
    for (const [id, { item }] of this.#quips) {
      if (guesses.some((guess) => guess.id === id)) continue;
      item.remove();
      this.#quips.delete(id);
    }
    for (const { id, by, text, side, applause } of guesses) {
      if (!this.#quips.has(id)) {
        const applaud = this.#acts.applaud && (() => this.#acts.applaud(this.key, id));
        const clapper = new Clapper(applaud, el("span", "quip", side ? el("small", "", name(by)) : "", name(text)));
        const item = el("li", side ? "side" : "", clapper.element);
        item.classList.toggle("long", letters(text) > LONG_GUESS);
        this.#quips.set(id, { item, clapper });
        this.#list.append(item);
        this.#list.scrollTop = this.#list.scrollHeight;
        news.push(`${by}: ${text}.`);
      }
      this.#quips.get(id).clapper.show(applause);
    }
    return news;
  }

  /** Until it is due, a message lies face down. In round 2 the room knows the first one. */
  #showAnswer(told, due, share) {
    const { round, outcome, counted, also_found: others } = told;
    const messages = due ? told.messages : (this.#first?.messages ?? []);
    const identity = JSON.stringify([messages, due && [outcome, counted, others]]);
    if (identity === this.#answered) return [];
    const turnedNow = due && this.#answered !== null && share < 0.5;
    this.#answered = identity;

    const card = (count, i) => {
      if (messages[i] === undefined) return el("p", "message-card down", blanks(count), "?");
      return el("p", due && i === told.words.length - 1 ? "message-card fit turned" : "message-card fit", name(messages[i]));
    };
    const cards = el("div", "message-cards", ...told.words.flatMap((count, i) => [i ? el("span", "plus", "+") : "", card(count, i)]));
    cards.style.setProperty("--letters", Math.max(6, letters(messages.join("")) + (due ? 6 : 12) * (told.words.length - 1)));
    const result = due ? (this.#acts.result ?? (told.result || words.results[resultOf(told)](round))) : "";
    const asides = due ? [...counted.map((text) => words.counted(round.sender, text)), others.length && words.alsoFound(others)] : [];
    const aside = asides.filter(Boolean).join(" ");
    this.#answer.replaceChildren(cards, el("p", "result", result), el("p", "aside", aside));
    this.#answer.dataset.outcome = due ? outcome : "";
    if (due && outcome === "received") cards.append(confetti());
    if (turnedNow) this.#acts.heard?.(told);
    fitWords();
    this.#list.scrollTop = this.#list.scrollHeight;
    return due ? [`${messages.join(" + ")}.`, result, aside].filter(Boolean) : [];
  }
}

/** About how many lines these guesses take on a phone. */
function linesFor(guesses) {
  let [lines, free] = [0, 0];
  for (const { text } of guesses) {
    const width = letters(text) + QUIP_MARGIN;
    if (width > free) [lines, free] = [lines + 1, QUIP_LINE];
    free -= width;
  }
  return lines;
}

function resultOf({ cut_short: cutShort, outcome, found }) {
  return cutShort ? "cutShort" : outcome === "missed" && found.includes(true) ? "half" : outcome;
}

export const reportButton = (report) => twice(button("report"), words.report, report);

/** The row of bars above a show. `progress` is which of how many is on, or null for none. */
export function showProgress(progress) {
  rebuild("show-progress", progress, ([place, count]) => Array.from({ length: count }, (_item, i) => el("i", i < place ? "told" : "")));
}

const secondsOf = (beats) => beats.reduce((sum, { seconds }) => sum + seconds, 0);

/** How long `play` takes to tell a turn. */
export const secondsToTell = (turn) => secondsOf(beatsOf(turn));

function beatsOf({ rounds }) {
  return rounds.flatMap(({ round, sketch, guesses }) => {
    const seconds = [sketch && SECONDS.received, guesses.length * SECONDS.guess, sketch && SECONDS.drawing, SECONDS.message];
    return ORDER.map((kind, i) => ({ kind, round: round.key, seconds: seconds[i] })).filter((beat) => beat.seconds);
  });
}

function confetti() {
  const scraps = Array.from({ length: CONFETTI }, () => el("i"));
  for (const [i, scrap] of scraps.entries()) {
    scrap.style.setProperty("--turn", `${(i + Math.random()) / CONFETTI}turn`);
    scrap.style.setProperty("--far", 0.6 + Math.random() * 0.6);
  }
  return el("span", "confetti", ...scraps);
}
