// Tells a tap on a board from a drag, with a mouse, a finger or a screen reader.

import { isSameCell } from "../shared/picture.js";

/** @import { Board } from "../shared/board.js" */
/** @import { Cell, CellId } from "../shared/picture.js" */

/** How far a pointer moves, in pixels, before a press is a drag. */
const DRAG_START = 8;
/** A click this soon after a pointer is lifted comes from that pointer. */
const ECHO_MS = 500;

/**
 * @typedef {object} Listener
 * @property {(cell: Cell) => "lift" | "sweep" | undefined} canDrag Whether a drag from there would
 *   carry its piece, or pass over cells.
 * @property {(cell: Cell, isAdding: boolean) => void} onTap
 * @property {(from: CellId) => void} onDrag
 * @property {(over: CellId) => void} onSweep
 * @property {(from: CellId, to: CellId | undefined) => Promise<unknown>} onDrop The piece stays in
 *   the air until that settles.
 */

/** @param {Board} board @param {Listener} listener */
export function followPointer(board, listener) {
  /** @type {{cell: Cell, x: number, y: number, drag?: "lift" | "sweep"} | undefined} */
  let press;
  let liftedAt = -Infinity;
  /** @param {PointerEvent} event */
  const cellUnder = ({ clientX, clientY }) =>
    board.cellOf(document.elementFromPoint(clientX, clientY));

  board.grid.addEventListener("pointerdown", ({ target, clientX, clientY, isPrimary, button }) => {
    const cell = board.cellOf(target);
    if (cell && isPrimary && button === 0) press = { cell, x: clientX, y: clientY };
  });

  addEventListener("pointermove", (event) => {
    if (!press || !event.isPrimary) return;
    const { id } = press.cell;
    const [dx, dy] = [event.clientX - press.x, event.clientY - press.y];
    if (!press.drag && Math.hypot(dx, dy) >= DRAG_START) {
      press.drag = listener.canDrag(press.cell);
      if (press.drag) listener.onDrag(id);
    }
    if (press.drag === "lift") board.hold({ id, offset: [dx, dy] });
    const over = press.drag === "sweep" && cellUnder(event);
    if (over) listener.onSweep(over.id);
  });

  // Chromium takes a quick drag for a fling, and then ignores the next tap, wherever that is.
  board.grid.addEventListener(
    "touchmove",
    (event) => press?.drag && event.cancelable && event.preventDefault(),
    { passive: false },
  );

  addEventListener("pointerup", async (event) => {
    if (!press || !event.isPrimary) return;
    const { cell, drag } = press;
    press = undefined;
    liftedAt = event.timeStamp;
    const isAdding = event.shiftKey || event.ctrlKey || event.metaKey;
    if (!drag) listener.onTap(board.cell(cell.id) ?? cell, isAdding);
    if (drag !== "lift") return;
    const to = cellUnder(event)?.id;
    // A piece that is let go where it was stays chosen, as after a tap.
    if (!isSameCell(to, cell.id)) await listener.onDrop(cell.id, to);
    if (!press) board.hold(undefined);
  });

  addEventListener("pointercancel", () => {
    press = undefined;
    board.hold(undefined);
  });

  board.grid.addEventListener("click", ({ target, timeStamp }) => {
    const cell = board.cellOf(target);
    if (cell && timeStamp - liftedAt > ECHO_MS) listener.onTap(cell, false);
  });
}
