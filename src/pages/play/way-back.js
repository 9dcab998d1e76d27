// Keeps the way back to a game while the page is reloaded or asleep.
//
// A browser gives a tab's storage back when a closed tab is reopened, and on a shared machine that
// may be by the next student. So nothing is stored while the page is on show, and a login that was
// put away by a page that then left is taken up only by a prompt reload.

/** @import { Identity } from "./connection.js" */

const KEY = `gridhall ${location.pathname}`;
const LONGEST_RELOAD_MS = 30_000;

/** @typedef {{identity: Identity, leftAt?: number}} Kept */

/**
 * Stores who the player is whenever the page may be about to go.
 * @param {() => Identity | undefined} current
 * @returns {() => void} What to call when that has changed.
 */
export function keepWayBack(current) {
  let hasLeft = false;
  const update = () => {
    const identity = current();
    const isAway = hasLeft || document.hidden;
    write(identity && isAway ? { identity, leftAt: hasLeft ? Date.now() : undefined } : undefined);
  };
  for (const name of ["pagehide", "pageshow"]) {
    addEventListener(name, () => {
      hasLeft = name === "pagehide";
      update();
    });
  }
  document.addEventListener("visibilitychange", update);
  return update;
}

/** Who was playing in this tab, if they may go on. */
export function takeWayBack() {
  const kept = read();
  write(undefined);
  if (!kept?.identity.is_student || kept.leftAt === undefined) return kept?.identity;
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  const isPrompt = performance.timeOrigin - kept.leftAt < LONGEST_RELOAD_MS;
  return arrival?.type === "reload" && isPrompt ? kept.identity : undefined;
}

/** A browser may forbid storage. The game then comes back after all but a reload. */
function storage() {
  try {
    return sessionStorage;
  } catch {
    return undefined;
  }
}

/** @returns {Kept | null} */
function read() {
  return JSON.parse(storage()?.getItem(KEY) ?? "null");
}

/** @param {Kept | undefined} kept */
function write(kept) {
  if (kept) storage()?.setItem(KEY, JSON.stringify(kept));
  else storage()?.removeItem(KEY);
}
