// The big screen: it chooses what the room sees. bot/engine/pages/screen_protocol.py describes its views.

import { $, el, fitWords, rebuild } from "./dom.js";
import { language } from "./language.js";
import { partyWords } from "./party-words.js";
import { Closing } from "./screen-closing.js";
import { lobbyPage, messagePage, pausePage, restPage, scoresPage, stagePage } from "./screen-pages.js";
import { showRound } from "./screen-round.js";
import { screenWords as words } from "./screen-words.js";
import { showWords } from "./show-words.js";
import { secondsToTell, showProgress, StoryPlayer } from "./story.js";
import { Watching } from "./watching.js";

// A tabletop turn's message stays up this much longer than the story player gives it.
const AFTERGLOW_SECONDS = 2;
const POINTER_MS = 2500;
// The type of a `.filled` box is between these, in units of the page's.
const [SMALLEST, LARGEST] = [0.3, 2];

const watching = new Watching({ show, hear() {} });
const player = new StoryPlayer();
const closing = new Closing();
let told = null; // the view that the story player has
let pointerTimer = 0;

function show() {
  const { view, ending } = watching;
  if (view?.room?.language && view.room.language.replace("_", "-") !== language) return speak(view.room.language);
  if (view?.follow && (!view.room.rematch_waits || closing.seenAll)) return watching.follow();
  if (view?.scene?.phase !== "over") closing.reset();
  const { heading = "", status = "", timed = false, large = false, page, round, story, progress } = ending
    ? { page: messagePage(words.endings[ending], ending === "unreachable" ? "" : words.newLink) }
    : choose(view);
  $("screen").classList.toggle("large-timer", large);
  watching.showBar(heading, status, timed);
  showProgress(progress);
  [$("page").hidden, $("round").hidden, $("show").hidden] = [!page, !round, !story];
  tell(story ? view : null);
  showRound(round ? view : null);
  $("page").classList.toggle("crowned", Boolean(page?.crowned));
  rebuild("page-head", page?.head, (lines) => lines.map((line, i) => el(i ? "p" : "h2", "", line)));
  rebuild("page-body", page?.data && [page.kind, page.data], () => [page.build(page.data)]);
  fill();
}

function choose({ scene, room, follow }) {
  const { phase, show: beat } = scene;
  if (phase === "lobby") return { heading: words.seats(room.players.length, room.seats), page: lobbyPage(room) };
  const { reveal, round } = room;
  const cycle = room.in_waves ? partyWords.wave(scene.wave) : round ? words.round(scene.wave, round.number) : words.turn(scene.wave);
  if (scene.halt) return { heading: cycle, timed: !beat, page: pausePage(scene) };
  // The next sender is drawing by the time that a turn is told, and the bar says so.
  if (reveal && reveal.elapsed + watching.age < secondsToTell(reveal.turn) + AFTERGLOW_SECONDS) {
    const status = round && phase === "drawing" ? words.drawing(round) : "";
    return { heading: words.turn(reveal.turn.number), status, timed: Boolean(round), story: true };
  }
  if (phase === "over") return { ...closing.now(scene, room), status: follow ? words.rematchOpen : "" };
  if (round) return { heading: cycle, timed: true, large: true, round: true };
  if (words.stages[phase]) return { heading: cycle, timed: true, large: true, page: stagePage(phase, room) };
  const status = beat?.held ? showWords.held : "";
  if (beat?.turn) return { heading: `${cycle} · ${showWords.show}`, status, story: true, progress: [beat.place, beat.staged] };
  if (!scene.scores) return { heading: `${cycle} · ${showWords.rest}`, status, page: restPage(room.rest) };
  return { heading: `${cycle} · ${words.scores}`, status, page: scoresPage(scene.scores) };
}

function tell(view) {
  if (view === told) return;
  told = view;
  if (!view) player.clear();
  else if (view.scene.show) player.follow(view.scene.show, watching.age);
  else player.play(view.room.reveal.turn, view.room.reveal.elapsed + watching.age);
}

/** Give each box's content the largest type at which all of it is in sight, since nobody scrolls a projector. */
function fill() {
  for (const box of document.querySelectorAll("section:not([hidden]) > .filled")) {
    const content = box.firstChild;
    const room = [box.clientWidth, box.clientHeight, document.fonts.status].join();
    if (!content || content.dataset.room === room) continue;
    content.dataset.room = room;
    let [fits, spills] = [SMALLEST, LARGEST];
    while (spills - fits > 0.01) {
      const size = (fits + spills) / 2;
      content.style.fontSize = `${size}em`;
      if (content.offsetHeight <= box.clientHeight && content.offsetWidth <= box.clientWidth) fits = size;
      else spills = size;
    }
    content.style.fontSize = `${fits}em`;
    fitWords();
  }
}

function speak(code) {
  watching.view = null;
  history.replaceState(history.state, "", `?lang=${code}`);
  location.reload();
}

/** The pointer and the button go away, so that they are not in the picture. */
function notePointer() {
  const point = (pointing) => {
    $("full-screen").hidden = !pointing || !document.fullscreenEnabled || Boolean(document.fullscreenElement);
    $("screen").classList.toggle("pointing", pointing);
  };
  point(true);
  clearTimeout(pointerTimer);
  pointerTimer = setTimeout(() => point(false), POINTER_MS);
}

function turnPage(by) {
  closing.step(by);
  show();
}

if ($("too-old").hidden) {
  $("show").append(player.element);
  $("full-screen").onclick = () => document.documentElement.requestFullscreen().then(notePointer);
  $("page").onclick = () => turnPage(1);
  addEventListener("pointermove", notePointer);
  // A presenter's clicker sends the page keys.
  addEventListener("keydown", ({ key }) => {
    const by = { ArrowRight: 1, PageDown: 1, " ": 1, ArrowLeft: -1, PageUp: -1 }[key];
    if (by) turnPage(by);
  });
  notePointer();
  watching.start();
}
