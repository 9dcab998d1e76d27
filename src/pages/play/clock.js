// The time that a practice game has taken, by the server's clock.

import { byId } from "../shared/dom.js";

/** A game that was left for longer than this is no race. */
const LONGEST_SECONDS = 3600;

/** How far the server's clock is ahead of this machine's. */
let ahead = 0;
/** @type {string | undefined} */
let started;

/** @param {number} seconds */
export function minutes(seconds) {
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
}

/** @param {string} now The server's time. */
export function setClock(now) {
  ahead = Date.parse(now) - Date.now();
}

/** How long it is until a time, which is negative once that has passed. @param {string} time */
export function secondsUntil(time) {
  return (Date.parse(time) - Date.now() - ahead) / 1000;
}

/** @param {string | undefined} dealt Without it, no time is shown. */
export function showTimeSince(dealt) {
  started = dealt;
  const seconds = dealt ? Math.max(0, -secondsUntil(dealt)) : Infinity;
  byId("clock").textContent = seconds < LONGEST_SECONDS ? minutes(seconds) : "";
}

setInterval(() => showTimeSince(started), 1000);
