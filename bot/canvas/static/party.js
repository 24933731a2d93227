// A party's screens, but for the sheet and the show's turns.

import { $, button, el, name, noiseLine, rebuild, showScreen, twice, wayBack, write } from "./dom.js";
import { listed } from "./language.js";
import { recall, remember } from "./memory.js";
import { GuessBox } from "./party-guess.js";
import { scoreTable, ShowFeed } from "./party-show.js";
import { partyWords as words } from "./party-words.js";
import { sketch } from "./pictures.js";
import { nearlyUp, secondsLeft, showTimer } from "./timer.js";
import { words as common } from "./words.js";

const NAMES_SHOWN = 8;

export class Party {
  #connection;
  #feed = new ShowFeed();
  #phase = null;

  constructor(connection) {
    this.#connection = connection;
    this.box = new GuessBox(connection);
    for (const type of ["resize", "scroll"]) visualViewport.addEventListener(type, fitKeyboard);
    fitKeyboard();
  }

  /** `sheet` is there while the player could draw on. */
  show(scene, sheet) {
    const screen = screenFor(scene, sheet);
    this.#phase = scene.phase;
    $("party").dataset.screen = screen.name;
    write("party-wave", scene.wave ? words.wave(scene.wave) : "VisLang");
    write("party-title", screen.title);
    write("party-note", screen.note ?? "");
    rebuild("party-went", whatWent(scene), wentOf);
    rebuild("party-picture", screen.picture, ({ kind, key, label }) => [sketch(kind, key, label)]);
    rebuild("party-cards", screen.cards, cardsOf);
    rebuild("party-awaited", screen.awaited, awaitedOf);
    rebuild("party-scores", scene.scores, (scores) => [scoreTable(scores)]);
    rebuild("party-actions", screen.actions, (actions) => actions.map((action) => this.#action(action)));
    $("party-foot").hidden = !screen.actions?.length && !scene.show;
    showScreen("party");
    this.box.show(screen.name, scene);
    this.#feed.show(scene);
    document.title = screen.title;
  }

  tick(offline) {
    $("party-offline").hidden = !offline;
    $("party-timer").hidden = secondsLeft() === null;
    if (!$("party-timer").hidden) showTimer("party-timer", nearlyUp() && this.#phase !== "show");
  }

  #action({ label, request, url, final }) {
    if (url) return Object.assign(el("a", "go", label), { href: url });
    const act = () => this.#connection.request(request);
    return final ? twice(button("small"), label, act) : button("go", label, act);
  }
}

function screenFor(scene, sheet) {
  const { phase, halt, away, outgoing, incoming } = scene;
  const rejoin = away ? [{ label: words.rejoin, request: { type: "rejoin" } }] : [];
  if (phase === "over") return finale(scene.scores);
  if (phase === "show") return show(scene, rejoin);
  if (away) return { name: "notice", title: words.away, note: words.awayNote, actions: rejoin };
  if (halt) return { name: "notice", title: words.paused, note: words.halts[halt] };
  const awaited = scene.awaited;
  if (!outgoing) return { name: "notice", title: words.nextWave, note: words.nextWaveNote, awaited };
  if (incoming?.standing === "open") return guessing(incoming);
  const ownGuess = incoming && words.ownGuess[incoming.standing](incoming.round.sender);
  if (words.lost[outgoing.standing]) {
    const [title, note] = words.lost[outgoing.standing](outgoing.round.receiver);
    return { name: "notice", title, note: [note, ownGuess].filter(Boolean).join("\n"), awaited };
  }
  return phase === "drawing" ? waiting(outgoing, sheet, awaited) : watching(outgoing, ownGuess, awaited);
}

function waiting({ round, sketch: version, uploaded, hidden }, sheet, awaited) {
  const drawOn = { label: uploaded ? words.drawAnew : words.drawOn, request: { type: "drawon", sheet: sheet?.name } };
  return {
    name: hidden ? "notice" : "waiting",
    title: words.sentTo(round.receiver),
    note: uploaded ? words.uploadedNote : hidden ? words.hiddenNote : words.sentNote,
    picture: hidden ? null : { kind: "drawn", key: round.key, label: common.ownSketch, version },
    awaited,
    actions: sheet ? [drawOn] : [],
  };
}

function guessing({ round, words: lengths, found, how_to_spell: note }) {
  return {
    name: "guessing",
    title: lengths.length > 1 ? words.findBoth(round.sender) : words.whatIsIt(round.sender),
    note,
    picture: { kind: "received", key: round.key, label: words.toGuess },
    cards: { lengths, found, noise: round.noise },
  };
}

function watching({ round, standing, messages, found }, note, awaited) {
  return {
    name: "watching",
    title: words.theirGuess[standing](round.receiver),
    note,
    picture: { kind: "received", key: round.key, label: common.ownSketchReceived },
    cards: { messages, found },
    awaited,
  };
}

function show({ show: { passed_to: passedTo, draws_second: drawsSecond }, halt, away, deals, wave }, rejoin) {
  const notes = away ? [words.away, words.awayNote] : [];
  notes.push(passedTo && words.passedTo(passedTo), drawsSecond && words.drawsSecond);
  return {
    name: "show",
    title: halt ? words.paused : words.show,
    note: notes.filter(Boolean).join("\n"),
    actions: deals && !halt && !away ? [{ label: words.endShow, request: { type: "endshow", wave }, final: true }] : rejoin,
  };
}

function finale(scores) {
  const winners = scores?.seats.filter((seat) => seat.winner) ?? [];
  return {
    name: "finale",
    title: winners.length ? words.winners(winners.map((seat) => seat.name), winners[0].own) : words.noWinner,
    note: words.album,
    actions: wayBack() ? [{ label: common.back, url: wayBack() }] : [],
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
  const blanks = (count) => el("span", "blanks", ...Array.from({ length: count }, () => el("i")));
  // A language that is written without spaces has no count.
  const clue = (count) => (count ? [blanks(count), el("span", "", words.length(count))] : [blanks(1)]);
  const faces = messages?.map((message) => [name(message)]) ?? lengths.map(clue);
  const cards = faces.map((face, i) => el("p", found[i] ? "clue fit found" : "clue fit", ...face, found[i] ? " ✓" : ""));
  return noise ? [...cards, noiseLine(noise)] : cards;
}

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
