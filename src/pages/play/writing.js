// Choosing squares and writing in them, by keys or by the pad.

import { button, byId, setChildren } from "../shared/dom.js";
import { isSameCell } from "../shared/picture.js";

/** @import { Board } from "../shared/board.js" */
/** @import { Cell, CellId } from "../shared/picture.js" */
/** @import { Controls, Pen } from "./connection.js" */
/** @import { Hand, Listener } from "./input.js" */

const PEN_TASKS = {
  note: "Choose a square, or drag over several, and then the digits to note.",
  rule_out: "Choose a square, and then a digit that it cannot be. Hints build on that.",
};

/** @type {Record<string, Pen | undefined>} */
const PEN_KEYS = { n: "note", r: "rule_out" };

/** @implements {Hand} */
export class Writing {
  /** @type {Pen} */
  pen = "fill";
  /** @type {CellId[]} */
  #selected = [];
  /** @type {string | undefined} A symbol that was chosen before its squares. */
  #armed;
  #board;
  #listener;

  /** @param {Board} board @param {Controls} controls @param {Listener} listener */
  constructor(board, controls, listener) {
    this.#board = board;
    this.controls = controls;
    this.#listener = listener;
    const { symbols } = controls;
    const pad = byId("symbols");
    const isLong = symbols.length > 10;
    setChildren(
      pad,
      ...symbols.map((symbol) => button(symbol, () => this.#choose(symbol, this.pen))),
    );
    pad.style.setProperty("--in-a-row", `${symbols.length / (isLong ? 2 : 1)}`);
    pad.style.setProperty(
      "--in-a-block",
      `${isLong ? symbols.length / 2 : Math.ceil(Math.sqrt(symbols.length))}`,
    );
    byId("clear").onclick = () => this.#clear();
    for (const each of penButtons())
      each.onclick = () => this.#takePen(/** @type {Pen} */ (each.dataset.pen));
    this.#showPad();
  }

  get task() {
    if (this.#armed)
      return `Choose each square for ${this.#armed}. Choose ${this.#armed} again to stop.`;
    return this.pen === "fill" ? this.controls.task : PEN_TASKS[this.pen];
  }

  canDrag() {
    return this.#armed ? undefined : "sweep";
  }

  /** @param {Cell} cell @param {boolean} isAdding */
  tap({ id, role }, isAdding) {
    const symbol = this.#armed;
    // A finger has no Escape key.
    const isLettingGo = `${this.#selected}` === `${id}` && matchMedia("(pointer: coarse)").matches;
    if (symbol && role !== "given")
      this.#listener.onGesture({ write: { cell: id, symbol, pen: this.pen } });
    else if (isLettingGo) this.#selected = [];
    else this.reach(id, isAdding);
  }

  /** @param {CellId} id */
  beginDrag(id) {
    this.reach(id, false);
  }

  /** @param {CellId} id @param {boolean} isAdding */
  reach(id, isAdding) {
    const others = isAdding ? this.#selected.filter((other) => !isSameCell(other, id)) : [];
    if (!this.#armed) this.#selected = [...others, id];
  }

  cancel() {
    this.#selected = [];
    if (this.#armed) this.#arm(undefined);
  }

  flags() {
    const [only] = this.#selected.length === 1 ? this.#cells() : [];
    const symbol = this.#armed ?? written(only);
    const same = this.#board.picture?.cells.filter(
      (cell) => symbol && written(cell) === symbol && cell !== only,
    );
    return {
      selected: this.#selected,
      peer: this.controls.clusters
        .filter((cluster) => cluster.some((id) => isSameCell(id, only?.id)))
        .flat(),
      same: same?.map((cell) => cell.id) ?? [],
    };
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {boolean} Whether it was a key that writes.
   */
  onKey({ key, code, shiftKey, repeat, target }) {
    const { symbols } = this.controls;
    const typed = symbols.find((symbol) => symbol === key.toUpperCase());
    const symbol = typed ?? symbols.find((symbol) => shiftKey && code === `Digit${symbol}`);
    // On some keyboards a digit needs Shift, and then that makes no note.
    const isNote = typed ? shiftKey && /[a-z]/i.test(key) : true;
    const pen = PEN_KEYS[key.toLowerCase()];
    const isErasing = ["Backspace", "Delete", "0"].includes(key);
    const focused = this.#board.cellOf(target);
    if ((symbol || isErasing) && focused && this.#selected.length === 0)
      this.reach(focused.id, false);

    if (symbol && !repeat) this.#choose(symbol, isNote ? "note" : this.pen);
    if (isErasing) this.#clear();
    if (pen) this.#takePen(this.pen === pen ? "fill" : pen);
    return Boolean(symbol || pen || isErasing);
  }

  /** The selected cells. */
  #cells() {
    return this.#selected.flatMap((id) => this.#board.cell(id) ?? []);
  }

  /** @param {string} symbol @param {Pen} pen */
  #choose(symbol, pen) {
    const cells = this.#cells().filter((cell) => cell.role !== "given");
    if (cells.length === 0) return this.#arm(this.#armed === symbol ? undefined : symbol);
    if (this.#selected.length === 1) return this.#write(cells, symbol, pen);
    // Several squares take small symbols: each that lacks this one, or else all lose it.
    const [small, list] =
      pen === "rule_out"
        ? /** @type {const} */ ([pen, "struck"])
        : /** @type {const} */ (["note", "notes"]);
    const having = cells.filter((cell) => cell[list]?.includes(symbol));
    const lacking = cells.filter((cell) => cell.marks?.includes(symbol) && !having.includes(cell));
    this.#write(lacking.length > 0 ? lacking : having, symbol, small);
  }

  /** @param {Cell[]} cells @param {string} symbol @param {Pen} pen */
  #write(cells, symbol, pen) {
    for (const { id } of cells) this.#listener.onGesture({ write: { cell: id, symbol, pen } });
  }

  #clear() {
    const cells = this.#cells();
    for (const { id, role } of cells) {
      if (role !== "given" || cells.length === 1) this.#listener.onGesture({ clear: id });
    }
  }

  /** @param {string | undefined} symbol */
  #arm(symbol) {
    this.#armed = symbol;
    this.#selected = [];
    this.#showPad();
    this.#listener.onTask();
  }

  /** @param {Pen} pen */
  #takePen(pen) {
    this.pen = pen;
    this.#showPad();
    this.#listener.onTask();
  }

  #showPad() {
    byId("pad").dataset.pen = this.pen;
    for (const each of penButtons())
      each.setAttribute("aria-pressed", String(each.dataset.pen === this.pen));
    for (const key of byId("symbols").children)
      key.setAttribute("aria-pressed", String(key.textContent === this.#armed));
  }
}

function penButtons() {
  return [...byId("pens").querySelectorAll("button")].filter((each) => each.dataset.pen);
}

/** @param {Cell | undefined} cell */
function written(cell) {
  return cell?.role === "given" || cell?.role === "entered" ? cell.symbol : undefined;
}
