// A few short sounds, made here from sine waves, and the buttons that mute them.

import { recallChoice, rememberChoice } from "./memory.js";

// Each note is its pitch in hertz, when it begins, and for how many seconds it rings.
const TUNES = {
  turn: [[523, 0, 0.25], [784, 0.13, 0.45]],
  tick: [[988, 0, 0.07]],
  found: [[523, 0, 0.2], [659, 0.08, 0.2], [784, 0.16, 0.2], [1047, 0.24, 0.55]],
};
const LOUDNESS = 0.12;

const buttons = document.querySelectorAll(".mute");
let muted = recallChoice("muted") === true;
let audio = null;

/** It is silent until the page has been touched, as browsers demand. A sound is never made up for later. */
export function play(tune) {
  if (muted || audio?.state !== "running") return;
  for (const [frequency, after, seconds] of TUNES[tune]) {
    const begins = audio.currentTime + after;
    const [note, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio, { gain: 0 })];
    volume.gain.setValueAtTime(0, begins);
    volume.gain.linearRampToValueAtTime(LOUDNESS, begins + 0.01);
    volume.gain.exponentialRampToValueAtTime(0.001, begins + seconds);
    note.connect(volume).connect(audio.destination);
    note.start(begins);
    note.stop(begins + seconds);
  }
}

/** A phone suspends the sound whenever the page is left, so each touch wakes it. */
function wake() {
  if (muted || audio?.state === "running" || navigator.userActivation?.isActive === false) return;
  audio ??= new AudioContext();
  audio.resume().catch(() => {}); // The device has no speaker.
}

function showMuted() {
  for (const button of buttons) button.setAttribute("aria-pressed", muted);
}

for (const type of ["pointerup", "keydown"]) addEventListener(type, wake, { capture: true, passive: true });
for (const button of buttons) {
  button.onclick = () => {
    muted = !muted;
    rememberChoice("muted", muted);
    showMuted();
    wake();
  };
}
showMuted();
