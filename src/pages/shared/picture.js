// A picture of a board, as rules/board/picture.rs describes it, and where its cells lie.

/** @typedef {[row: number, col: number]} CellId */
/** @typedef {[x: number, y: number]} Point In cells, from the board's top left corner. */
/**
 * @typedef {object} Cell
 * @property {CellId} id
 * @property {"hole" | "peg" | "blank" | "given" | "entered"} role
 * @property {string} symbol
 * @property {string} [marks]
 * @property {string} [notes]
 * @property {string} [struck]
 * @property {"last_move" | "sought" | "hint_clue" | "hint_target"} [highlight]
 * @property {number} region
 * @property {string} [badge]
 * @property {boolean} [is_goal]
 */
/** @typedef {{tone: "good" | "bad", path: CellId[], symbol: string | null}} Sketch */
/**
 * @template [C=Cell]
 * @typedef {object} Picture
 * @property {string} title
 * @property {"squares" | "holes" | "triangle"} geometry
 * @property {number} first_label
 * @property {number} rows
 * @property {number} cols
 * @property {boolean} shows_marks
 * @property {C[]} cells
 * @property {CellId[]} path
 * @property {Sketch[]} sketches
 * @property {CellId[]} wrong
 */

/** The wood around a board of holes, in cells. */
export const RIM = 0.22;
/** How far apart a triangle's rows are, so that each hole is as far from all six neighbors. */
const SLANT = Math.sqrt(3) / 2;

/** @param {CellId | null | undefined} a @param {CellId | null | undefined} b */
export const isSameCell = (a, b) => Boolean(a && b && a[0] === b[0] && a[1] === b[1]);

/**
 * The board's width and height, in cells.
 * @param {Picture} picture
 * @returns {Point}
 */
export function extent({ geometry, rows, cols }) {
  if (geometry === "squares") return [cols, rows];
  return [cols + 2 * RIM, (rows - 1) * (geometry === "triangle" ? SLANT : 1) + 1 + 2 * RIM];
}

/**
 * @param {Picture} picture
 * @param {CellId} id
 * @returns {Point}
 */
export function center({ geometry, rows }, [row, col]) {
  const margin = geometry === "squares" ? 0.5 : 0.5 + RIM;
  if (geometry === "triangle") return [margin + col + (rows - 1 - row) / 2, margin + row * SLANT];
  return [margin + col, margin + row];
}

/**
 * A title reads "Pegboard english, no diagonal jumps: 32 pegs left [practice]".
 * @param {Picture} picture
 */
export function titleParts({ title }) {
  const [, name, detail = "", progress = ""] = /^([^,:]*)(?:, ([^:]*))?: ([^[]*)/.exec(title) ?? [
    "",
    title,
  ];
  return { name, detail, progress };
}
