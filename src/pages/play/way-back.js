// Keeps the way back to a game while the page is reloaded or asleep.
//
// A browser gives a tab's storage back when a closed tab is reopened, and on a shared machine that
// may be by the next student. So a computer stores a login only as the page leaves, when the server is
// told to let it lapse, and takes it up only after a reload.

/** @import { Identity } from "./connection.js" */

const KEY = `gridhall ${location.pathname}`;
/** A browser blurs its clocks by up to this much. */
const BLUR_MS = 100;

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
    const isKept =
      identity && (hasLeft || (document.hidden && (!identity.is_student || isPhone())));
    write(isKept ? { identity, leftAt: hasLeft ? Date.now() : undefined } : undefined);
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
  return kept && (!kept.identity.is_student || isSameVisit(kept)) ? kept.identity : undefined;
}

/** @param {Kept} kept */
function isSameVisit({ leftAt }) {
  if (leftAt === undefined) return isPhone();
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  // A reload begins before the old page leaves, and a reopened tab only after.
  return arrival?.type === "reload" && Date.now() - performance.now() < leftAt + BLUR_MS;
}

/** A phone ends a sleeping page without a word, so it must store a login whenever it is hidden. */
function isPhone() {
  return matchMedia("(pointer: coarse)").matches;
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
