// Turns a pointer, keys and the pad into gestures. It keeps the cursor and the selection, and the
// server says what a gesture comes to.

import { center, isSameCell } from "../shared/picture.js";
import { button, byId, setChildren } from "../shared/dom.js";
import { followPointer } from "./pointer.js";

/** @import { Board } from "../shared/board.js" */
/** @import { Cell, CellId } from "../shared/picture.js" */
/** @import { Controls, Gesture, Pen } from "./connection.js" */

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

/**
 * @typedef {object} Listener
 * @property {(gesture: Gesture) => Promise<unknown>} onGesture It settles once that is answered.
 * @property {(words: string) => void} onRemark Something for a screen reader to say.
 * @property {() => void} onPen
 */

export class Input {
  /** @type {Pen} */
  pen = "fill";
  #controls = NO_CONTROLS;
  /** @type {CellId | undefined} Where the keyboard is. */
  #cursor;
  /** @type {CellId | undefined} The piece that is picked up, or the square to write in. */
  #selected;
  /** @type {string | undefined} A symbol that was chosen before its squares. */
  #armed;
  #board;
  #listener;

  /** @param {Board} board @param {Listener} listener */
  constructor(board, listener) {
    this.#board = board;
    this.#listener = listener;
    followPointer(board, {
      canLift: (cell) => this.#canLift(cell),
      onTap: (cell) => this.#onTap(cell),
      onLift: (from) => this.#select(from),
      onDrop: async (from, to) => {
        this.#select(undefined);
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
    byId("clear").onclick = () => this.#clear();
    for (const pen of byId("pens").querySelectorAll("button[data-pen]")) {
      pen.addEventListener("click", () =>
        this.#choosePen(/** @type {Pen} */ (pen.getAttribute("data-pen"))),
      );
    }
  }

  /**
   * Takes up a board that has just been drawn.
   * @param {Controls} controls
   * @param {boolean} isAnotherGame
   */
  update(controls, isAnotherGame) {
    if (`${controls.symbols}` !== `${this.#controls.symbols}`) this.#buildPad(controls.symbols);
    this.#controls = controls;
    const stage = this.#board.element.parentElement;
    stage?.classList.toggle("writable", this.#isWritable);
    stage?.classList.toggle("draggable", controls.drags.length > 0);
    if (isAnotherGame) this.#cursor = this.#armed = undefined;
    if (isAnotherGame || !(this.#isWritable || this.#canLift(this.#board.cell(this.#selected)))) {
      this.#selected = undefined;
    }
    this.#refresh();
  }

  /** Goes back to writing digits. */
  putPenDown() {
    this.#showPen("fill");
  }

  /** Puts the keyboard on the board. */
  focus() {
    this.#board.elementOf(this.#cursor)?.focus({ preventScroll: true });
  }

  /**
   * Takes a key that writes, wherever on the table the keyboard is.
   * @param {KeyboardEvent} event
   * @returns {boolean} Whether it was one.
   */
  onKey({ key, code, shiftKey, repeat }) {
    if (!this.#isWritable) return false;
    const { symbols } = this.#controls;
    const typed = symbols.find((symbol) => symbol === key.toUpperCase());
    const shifted = shiftKey ? symbols.find((symbol) => code === `Digit${symbol}`) : undefined;
    // On some keyboards a digit needs Shift, and then that makes no note.
    const isNote = typed ? shiftKey && /[a-z]/i.test(key) : true;
    const symbol = typed ?? shifted;
    if (symbol) {
      if (!repeat) this.#write(symbol, isNote ? "note" : this.pen);
    } else if (["Backspace", "Delete", "0"].includes(key)) {
      this.#clear();
    } else if (key.toLowerCase() === "n") {
      this.#choosePen(this.pen === "note" ? "fill" : "note");
    } else {
      return false;
    }
    return true;
  }

  get #isWritable() {
    return this.#controls.symbols.length > 0;
  }

  /** @param {Cell | undefined} cell */
  #canLift(cell) {
    return this.#controls.drags.length > 0 && cell?.role === "peg";
  }

  /** @param {Cell} cell */
  #onTap(cell) {
    const { id } = cell;
    const from = this.#selected;
    this.#cursor = id;
    if (this.#controls.taps.some((tap) => isSameCell(tap, id))) {
      this.#listener.onGesture({ tap: id });
    } else if (this.#armed) {
      if (cell.role !== "given")
        this.#listener.onGesture({ write: { cell: id, symbol: this.#armed, pen: this.pen } });
    } else if (this.#isWritable) {
      this.#selected =
        isSameCell(from, id) && matchMedia("(pointer: coarse)").matches ? undefined : id;
    } else if (this.#canLift(cell)) {
      this.#selected = isSameCell(from, id) ? undefined : id;
      this.#listener.onRemark(this.#selected ? this.#describeLandings() : "Put down.");
    } else if (from) {
      this.#selected = undefined;
      this.#listener.onGesture({ drag: { from, to: id } });
    }
    this.#refresh();
    this.focus();
  }

  /** @param {CellId | undefined} id */
  #select(id) {
    this.#selected = id;
    this.#cursor = id ?? this.#cursor;
    this.#refresh();
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {boolean} Whether the key was for the board.
   */
  #onBoardKey({ key, target, altKey, metaKey }) {
    const cell = this.#board.cellOf(target);
    const step = STEPS[key];
    if (!cell || altKey || metaKey) return false;
    if (step) {
      this.#cursor = this.#neighbor(cell.id, step);
      if (this.#isWritable && !this.#armed) this.#selected = this.#cursor;
    } else if (key === "Escape") {
      this.#selected = this.#armed = undefined;
    } else if (key === "Enter" || key === " ") {
      this.#onTap(cell);
    } else {
      return false;
    }
    this.#refresh();
    this.focus();
    return true;
  }

  /**
   * The next cell in a direction, or the last if the step is endless.
   * @param {CellId} from
   * @param {[rows: number, cols: number]} step
   */
  #neighbor(from, [down, across]) {
    const picture = this.#board.picture;
    if (!picture) return from;
    const [fromX] = center(picture, from);
    const ahead = picture.cells
      .map((cell) => cell.id)
      .filter(([row, col]) => {
        return down ? (row - from[0]) * down > 0 : row === from[0] && (col - from[1]) * across > 0;
      });
    const way = Number.isFinite(down + across) ? 1 : -1;
    /** @param {CellId} id */
    const distance = (id) => Math.abs(down ? id[0] - from[0] : id[1] - from[1]) * way;
    /** @param {CellId} id */
    const drift = (id) => Math.abs(center(picture, id)[0] - fromX) + (id[1] === from[1] ? 0 : 0.1);
    return ahead.sort((a, b) => distance(a) - distance(b) || drift(a) - drift(b))[0] ?? from;
  }

  /** @param {string} symbol @param {Pen} pen */
  #write(symbol, pen) {
    const focused = this.#board.cellOf(document.activeElement);
    const cell = this.#selected ?? (focused?.role === "given" ? undefined : focused?.id);
    if (cell) this.#listener.onGesture({ write: { cell, symbol, pen } });
    else this.#arm(symbol);
  }

  /** @param {string} symbol */
  #onPad(symbol) {
    const cell = this.#board.cell(this.#selected);
    if (cell && cell.role !== "given")
      this.#listener.onGesture({ write: { cell: cell.id, symbol, pen: this.pen } });
    else this.#arm(symbol);
  }

  /** @param {string} symbol */
  #arm(symbol) {
    this.#armed = this.#armed === symbol ? undefined : symbol;
    this.#selected = undefined;
    this.#listener.onRemark(
      this.#armed ? `Now choose the squares for ${symbol}.` : "Choose a square.",
    );
    this.#refresh();
  }

  #clear() {
    const cell = this.#selected ?? this.#cursor;
    if (cell) this.#listener.onGesture({ clear: cell });
  }

  /** @param {Pen} pen */
  #choosePen(pen) {
    this.#showPen(pen);
    this.#listener.onRemark(byId("pens").querySelector("[aria-pressed=true]")?.textContent ?? "");
    this.#listener.onPen();
  }

  /** @param {Pen} pen */
  #showPen(pen) {
    this.pen = byId("pad").dataset.pen = pen;
    for (const each of byId("pens").querySelectorAll("button[data-pen]")) {
      each.setAttribute("aria-pressed", String(each.getAttribute("data-pen") === pen));
    }
  }

  /** @param {string[]} symbols */
  #buildPad(symbols) {
    const pad = byId("symbols");
    setChildren(pad, ...symbols.map((symbol) => button(symbol, () => this.#onPad(symbol))));
    pad.style.setProperty(
      "--in-a-row",
      String(symbols.length > 10 ? symbols.length / 2 : symbols.length),
    );
    pad.style.setProperty(
      "--in-a-block",
      String(symbols.length > 10 ? symbols.length / 2 : Math.ceil(Math.sqrt(symbols.length))),
    );

    byId("pad").hidden = byId("marks").hidden = symbols.length === 0;
  }

  #landings() {
    return this.#controls.drags
      .filter(([from]) => isSameCell(from, this.#selected))
      .map(([, to]) => to);
  }

  #describeLandings() {
    const landings = this.#landings().map((id) => this.#board.name(id));
    return landings.length > 0
      ? `Picked up. It can land at ${landings.join("; or ")}.`
      : "It has nowhere to land.";
  }

  /** Shows the cursor, the selection and all that follows from it. */
  #refresh() {
    const { taps, drags, clusters } = this.#controls;
    const cells = this.#board.picture?.cells ?? [];
    const selected = this.#board.cell(this.#selected);
    /** @param {Cell | undefined} cell */
    const symbolIn = (cell) =>
      cell?.role === "given" || cell?.role === "entered" ? cell.symbol : undefined;
    const symbol = this.#armed ?? symbolIn(selected);
    this.#cursor = this.#board.cell(this.#cursor)?.id ?? cells[0]?.id;
    for (const { id } of cells) {
      this.#board
        .elementOf(id)
        ?.setAttribute("tabindex", isSameCell(id, this.#cursor) ? "0" : "-1");
    }
    this.#board.flag({
      selected: selected ? [selected.id] : [],
      landing: this.#landings(),
      movable: [...taps, ...drags.map(([from]) => from)],
      peer: clusters.filter((cluster) => cluster.some((id) => isSameCell(id, selected?.id))).flat(),
      same: cells
        .filter((cell) => symbol && symbolIn(cell) === symbol && cell !== selected)
        .map((cell) => cell.id),
    });
    for (const key of byId("symbols").children) {
      key.setAttribute("aria-pressed", String(key.textContent === this.#armed));
    }
  }
}
