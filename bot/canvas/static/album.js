// The turns that have been shown: side by side, and any one of them told again.

import { withOwn } from "./applause.js";
import { $, button, el, fitWords, name, rebuild, toast } from "./dom.js";
import { requestPicture, sketch } from "./pictures.js";
import { showWords as words } from "./show-words.js";
import { reportButton, StoryPlayer } from "./story.js";

// So many tiles are fetched in their order. The others come as they near the screen, in any order.
const AT_ONCE = 9;
const FEW = 4;
const SAVING_PATIENCE = 4;
const LINK_MS = 60000;

export class Album {
  /** The number of the turn that is being told again, or null. */
  viewing = null;
  #connection;
  #changed;
  #player;
  #asked = null;
  #turns = [];
  #latest = false;
  #saves = false;
  #left = {}; // where the page was when a turn was opened

  /** `changed` is called when a turn is opened or closed. */
  constructor(connection, changed) {
    [this.#connection, this.#changed] = [connection, changed];
    this.#player = new StoryPlayer({
      applaud: (round, guess) => this.#applaud(round, guess),
      report: (round) => this.#report(round),
    });
    $("viewer").append(this.#player.element);
  }

  /**
   * `wanted` is "rest" for the turns that this show left out, "all", or null for none.
   * They are asked for anew whenever `edition` changes. `saves` is whether sketches can be saved.
   */
  show(wanted, edition, saves) {
    const asked = wanted && JSON.stringify([wanted, edition]);
    if (asked && asked !== this.#asked) this.#ask(wanted === "rest");
    [this.#asked, this.#saves] = [asked, saves];
    $("album").hidden = !wanted || this.viewing !== null;
    $("viewer").hidden = $("viewer-actions").hidden = this.viewing === null;
    if (this.viewing === null) this.#player.clear();
    if (!wanted && this.viewing === null) rebuild("album", null);
  }

  /** It takes the protocol's `Turns`. */
  hear({ turns, latest }) {
    if (latest !== this.#latest) return;
    const own = ({ rounds }) => rounds.some(({ drew, guessed }) => drew || guessed);
    this.#turns = turns.filter((turn) => !(latest && turn.staged)).sort((a, b) => own(b) - own(a) || b.number - a.number);
    $("album").classList.toggle("few", latest && this.#turns.length <= FEW);
    rebuild("album", this.#turns.map(cover), (covers) => covers.map((each, i) => this.#tile(each, i < AT_ONCE)));
    if (this.viewing === null) return fitWords();
    if (!this.#turn) return this.close();
    this.#player.update(this.#turn);
    this.#showActions();
  }

  /** Tell the turn that has this round. */
  open(key) {
    const turn = this.#turns.find(({ rounds }) => rounds.some(({ round }) => round.key === key));
    if (!turn) return;
    this.#left = { top: $("party-body").scrollTop, focused: document.activeElement };
    this.viewing = turn.number;
    this.#changed();
    this.#player.play(turn);
    this.#showActions();
    $("viewer-actions").firstChild.focus();
  }

  close() {
    this.viewing = null;
    this.#changed();
    $("party-body").scrollTop = this.#left.top;
    this.#left.focused?.focus({ preventScroll: true });
  }

  get #turn() {
    return this.#turns.find(({ number }) => number === this.viewing);
  }

  #told(key) {
    return this.#turn.rounds.find(({ round }) => round.key === key);
  }

  #ask(latest) {
    this.#latest = latest;
    this.#connection.request({ type: "browse", latest }, { fleeting: true });
  }

  #applaud(round, guess) {
    const applauded = this.#told(round).guesses.find(({ id }) => id === guess) ?? this.#told(round);
    applauded.applause = withOwn(applauded.applause);
    this.#connection.request({ type: "applaud", round, guess });
  }

  #report(round) {
    this.#connection.request({ type: "report", round });
  }

  #tile({ key, pictured, messages, by, got, badge, own }, atOnce) {
    const options = { lazy: atOnce ? null : $("party-body"), over: true };
    const picture = pictured ? sketch("tile", key, "", options) : el("span", "sketch loading");
    picture.setAttribute("aria-hidden", true);
    const opener = button("opener", "", () => this.open(key));
    opener.append(picture, el("strong", got ? "fit got" : "fit", name(messages), got ? " ✓" : ""), el("small", "", name(by)));
    const report = pictured && !own ? reportButton(() => this.#report(key)) : "";
    return el("div", badge ? "tile own" : "tile", opener, badge ? el("p", "badge", badge) : "", report);
  }

  #showActions() {
    const drawn = this.#saves ? this.#turn.rounds.filter((told) => told.sketch) : [];
    const saver = (label, kind, told) => {
      const control = button("small", label, () => save(control, kind, told));
      return control;
    };
    const again = () => {
      this.#player.clear();
      this.#player.play(this.#turn);
    };
    rebuild("viewer-actions", [this.viewing, drawn.map(({ round }) => round.key)], () => [
      button("small", words.close, () => this.close()),
      button("small", words.again, again),
      ...drawn.map((told) => saver(drawn.length > 1 ? words.saveRound(told.round.number) : words.save, "drawn", told)),
      ...drawn.slice(-1).map((told) => saver(words.saveAnimation, "animation", told)),
    ]);
  }
}

/** A turn is known by its last round that has a sketch. */
function cover({ rounds }) {
  const { round, sketch: pictured, messages, outcome, drew: own } = rounds.findLast((told) => told.sketch) ?? rounds.at(-1);
  const badge = own || rounds.some((told) => told.drew && told.sketch) ? words.yours : rounds.some((told) => told.guessed) ? words.forYou : "";
  return { key: round.key, pictured, messages: messages.join(" + "), by: round.sender, got: outcome === "received", badge, own };
}

async function save(control, kind, { round, messages }) {
  control.disabled = true;
  const { status, file } = await requestPicture(kind, round.key, SAVING_PATIENCE).catch(() => ({}));
  control.disabled = false;
  if (status !== 200) return toast(status === 429 ? words.tooFast : status === 204 ? words.withheld : words.notSaved);
  const download = `${messages.join(" + ")}.${file.type.replace("image/", "")}`;
  const link = Object.assign(el("a"), { href: URL.createObjectURL(file), download });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), LINK_MS);
}
