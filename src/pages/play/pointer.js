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
 * @property {(cell: Cell) => boolean} canLift
 * @property {(cell: Cell) => void} onTap
 * @property {(from: CellId) => void} onLift
 * @property {(from: CellId, to: CellId | undefined) => Promise<unknown>} onDrop The piece stays in
 *   the air until that settles.
 */

/** @param {Board} board @param {Listener} listener */
export function followPointer(board, listener) {
  /** @type {{cell: Cell, x: number, y: number, isDrag: boolean} | undefined} */
  let press;
  let liftedAt = -Infinity;

  board.grid.addEventListener("pointerdown", ({ target, clientX, clientY, isPrimary, button }) => {
    const cell = board.cellOf(target);
    if (cell && isPrimary && button === 0) press = { cell, x: clientX, y: clientY, isDrag: false };
  });

  addEventListener("pointermove", ({ clientX, clientY, isPrimary }) => {
    if (!press || !isPrimary) return;
    const [dx, dy] = [clientX - press.x, clientY - press.y];
    if (!press.isDrag && Math.hypot(dx, dy) >= DRAG_START && listener.canLift(press.cell)) {
      press.isDrag = true;
      listener.onLift(press.cell.id);
    }
    if (press.isDrag) board.hold({ id: press.cell.id, offset: [dx, dy] });
  });

  // A browser makes no click of a tap that comes straight after a drag, so taps are taken from here.
  addEventListener("pointerup", async ({ clientX, clientY, isPrimary, timeStamp }) => {
    if (!press || !isPrimary) return;
    const { cell, isDrag } = press;
    press = undefined;
    liftedAt = timeStamp;
    if (!isDrag) return listener.onTap(board.cell(cell.id) ?? cell);
    const to = board.cellOf(document.elementFromPoint(clientX, clientY))?.id;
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
    if (cell && timeStamp - liftedAt > ECHO_MS) listener.onTap(cell);
  });
}
