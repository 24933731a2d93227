// The big screen's still pages. Each has its `head` lines, and builds its body from its `data` whenever that changes.

import { el, name } from "./dom.js";
import { partyWords } from "./party-words.js";
import { fetchAhead, sketch } from "./pictures.js";
import { standings } from "./scores.js";
import { screenWords as words } from "./screen-words.js";

const ROWS = [6, 8, 10]; // the most rows in one, two and three columns
const TILE_PX = 480;
// A gallery is up for a few seconds, which is too short for its pictures to come one by one.
const AT_ONCE = 4;

let before = new Set(); // the badges that are on the screen, which are not to pop up again

export const messagePage = (title, text) => ({ kind: "message", data: [title, text], build: message });

const message = ([title, text]) => el("div", "notice", el("h2", "", title), el("p", "", text));

export function lobbyPage({ dealer, players }) {
  const build = (all) => (all.length ? badges(all) : el("p", "quiet", words.nobodyYet));
  return { kind: "lobby", head: [words.howToJoin, words.dealing(dealer)], data: players, build };
}

export function stagePage(phase, { players, receiver_card: card }) {
  const awaited = players.filter((player) => player.awaited).length;
  const head = [words.stages[phase], phase === "drawing" && `${words.receiver}: ${card}`, awaited && partyWords.waitingForMany(awaited)];
  return { kind: phase, head: head.filter(Boolean), data: players, build: badges };
}

export function pausePage({ halt, scores }) {
  const head = [partyWords.paused, partyWords.halts[halt]];
  return scores ? { ...scoresPage(scores), head } : messagePage(...head);
}

export const scoresPage = (scores) => ({ kind: "scores", data: scores, build: scoreBoard });

export const restPage = (covers) => ({ kind: "rest", data: covers, build: gallery });

function badges(players) {
  const known = before;
  before = new Set();
  const items = players.map(({ name: who, awaited, done }) => {
    const state = done ? "done" : awaited ? "awaited" : "";
    before.add(`${state} ${who}`);
    return el("li", `${state} ${known.has(`${state} ${who}`) ? "" : "new"}`, el("i"), name(who));
  });
  return el("ul", items.length < 7 ? "badges few" : "badges", ...items);
}

function scoreBoard(scores) {
  const seats = standings(scores);
  const columns = 1 + ROWS.filter((most, i) => seats.length > most * (i + 1)).length;
  const rows = seats.map((seat) => {
    const row = el("li", seat.winner ? "winner" : "", el("small", "", seat.place), ...scoreOf(seat));
    row.style.setProperty("--share", seat.total / (seats[0].total || 1));
    return row;
  });
  const board = el("ol", `board of-${columns}`, ...rows);
  board.style.setProperty("--rows", Math.ceil(seats.length / columns));
  return board;
}

export const scoreOf = ({ name: who, cards, total }) => [name(who), el("span", "cards-won", cards), el("b", "", total)];

function gallery(covers) {
  const fetchOne = (i) => covers[i] && fetchAhead("drawn", covers[i].key);
  for (let i = 0; i < AT_ONCE; i++) fetchOne(i);
  const tile = ({ key, messages, got }, i) => {
    const picture = sketch("drawn", key, "", { widest: TILE_PX, over: true, then: () => fetchOne(i + AT_ONCE) });
    return el("li", "", picture, el("p", got ? "fit got" : "fit", name(messages.join(" + ")), got ? "\u00a0✓" : ""));
  };
  return el("ul", "gallery", ...covers.map(tile));
}
