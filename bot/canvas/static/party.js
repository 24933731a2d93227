// A party's screens, but for the sheet.

import { Album } from "./album.js";
import { Clapper } from "./applause.js";
import { $, blanks, button, el, fitWords, name, noiseLine, rebuild, showScreen, wayBack, write } from "./dom.js";
import { listed } from "./language.js";
import { recall, remember } from "./memory.js";
import { GuessBox } from "./party-guess.js";
import { ShowScreen } from "./party-show.js";
import { partyWords as words } from "./party-words.js";
import { sketch } from "./pictures.js";
import { awardCards, scoreTable } from "./scores.js";
import { showWords } from "./show-words.js";
import { play } from "./sounds.js";
import { reportButton } from "./story.js";
import { nearlyUp, secondsLeft, showTimer } from "./timer.js";
import { words as common } from "./words.js";

const NAMES_SHOWN = 8;
const THUMB_PX = 128;

export class Party {
  #connection;
  #show;
  #seen = null;
  #screen = null;
  #sockets = 0;
  #clapper = null;
  // What the player has chosen to look at. It holds until the game moves on.
  #chosen = { moment: null };

  constructor(connection) {
    this.#connection = connection;
    this.#show = new ShowScreen(connection);
    this.box = new GuessBox(connection);
    this.album = new Album(connection, () => this.#showAgain());
    for (const type of ["resize", "scroll"]) visualViewport.addEventListener(type, fitKeyboard);
    fitKeyboard();
  }

  /**
   * `sheet` is there while the player could draw on. The view is the `first` of its socket, or a later one.
   * A visit of the daily borrows the frame and the box for guesses, and brings its own `screen`.
   */
  show({ scene, sheet, first }, screen = null) {
    const before = this.#seen?.scene;
    this.#seen = { scene, sheet, screen, at: performance.now() };
    this.#sockets += first;
    const { phase, wave, incoming, outgoing, side, show } = scene;
    const moment = JSON.stringify([phase, wave, incoming?.standing === "open", Boolean(show?.turn), Boolean(scene.shown)]);
    if (moment !== this.#chosen.moment) {
      this.#chosen = { moment, side: Boolean(side) };
      this.album.viewing = null;
    }
    // Once there is nothing to watch, side guesses come by themselves.
    if (!outgoing?.messages.length || outgoing.standing !== "open") this.#chosen.side ||= !before?.side || before.outgoing?.standing === "open";
    if (phase === "guessing" && before?.outgoing?.standing === "open" && outgoing?.standing === "found") play("found");
    this.#render();
  }

  /** While the sheet is up. */
  hide() {
    this.#show.show(null);
    this.album.viewing = this.#screen = null;
    this.album.show(null);
    this.#chosen = { moment: null };
  }

  /** Whether the table waits for this player's guess. */
  get guessing() {
    return this.#screen === "guessing";
  }

  tick(offline) {
    const { phase, show } = this.#seen.scene;
    $("party-offline").hidden = !offline;
    $("party-timer").hidden = secondsLeft() === null || phase === "visit" || (phase === "show" && !show?.held);
    if (!$("party-timer").hidden) showTimer("party-timer", nearlyUp() && phase !== "show");
  }

  #showAgain() {
    this.#render();
    fitWords();
  }

  #render() {
    const { scene, sheet, at } = this.#seen;
    const screen = this.#seen.screen ?? this.#withAlbum(screenFor(scene, sheet, this.#chosen.side), scene);
    if (screen.name !== this.#screen) $("party-body").scrollTop = 0;
    if (screen.name === "guessing" && this.#screen !== "guessing") play("turn");
    this.#screen = $("party").dataset.screen = screen.name;
    write("party-wave", screen.above ?? (scene.wave ? words.wave(scene.wave) : "VisLang"));
    write("party-title", screen.title);
    write("party-note", screen.note ?? "");
    write("album-note", screen.albumNote ?? "");
    rebuild("party-went", whatWent(scene), wentOf);
    this.#showPicture("party-picture", screen.picture);
    rebuild("party-aside", screen.aside, (aside) => this.#aside(aside));
    rebuild("party-cards", screen.cards ?? screen.seated, screen.seated ? seatedOf : cardsOf);
    rebuild("party-awaited", screen.awaited, awaitedOf);
    rebuild("party-scores", screen.scores, (scores) => [scoreTable(scores)]);
    rebuild("awards", screen.awards, (awards) => awardCards(awards, (round) => this.album.open(round)));
    rebuild("party-actions", screen.actions, (actions) => actions.map((action) => this.#action(action)));
    showScreen("party");
    this.box.show(screen.name, scene);
    this.album.show(screen.album ?? null, [scene.shown, scene.withdrawn, this.#sockets], scene.phase === "over");
    this.#show.show(screen.show ? scene : null, (performance.now() - at) / 1000);
    document.title = screen.title;
  }

  /** The album can be opened from a screen on which the player only waits. */
  #withAlbum(screen, { shown, scores }) {
    const idle = screen.idle && shown > 0;
    const album = idle && this.#chosen.album ? "all" : screen.album;
    // The last screen stays built, so that closing a turn comes back to the same place.
    const kept = screen.awards && { awards: screen.awards, scores };
    if (this.album.viewing !== null) return { name: "viewer", above: "", title: showWords.album, album, ...kept };
    if (!idle) return screen;
    const toggle = { label: this.#chosen.album ? showWords.close : showWords.album, choose: { album: !this.#chosen.album }, small: true };
    if (this.#chosen.album) return { name: "album", title: showWords.album, album, actions: [toggle] };
    return { ...screen, actions: [...(screen.actions ?? []), toggle] };
  }

  /** Applause is kept apart from the picture, which would otherwise be fetched again with each clap. */
  #showPicture(id, picture) {
    const { applause, ...shown } = picture ?? {};
    rebuild(id, picture && shown, ({ kind, key, label, reports, withheld }) => {
      if (withheld) return [el("p", "withheld", showWords.withheld)];
      this.#clapper = new Clapper(() => this.#connection.request({ type: "applaud", round: key }));
      const report = reports ? reportButton(() => this.#connection.request({ type: "report", round: key })) : "";
      return [el("div", "picture", sketch(kind, key, label), report, this.#clapper.element)];
    });
    this.#clapper?.show(applause ?? { count: 0, given: false, open: false });
  }

  #aside({ text, latest, key, applause }) {
    if (key) {
      const applaud = new Clapper(() => this.#connection.request({ type: "applaud", round: key }));
      return [sketch("received", key, words.toGuess, { widest: THUMB_PX }), el("p", "", text), applaud.show(applause)];
    }
    const back = this.#action({ label: "", choose: { side: false }, small: true });
    back.append(el("span", "", text), latest ? el("q", "", name(latest)) : "");
    return [back];
  }

  #action({ label, request, url, choose, small }) {
    if (url) return Object.assign(el("a", "small", label), { href: url });
    return button(small ? "small" : "go", label, () => {
      if (request) return this.#connection.request(request, { fleeting: request.type === "rematch" });
      Object.assign(this.#chosen, choose);
      this.#showAgain();
    });
  }
}

function screenFor(scene, sheet, prefersSide) {
  const { phase, halt, away, outgoing, incoming, side, awaited, scores } = scene;
  const rejoin = away ? [{ label: words.rejoin, request: { type: "rejoin" } }] : [];
  if (phase === "over") return finale(scene);
  if (phase === "lobby") return lobby(scene);
  if (phase === "show") return show(scene, rejoin);
  if (away) return { name: "notice", title: words.away, note: words.awayNote, scores, actions: rejoin };
  if (halt) return { name: "notice", title: words.paused, note: words.halts[halt], scores, idle: true };
  if (incoming?.standing === "open") return guessing(incoming);
  if (side && prefersSide) return sideGuessing(side, outgoing);
  const screen = done(scene, sheet);
  const toSide = side ? [{ label: words.sideGuess, choose: { side: true } }] : [];
  return { ...screen, awaited, actions: [...(screen.actions ?? []), ...toSide], idle: !side };
}

function done({ phase, outgoing, incoming }, sheet) {
  if (!outgoing) return { name: "notice", title: words.nextWave, note: words.nextWaveNote };
  const ownGuess = incoming && words.ownGuess[incoming.standing](incoming.round.sender);
  if (words.lost[outgoing.standing]) {
    const [title, note] = words.lost[outgoing.standing](outgoing.round.receiver);
    return { name: "notice", title, note: [note, ownGuess].filter(Boolean).join("\n") };
  }
  if (phase === "drawing") return waiting(outgoing, sheet);
  const guessed = incoming?.applause && !incoming.withheld && { text: ownGuess, key: incoming.round.key, applause: incoming.applause };
  return { ...watching(outgoing), aside: guessed || null, note: guessed ? "" : ownGuess };
}

function waiting({ round, sketch: version, uploaded, hidden }, sheet) {
  const drawOn = { label: uploaded ? words.drawAnew : words.drawOn, request: { type: "drawon", sheet: sheet?.name } };
  return {
    name: hidden ? "notice" : "waiting",
    title: words.sentTo(round.receiver),
    note: uploaded ? words.uploadedNote : hidden ? words.hiddenNote : words.sentNote,
    picture: hidden ? null : { kind: "drawn", key: round.key, label: common.ownSketch, version },
    actions: sheet ? [drawOn] : [],
  };
}

export function guessing({ round, words: lengths, found, how_to_spell: note, applause, withheld }) {
  return {
    name: "guessing",
    title: lengths.length > 1 ? words.findBoth(round.sender) : words.whatIsIt(round.sender),
    note,
    picture: { kind: "received", key: round.key, label: words.toGuess, reports: true, withheld, applause },
    cards: { lengths, found, noise: round.noise },
  };
}

/** The latest guess at the player's own sketch stays in sight, and leads back to all of them. */
function sideGuessing(side, outgoing) {
  const text = outgoing?.messages.length && words.theirGuess[outgoing.standing]?.(outgoing.round.receiver);
  const latest = outgoing?.standing === "open" && outgoing.guesses.at(-1)?.text;
  return { ...guessing(side), name: "side", above: words.sideNote, aside: text ? { text, latest } : null };
}

function watching({ round, standing, messages, found }) {
  return {
    name: "watching",
    title: words.theirGuess[standing](round.receiver),
    picture: { kind: "received", key: round.key, label: common.ownSketchReceived },
    cards: { messages, found },
  };
}

function show({ show: moment, halt, away, scores, wave }, actions) {
  const { turn, place, staged, held, passed_to: passedTo, draws_second: drawsSecond } = moment;
  const notes = away ? [words.away, words.awayNote] : [];
  if (!turn) notes.push(passedTo && showWords.passedTo(passedTo), drawsSecond && showWords.drawsSecond);
  const title = halt ? words.paused : held ? showWords.held : showWords.show;
  const screen = { title, note: notes.filter(Boolean).join("\n"), actions, show: true };
  if (turn) return { ...screen, name: "show", above: `${words.wave(wave)} · ${showWords.shown(place, staged)}` };
  if (scores) return { ...screen, name: "scores", scores, idle: true };
  return { ...screen, name: "album", title: halt || held ? title : showWords.rest, album: "rest" };
}

const backToTheChannel = () => (wayBack() ? [{ label: common.back, url: wayBack() }] : []);

function lobby({ seated, deals, awaited }) {
  const start = deals ? [{ label: showWords.start, request: { type: "start" } }] : [];
  return { name: "notice", title: showWords.rematch, seated, awaited: deals ? [] : awaited, actions: [...start, ...backToTheChannel()] };
}

function finale({ scores, awards, shown, kept_minutes: minutes }) {
  const winners = scores.seats.filter((seat) => seat.winner);
  return {
    name: "finale",
    title: winners.length ? showWords.winners(winners.map((seat) => seat.name), winners[0].own) : showWords.noWinner,
    scores,
    awards: awards ?? {},
    album: shown ? "all" : null,
    albumNote: shown ? showWords.kept(minutes) : "",
    actions: [{ label: showWords.rematch, request: { type: "rematch" } }, ...backToTheChannel()],
  };
}

/** For a player whose page was cut off or shut when the drawing ended. */
function whatWent({ outgoing, incoming, phase }) {
  const { round, unseen, late } = recall("lastSheet") ?? {};
  if (!unseen || outgoing?.round.key !== round || phase !== "guessing") return null;
  // With nothing to guess, the screen itself says that nothing was sent.
  if (outgoing.standing === "noSketch") return incoming?.standing === "open" ? { ending: "unsent" } : null;
  return words.lost[outgoing.standing] ? null : { ending: late ? "sentInPart" : "sentForYou", round };
}

function wentOf({ ending, round }) {
  const [title, text] = common.endings[ending];
  const dismiss = () => {
    remember("lastSheet", { ...recall("lastSheet"), unseen: false });
    rebuild("party-went", null);
  };
  const picture = round ? sketch("drawn", round, common.ownSketch) : "";
  return [picture, el("p", "", el("strong", "", title), text), button("small", words.dismiss, dismiss)];
}

function cardsOf({ lengths, messages, found, noise }) {
  const clue = (count) => [blanks(count), count ? el("span", "", words.length(count)) : ""];
  const faces = messages?.map((message) => [name(message)]) ?? lengths.map(clue);
  const cards = faces.map((face, i) => el("p", found[i] ? "clue fit found" : "clue fit", ...face, found[i] ? " ✓" : ""));
  return noise ? [...cards, noiseLine(noise)] : cards;
}

const seatedOf = (names) => names.map((each) => el("p", "seated", name(each)));

function awaitedOf(names) {
  if (!names.length) return [];
  const many = names.length > NAMES_SHOWN;
  return [many ? words.waitingForMany(names.length) : words.waitingFor(listed(names, "long"))];
}

/** A phone's keyboard covers the page without resizing it, so the screen is fitted to what is left. */
function fitKeyboard() {
  const { height, offsetTop, scale } = visualViewport;
  const zoomed = scale > 1.01;
  $("party").style.height = zoomed ? "" : `${height}px`;
  $("party").style.top = zoomed ? "" : `${offsetTop}px`;
}
