// The time that a practice game has taken, or that an attempt has left, by the server's clock.

import { minutes } from "../shared/basics.js";
import { byId } from "../shared/dom.js";

/** A game that was left for longer than this is no race. */
const LONGEST_SECONDS = 3600;

/** How far the server's clock is ahead of this machine's. */
let ahead = 0;
/** @type {{since?: string, until?: string | null}} */
let shown = {};

/** @param {string} now The server's time. */
export function setClock(now) {
  ahead = Date.parse(now) - Date.now();
}

/** How long it is until a time, which is negative once that has passed. @param {string} time */
export function secondsUntil(time) {
  return (Date.parse(time) - Date.now() - ahead) / 1000;
}

/** @param {typeof shown} times With neither, no time is shown. */
export function showTime(times) {
  const { since, until } = (shown = times);
  const taken = since ? Math.max(0, -secondsUntil(since)) : Infinity;
  const left = until && secondsUntil(until);
  const countdown = left && (left > 0 ? `${minutes(left)} left` : "Time is up");
  byId("clock").textContent = countdown || (taken < LONGEST_SECONDS ? minutes(taken) : "");
}

setInterval(() => showTime(shown), 1000);
