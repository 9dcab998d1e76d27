// Picking up a piece and putting it down, on a board whose pieces move.

import { isSameCell } from "../shared/picture.js";

/** @import { Board } from "../shared/board.js" */
/** @import { Cell, CellId } from "../shared/picture.js" */
/** @import { Controls } from "./connection.js" */
/** @import { Hand, Listener } from "./input.js" */

/** @implements {Hand} */
export class Pieces {
  /** @type {CellId | undefined} */
  #lifted;
  #board;
  #listener;

  /** @param {Board} board @param {Controls} controls @param {Listener} listener */
  constructor(board, controls, listener) {
    this.#board = board;
    this.controls = controls;
    this.#listener = listener;
  }

  get task() {
    return this.controls.task;
  }

  /** @param {Cell} cell */
  canDrag(cell) {
    return this.#canLift(cell) ? "lift" : undefined;
  }

  /** @param {Cell} cell */
  tap(cell) {
    const from = this.#held();
    this.#lifted = undefined;
    if (this.controls.taps.some((id) => isSameCell(id, cell.id))) {
      this.#listener.onGesture({ tap: cell.id });
    } else if (isSameCell(from, cell.id)) {
      this.#listener.onRemark("Put down.");
    } else if (this.#canLift(cell)) {
      this.#lifted = cell.id;
      const landings = this.#landings().map((id) => this.#board.name(id));
      const where = `Picked up. It can land at ${landings.join("; or ")}.`;
      this.#listener.onRemark(landings.length > 0 ? where : "It has nowhere to land.");
    } else if (from) {
      this.#listener.onGesture({ drag: { from, to: cell.id } });
    }
  }

  /** @param {CellId} id */
  beginDrag(id) {
    this.#lifted = id;
  }

  /** The cursor moves by itself, and takes no piece along. */
  reach() {}

  cancel() {
    this.#lifted = undefined;
  }

  flags() {
    const held = this.#held();
    const movable = [...this.controls.taps, ...this.controls.drags.map(([from]) => from)];
    return { selected: held ? [held] : [], landing: this.#landings(), movable };
  }

  /** @param {Cell | undefined} cell */
  #canLift(cell) {
    return this.controls.drags.length > 0 && cell?.role === "peg";
  }

  /** An undo or a hint may have moved the piece since it was picked up. */
  #held() {
    return this.#canLift(this.#board.cell(this.#lifted)) ? this.#lifted : undefined;
  }

  #landings() {
    return this.controls.drags
      .filter(([from]) => isSameCell(from, this.#lifted))
      .map(([, to]) => to);
  }
}
