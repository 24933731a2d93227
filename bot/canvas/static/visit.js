// A visit of the daily, but for its sheet. It borrows a party's frame, with its box for guesses.

import { $, button, described, el, fitWords, rebuild, toast, wayBack, write } from "./dom.js";
import { recall, remember } from "./memory.js";
import { guessing } from "./party.js";
import { partyWords } from "./party-words.js";
import { fetchPicture } from "./pictures.js";
import { showWords } from "./show-words.js";
import { play } from "./sounds.js";
import { StoryPlayer } from "./story.js";
import { secondsLeft } from "./timer.js";
import { SKETCHES, endCard, fateCard, flame, squares, welcomeCard } from "./visit-cards.js";
import { visitWords as words } from "./visit-words.js";
import { words as common } from "./words.js";

// The visitor has been looking at the received sketch, so its reveal begins with the drawing.
const SECONDS = { drawing: 2.4, message: 1 };
// It waits at most this long for the strokes, so that a slow line does not use up their time.
const PATIENCE_MS = 2000;
const desktop = matchMedia("(hover: hover)");
const STEPS = ["beginvisit", "goon", "rejoin"];

export class Visit {
  #connection;
  #party;
  #visit = null;
  #sheet = null;
  #story = null;
  #fate = 0; // which of the feedback's sketches is shown

  constructor(connection, party) {
    [this.#connection, this.#party] = [connection, party];
    write("come-back", partyWords.rejoin);
    $("come-back").onclick = () => this.#step({ type: "rejoin" });
  }

  /** Whether there is something to play. */
  get goesOn() {
    return Boolean(this.#visit) && (!this.#visit.end || this.#due);
  }

  show({ visit, sheet, first }) {
    const drawing = this.#sheet;
    [this.#visit, this.#sheet] = [visit, sheet];
    $("come-back").hidden = !(visit && sheet?.paused);
    if (visit && sheet?.has_first_sketch && !drawing && !first) toast(words.passOn);
    if (!visit?.reveal) this.#closeStory();
    this.#fate = visit?.feedback?.[this.#fate] ? this.#fate : 0;
    if (!visit || sheet) return;

    const { feedback, puzzle, reveal, end, day, streak } = visit;
    const welcome = this.#welcome;
    const screen = puzzle && !welcome ? puzzleScreen(visit) : { name: "visit", title: this.#title };
    this.#party.show({ scene: { phase: "visit", incoming: puzzle }, first }, { ...screen, above: words.daily(day) });
    const standing = { played: feedback ? null : visit.squares, current: Boolean(puzzle), streak };
    rebuild("visit-standing", end || welcome ? null : standing, standingOf);
    write("visit-doodle", visit.doodle ? words.doodle : "");
    if (reveal) this.#showReveal(visit);
    else if (welcome) rebuild("visit", "welcome", () => [welcomeCard(visit.doodle)]);
    else if (end) rebuild("visit", visit, () => [endCard(visit)]);
    else rebuild("visit", feedback?.[this.#fate], (fate) => this.#fateCard(fate));
    if (end?.sketch && drawing) play("found");
    this.tick();
  }

  /** The next visit opens by the clock, and a step is asked for until the bot answers or the line breaks. */
  tick() {
    if (!this.#visit || this.#sheet) return;
    const { feedback, puzzle, reveal, end, game, after } = this.#visit;
    const due = this.#due;
    if (end) rebuild("visit-actions", { due, back: wayBack() }, (facts) => this.#endActions(facts));
    else if (puzzle) rebuild("visit-actions", this.#welcome, () => [button("go", words.play, () => this.#leaveWelcome())]);
    else if (feedback?.[this.#fate + 1]) rebuild("visit-actions", "more", () => [button("go", showWords.controls.forth, () => this.#nextFate())]);
    else rebuild("visit-actions", { game, after, timeToDraw: reveal?.time_to_draw, next: Boolean(reveal) }, (facts) => this.#goOn(facts));
    $("visit-actions").setAttribute("aria-busy", this.#asking);
    if (!end) return;
    const opens = () => [words.opens(secondsLeft()), end.sketch ? words.comeBack : ""].join(" ");
    write("visit-next", end.closed ? words.closed : due ? words.newDay : opens());
    write("party-title", (document.title = this.#title));
    $("visit").firstChild.classList.toggle("due", due);
  }

  get #due() {
    return Boolean(this.#visit.end) && !this.#visit.end.closed && !secondsLeft();
  }

  /** It has a screen of its own, since beside a keyboard its words would leave no room for the sketch. */
  get #welcome() {
    const { first, puzzle, squares: played } = this.#visit;
    return first && puzzle?.guesses.length === 0 && !played.length && !recall("welcomed");
  }

  #leaveWelcome() {
    remember("welcomed", true);
    this.#showAgain();
  }

  #nextFate() {
    this.#fate++;
    $("party-body").scrollTop = 0;
    this.#showAgain();
  }

  #showAgain() {
    this.show({ visit: this.#visit, sheet: null, first: false });
    fitWords();
  }

  get #asking() {
    return this.#connection.unanswered.some(({ type }) => STEPS.includes(type));
  }

  get #title() {
    const { feedback, end, squares: played } = this.#visit;
    if (end) return this.#due || end.closed ? words.lastVisit : words.over;
    if (this.#welcome) return words.theDaily;
    if (!feedback) return words.sketch(played.length, SKETCHES);
    if (!feedback.length) return words.toSketches;
    const { own, told, found_by: found } = feedback[this.#fate];
    if (!own) return partyWords.whatIsIt(told.round.sender);
    return found.length ? words.gotThrough : words.madeOfIt;
  }

  /** It is never sent again after a break, when it might start a timer with nobody there. */
  #step(request) {
    if (!this.#asking) this.#connection.request(request, { fleeting: true });
    this.tick();
  }

  #report = (round) => this.#connection.request({ type: "report", round });

  #fateCard(fate) {
    if (fate.own && fate.found_by.length) play("found");
    return [fateCard(fate, this.#report)];
  }

  #goOn({ game, after, timeToDraw, next }) {
    const label = timeToDraw ? words.deal : next ? words.next : words.toSketches;
    const go = button("go", label, () => this.#step({ type: "goon", game, after }));
    return timeToDraw ? [el("p", "", words.yourTurn(timeToDraw)), go] : [go];
  }

  #endActions({ due, back }) {
    const first = due ? button("go", words.play, () => this.#step({ type: "beginvisit" })) : button("go", words.share, share);
    return back ? [first, Object.assign(el("a", "small", common.back), { href: back })] : [first];
  }

  #showReveal({ reveal: { told, points }, doodle }) {
    const { key, sender } = told.round;
    rebuild("visit", { key, shown: told.sketch }, () => {
      this.#closeStory();
      const player = new StoryPlayer({
        way: partyWords.whatIsIt(sender),
        result: resultOf(told, points),
        applaud: (round) => this.#connection.request({ type: "applaud", round }),
        report: doodle ? null : this.#report,
        // Not before, so that a second Enter after the last guess does not skip the story.
        heard: () => desktop.matches && $("visit-actions").querySelector(".go")?.focus({ preventScroll: true }),
      });
      this.#story = { player, began: null };
      this.#begin(this.#story, told);
      return [player.element];
    });
    this.#tell(told);
  }

  async #begin(story, told) {
    const strokes = told.sketch && fetchPicture("marks", told.round.key, () => this.#story === story, true);
    await Promise.race([strokes, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);
    story.began = performance.now();
    if (this.#story === story) this.#tell(this.#visit.reveal.told);
  }

  #tell(told) {
    const { player, began } = this.#story;
    const beats = Object.entries(SECONDS).map(([kind, seconds]) => ({ kind, round: told.round.key, seconds })).slice(told.sketch ? 0 : 1);
    const elapsed = began ? (performance.now() - began) / 1000 : 0;
    player.show({ turn: { rounds: [told] }, beats, beat: 0, elapsed, running: Boolean(began) }, beats.length - 1);
  }

  #closeStory() {
    if (!this.#story) return;
    this.#story.player.clear();
    this.#story = null;
    if (!this.#visit?.reveal) rebuild("visit", null);
  }
}

function puzzleScreen({ puzzle, doodle }) {
  const screen = guessing(puzzle);
  return { ...screen, picture: { ...screen.picture, reports: !doodle } };
}

function resultOf({ outcome, found, cut_short: cutShort }, points) {
  if (outcome === "received") return `${partyWords.solved} ${words.points(points)}`;
  return cutShort ? showWords.results.cutShort() : found.includes(true) ? words.half : words.missed;
}

function standingOf({ played, current, streak }) {
  const days = described(flame(String(streak)), words.streak(streak));
  days.title = words.streak(streak);
  return [played ? squares(played, current) : "", streak > 1 ? days : ""];
}

/** The newer clipboard is missing on a page that comes by plain HTTP, as in a classroom. */
function share() {
  getSelection().selectAllChildren($("visit-line"));
  if (!document.execCommand("copy")) return;
  getSelection().empty();
  toast(words.copied);
}
