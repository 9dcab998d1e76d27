// Small things to do with a word or a number.

/** @param {string} text */
export function capitalized(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {number} count @param {string} noun */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * The index in a list that is nearest to the one wanted.
 * @param {number} wanted
 * @param {number} length
 */
export function clamped(wanted, length) {
  return Math.max(0, Math.min(wanted || 0, length - 1));
}

/** @param {number} seconds */
export function minutes(seconds) {
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
}
