// A record as a picture for each event, as records/replay/slideshow.rs describes it.

/** @import { Cell, Picture } from "./picture.js" */

/**
 * @typedef {object} Slide
 * @property {number} picture
 * @property {number | null} lesson
 * @property {string} words
 * @property {number} pause_ms
 * @property {string} time
 * @property {string} caption
 * @property {number | null} number
 * @property {string | null} verdict
 * @property {boolean} is_help
 */
/** @typedef {{heading: string, findings: string[], is_played: boolean, slides: Slide[]}} Game */

/** @typedef {{cells: Cell[], pictures: Picture<number>[], games: Game[]}} Slideshow */

/**
 * @param {Slideshow} slideshow
 * @param {number} index
 * @returns {Picture}
 */
export function pictureAt({ cells, pictures }, index) {
  return { ...pictures[index], cells: pictures[index].cells.map((cell) => cells[cell]) };
}
