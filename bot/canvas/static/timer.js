// The bot's timer, counted down from its last view.

import { $, write } from "./dom.js";
import { words } from "./words.js";

const WARNING_SECONDS = 10;

let timer = null;

export function setTimer(seen) {
  timer = seen && { ...seen, at: performance.now() };
}

/** Null if there is no timer. */
export function secondsLeft() {
  return timer && Math.max(0, timer.seconds_left - (timer.running ? (performance.now() - timer.at) / 1000 : 0));
}

/** How many seconds there are until the timer ends. One that stands still never does. */
export const secondsToGo = () => (timer?.running ? secondsLeft() : Infinity);

export const nearlyUp = () => secondsToGo() <= WARNING_SECONDS;

export function showTimer(id, urgent = nearlyUp()) {
  const time = timer ? clockFace(Math.ceil(secondsLeft())) : words.practice;
  write(id, time);
  $(id).dataset.state = !timer ? "none" : urgent ? "urgent" : timer.running ? "running" : "still";
  document.title = words.timeLeft(time);
}

function clockFace(seconds) {
  const minutes = Math.floor(seconds / 60);
  const padded = (number) => String(number % 60).padStart(2, "0");
  if (minutes < 60) return `${minutes}:${padded(seconds)}`;
  return words.hoursAndMinutes(Math.floor(minutes / 60), padded(minutes));
}
