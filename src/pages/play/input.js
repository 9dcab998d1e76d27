// Keeps the cursor, and takes the pointer and the keys to the hand that suits the board. A hand makes
// gestures of them, and the server says what a gesture comes to.

import { byId, update } from "../shared/dom.js";
import { center, isSameCell } from "../shared/picture.js";
import { Pieces } from "./pieces.js";
import { followPointer } from "./pointer.js";
import { Writing } from "./writing.js";

/** @import { Board, Flag } from "../shared/board.js" */
/** @import { Cell, CellId, Picture } from "../shared/picture.js" */
/** @import { Controls, Gesture } from "./connection.js" */

/**
 * @typedef {object} Listener
 * @property {(gesture: Gesture) => Promise<unknown>} onGesture It settles once that is answered.
 * @property {(words: string) => void} onRemark Something for a screen reader to say.
 * @property {() => void} onTask What the player is to do next has changed.
 */
/**
 * @typedef {object} Hand
 * @property {Controls} controls
 * @property {string} task
 * @property {(cell: Cell) => "lift" | "sweep" | undefined} canDrag
 * @property {(cell: Cell, isAdding: boolean) => void} tap
 * @property {(id: CellId) => void} beginDrag
 * @property {(id: CellId, isAdding: boolean) => void} reach The cursor has come to a cell.
 * @property {() => void} cancel
 * @property {() => Partial<Record<Flag, CellId[]>>} flags
 */

/** @type {Record<string, [rows: number, cols: number] | undefined>} */
const STEPS = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-Infinity, 0],
  PageDown: [Infinity, 0],
  Home: [0, -Infinity],
  End: [0, Infinity],
};

/** @type {Controls} */
export const NO_CONTROLS = { rules: "", task: "", taps: [], drags: [], symbols: [], clusters: [] };

export class Input {
  /** @type {Hand} */
  hand;
  /** @type {CellId | undefined} Where the keyboard is. */
  #cursor;
  #board;
  #listener;

  /** @param {Board} board @param {Listener} listener */
  constructor(board, listener) {
    this.#board = board;
    this.#listener = listener;
    this.hand = new Pieces(board, NO_CONTROLS, listener);
    followPointer(board, {
      canDrag: (cell) => this.hand.canDrag(cell),
      onTap: (cell, isAdding) => this.#at(cell.id, () => this.hand.tap(cell, isAdding)),
      onDrag: (id) => this.#at(id, () => this.hand.beginDrag(id)),
      onSweep: (id) => this.#at(id, () => this.hand.reach(id, true)),
      onDrop: async (from, to) => {
        this.#at(to ?? from, () => this.hand.cancel());
        if (to) await listener.onGesture({ drag: { from, to } });
      },
    });
    board.grid.addEventListener(
      "keydown",
      (event) => this.#onBoardKey(event) && event.preventDefault(),
    );
    // A browser may ring a cell that a script has given the keyboard to, even after a tap.
    addEventListener("pointerdown", () => board.grid.classList.add("pointed"));
    addEventListener("keydown", () => board.grid.classList.remove("pointed"));
  }

  /** The hand, if it is one that writes. */
  get writing() {
    return this.hand instanceof Writing ? this.hand : undefined;
  }

  /** @param {Controls} controls @param {boolean} isAnotherGame */
  setControls(controls, isAnotherGame) {
    const writes = controls.symbols.length > 0;
    if (isAnotherGame || writes !== Boolean(this.writing)) {
      this.hand = new (writes ? Writing : Pieces)(this.#board, controls, this.#listener);
    }
    if (isAnotherGame) this.#cursor = undefined;
    this.hand.controls = controls;
    byId("pad").hidden = byId("marks").hidden = !writes;
    byId("stage").classList.toggle("writable", writes);
    byId("stage").classList.toggle("draggable", controls.drags.length > 0);
  }

  /** Shows the cursor, the selection and all that follows from it. */
  refresh() {
    const cells = this.#board.picture?.cells ?? [];
    this.#cursor = this.#board.cell(this.#cursor)?.id ?? cells[0]?.id;
    for (const { id } of cells) {
      const element = this.#board.elementOf(id);
      if (element) update(element, "tabindex", isSameCell(id, this.#cursor) ? "0" : "-1");
    }
    this.#board.flag({
      selected: [],
      landing: [],
      movable: [],
      peer: [],
      same: [],
      ...this.hand.flags(),
    });
  }

  /** Puts the keyboard on the board. */
  focus() {
    this.#board.elementOf(this.#cursor)?.focus({ preventScroll: true });
  }

  /**
   * Takes a key that writes, wherever on the table the keyboard is.
   * @param {KeyboardEvent} event
   */
  onKey(event) {
    const isTaken = this.writing?.onKey(event);
    if (isTaken) this.refresh();
    return isTaken;
  }

  /** Moves the cursor to a cell, and does something there. @param {CellId} id @param {() => void} action */
  #at(id, action) {
    this.#cursor = id;
    action();
    this.refresh();
    this.focus();
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {boolean} Whether the key was for the board.
   */
  #onBoardKey({ key, target, shiftKey, altKey, metaKey }) {
    const [cell, picture, step] = [this.#board.cellOf(target), this.#board.picture, STEPS[key]];
    if (!cell || !picture || altKey || metaKey) return false;
    if (step) {
      const next = neighbor(picture, cell.id, step);
      if (shiftKey) this.hand.reach(cell.id, true);
      this.#at(next, () => this.hand.reach(next, shiftKey));
    } else if (key === "Escape") {
      this.#at(cell.id, () => this.hand.cancel());
    } else if (key === "Enter" || key === " ") {
      this.#at(cell.id, () => this.hand.tap(cell, false));
    } else {
      return false;
    }
    return true;
  }
}

/**
 * The next cell in a direction, or the last if the step is endless.
 * @param {Picture} picture
 * @param {CellId} from
 * @param {[rows: number, cols: number]} step
 */
function neighbor(picture, from, [down, across]) {
  const [fromX] = center(picture, from);
  /** @param {CellId} id */
  const isAhead = ([row, col]) =>
    down ? (row - from[0]) * down > 0 : row === from[0] && (col - from[1]) * across > 0;
  const way = Number.isFinite(down + across) ? 1 : -1;
  /** @param {CellId} id */
  const distance = (id) => Math.abs(down ? id[0] - from[0] : id[1] - from[1]) * way;
  // On a triangle two are as near, and the one in the same column comes first.
  /** @param {CellId} id */
  const drift = (id) => Math.abs(center(picture, id)[0] - fromX) + (id[1] === from[1] ? 0 : 0.1);
  const ahead = picture.cells.map((cell) => cell.id).filter(isAhead);
  return ahead.sort((a, b) => distance(a) - distance(b) || drift(a) - drift(b))[0] ?? from;
}
