// Draws a picture of a board, for the play page and the replay page. It knows no rule of any game.

import { html, setChildren, svg, update } from "./dom.js";
import { center, extent, isSameCell } from "./picture.js";
import { SHADED, gridlines, labels, placed, sketch, wood } from "./shapes.js";

/** @import { Cell, CellId, Picture, Point } from "./picture.js" */

/** @typedef {keyof typeof SPOKEN_FLAGS} Flag */

const HOP_MS = 230;
/** Each way that a cell can stand out, and what a screen reader says of it. */
const SPOKEN_FLAGS = {
  last_move: "last move",
  sought: "a place for the digit",
  hint_clue: "a clue in the hint",
  hint_target: "the hint is about this",
  wrong: "wrong",
  good: "in the suggested move",
  bad: "in the mistake",
  clash: "clashes",
  landing: "can land here",
  movable: "can move",
  selected: "",
  peer: "",
  same: "",
};

/** @type {Record<string, string | undefined>} */
const SPOKEN_BADGES = {
  "\\": "on the falling diagonal",
  "/": "on the rising diagonal",
  X: "on both diagonals",
  [SHADED]: "shaded",
};

/** @type {Record<string, string>} */
const SPOKEN_JOTS = { note: "notes", mark: "could be", struck: "not" };

/** A board on a page. It fills its stage, whose size must not depend on it. */
export class Board {
  /** @type {Picture | undefined} */
  picture;
  /** @type {Map<string, {cell: Cell, element: HTMLElement, piece: HTMLElement, drawn?: string}>} */
  #places = new Map();
  /** @type {Map<Flag, Set<string>>} */
  #flags = new Map();
  /** What the elements were built for. */
  #shape = "";
  #sketches = svg("g");
  #regionWord = "";
  /** @type {{id: CellId, offset: Point} | undefined} */
  #held;

  /**
   * @param {HTMLElement} stage
   * @param {"grid" | "table"} role A grid can be played, and a table only read.
   */
  constructor(stage, role) {
    this.element = html("div", { class: "board" });
    this.grid = html("div", { role });
    stage.classList.add("stage");
    stage.append(this.element);
  }

  /**
   * @param {Picture} picture
   * @param {number} speed How fast its last move is shown being made, or 0 for not at all.
   * @returns {boolean} Whether it is of another shape than the last.
   */
  draw(picture, speed = 0) {
    const shape = JSON.stringify([
      picture.geometry,
      picture.cells.map((it) => [it.id, it.region, it.badge]),
    ]);
    const isNew = shape !== this.#shape;
    // After an undo the path is that of an earlier move, which is not being made now.
    const isNewMove =
      !isNew &&
      pegsIn(picture) < pegsIn(this.picture) &&
      this.cell(picture.path[0])?.role === "peg";
    const travels = speed > 0 && isNewMove && picture.path.length > 1;
    this.picture = picture;
    this.#shape = shape;
    if (isNew) this.#build(picture);

    for (const cell of picture.cells) this.#fill(cell, picture);
    for (const flag of /** @type {const} */ (["last_move", "sought", "hint_clue", "hint_target"])) {
      this.#note(
        flag,
        picture.cells.filter((cell) => cell.highlight === flag).map((cell) => cell.id),
      );
    }
    for (const tone of /** @type {const} */ (["good", "bad"])) {
      this.#note(
        tone,
        picture.sketches.filter((it) => it.tone === tone).flatMap((it) => it.path),
      );
    }
    this.flag({ wrong: picture.wrong });
    this.grid.setAttribute("aria-label", picture.title);
    setChildren(this.#sketches, ...picture.sketches.map((it) => sketch(picture, it)));
    if (travels) this.#travel(picture, speed);
    this.hold(undefined);
    return isNew;
  }

  /**
   * Makes these cells stand out, in place of any that did so in the same ways.
   * @param {Partial<Record<Flag, CellId[]>>} flags
   */
  flag(flags) {
    for (const [flag, ids] of Object.entries(flags)) this.#note(/** @type {Flag} */ (flag), ids);
    for (const [key, { cell, element }] of this.#places) {
      const own = [...this.#flags].filter(([, keys]) => keys.has(key)).map(([flag]) => flag);
      const spoken = [
        this.describe(cell),
        ...this.#whereabouts(cell),
        ...own.map((it) => SPOKEN_FLAGS[it]),
      ];
      const traits = [cell.role, cell.is_goal && "goal", cell.badge === SHADED && "shaded"];
      update(element, "class", ["cell", ...traits, ...own].filter(Boolean).join(" "));
      update(element, "aria-label", spoken.filter(Boolean).join(", "));
      if (this.grid.role === "grid")
        update(element, "aria-selected", `${own.includes("selected")}`);
    }
  }

  /**
   * Lifts a piece and holds it at an offset in pixels, or puts back the one that is held.
   * @param {{id: CellId, offset: Point} | undefined} held
   */
  hold(held) {
    const before = this.#held && this.#places.get(`${this.#held.id}`)?.piece;
    before?.classList.remove("held");
    before?.style.removeProperty("translate");
    this.#held = held;
    const piece = held && this.#places.get(`${held.id}`)?.piece;
    piece?.classList.add("held");
    piece?.style.setProperty("translate", `${held?.offset[0]}px ${held?.offset[1]}px`);
  }

  /** @param {CellId | undefined} id */
  cell(id) {
    return this.#places.get(`${id}`)?.cell;
  }

  /** @param {CellId | undefined} id */
  elementOf(id) {
    return this.#places.get(`${id}`)?.element;
  }

  /**
   * The cell that an element is a part of.
   * @param {EventTarget | null} target
   */
  cellOf(target) {
    const key =
      target instanceof Element && target.closest("[data-cell]")?.getAttribute("data-cell");
    return key ? this.#places.get(key)?.cell : undefined;
  }

  /**
   * Where a cell is, in words.
   * @param {CellId} id
   */
  name([row, col]) {
    const first = this.picture?.first_label ?? 0;
    return `row ${row + first}, column ${col + first}`;
  }

  /**
   * Where a move goes, in words.
   * @param {CellId[]} path
   */
  describePath(path) {
    return path.map((id) => this.name(id)).join(" to ");
  }

  /**
   * Where a cell is and what it holds, in words.
   * @param {Cell} cell
   */
  describe(cell) {
    const lists = Object.entries(this.picture ? jotted(cell, this.picture) : {}).flatMap(
      ([kind, symbols]) => {
        return symbols ? [`${SPOKEN_JOTS[kind]} ${[...symbols].join(" ")}`] : [];
      },
    );
    const blank = ["empty", ...lists].join(", ");
    const holds = {
      hole: "hole",
      peg: "peg",
      blank,
      given: `given ${cell.symbol}`,
      entered: cell.symbol,
    };
    return `${this.name(cell.id)}: ${holds[cell.role]}`;
  }

  /** @param {Cell} cell */
  #whereabouts(cell) {
    const region = this.picture?.geometry === "squares" && `${this.#regionWord} ${cell.region}`;
    return [region, SPOKEN_BADGES[cell.badge ?? ""], cell.is_goal && "the goal"];
  }

  /** @param {Flag} flag @param {CellId[]} ids */
  #note(flag, ids) {
    this.#flags.set(flag, new Set(ids.map(String)));
  }

  /** @param {Picture} picture */
  #build(picture) {
    const [width, height] = extent(picture);
    const role = this.grid.role === "grid" ? "gridcell" : "cell";
    const rows = Array.from({ length: picture.rows }, () => html("div", { role: "row" }));
    this.#places.clear();
    this.#flags.clear();
    this.#regionWord = hasOnlyBoxes(picture) ? "box" : "region";
    for (const cell of picture.cells) {
      const piece = html("span", { class: "piece", "aria-hidden": true });
      const element = html(
        "div",
        { role, "data-cell": `${cell.id}`, "aria-colindex": cell.id[1] + 1 },
        piece,
      );
      rows[cell.id[0]].append(placed(element, center(picture, cell.id)));
      this.#places.set(`${cell.id}`, { cell, element, piece });
    }
    this.grid.setAttribute("aria-colcount", String(picture.cols));
    setChildren(this.grid, ...rows.filter((row) => row.hasChildNodes()));

    /** @param {SVGElement[]} shapes */
    const layer = (...shapes) =>
      svg("svg", { viewBox: `0 0 ${width} ${height}`, "aria-hidden": true }, ...shapes);
    const isSquares = picture.geometry === "squares";
    const under = isSquares ? undefined : layer(wood(picture, "edge"), wood(picture, "face"));
    const over = layer(...(isSquares ? gridlines(picture) : []), this.#sketches);
    setChildren(this.element, under, this.grid, over, labels(picture));
    this.element.className = `board ${isSquares ? "squares" : "holes"}`;
    this.element.style.setProperty("--width", String(width));
    this.element.style.setProperty("--height", String(height));
    this.element.style.setProperty("--jots", String(jotsAcross(picture)));
  }

  /** @param {Cell} cell @param {Picture} picture */
  #fill(cell, picture) {
    const place = this.#places.get(`${cell.id}`);
    if (!place) return;
    place.cell = cell;
    const written = picture.sketches.filter((it) => it.symbol && isSameCell(it.path[0], cell.id));
    const drawn = JSON.stringify([cell.symbol, cell.role, jotted(cell, picture), written]);
    if (drawn === place.drawn) return;
    place.drawn = drawn;
    if (written.length > 0) {
      setChildren(
        place.piece,
        ...written.map((it) =>
          html("span", { class: `sketched ${it.tone}`, "data-symbol": it.symbol ?? "" }),
        ),
      );
    } else if (cell.role === "blank") {
      const jots = Object.entries(jotted(cell, picture)).flatMap(([kind, symbols]) => {
        return [...symbols].map((symbol) => jot(symbol, kind, picture));
      });
      setChildren(place.piece, ...jots);
    } else {
      setChildren(place.piece, picture.geometry === "squares" && cell.symbol);
    }
  }

  /**
   * Shows the piece at the end of a path coming along it, or settling from where it was held.
   * @param {Picture} picture
   * @param {number} speed
   */
  #travel(picture, speed) {
    const [start, end] = [picture.path[0], picture.path[picture.path.length - 1]];
    const [left, arrived] = [start, end].map((id) => this.#places.get(`${id}`));
    if (!left || !arrived || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const unit = arrived.element.getBoundingClientRect().width;
    const [endX, endY] = center(picture, end);
    /** @param {Point} point @param {Point} by @param {number} scale */
    const frame = ([x, y], [dx, dy] = [0, 0], scale = 1) => ({
      translate: `${(x - endX) * unit + dx}px ${(y - endY) * unit + dy}px`,
      scale,
      opacity: 1,
      zIndex: 3,
    });
    const points = picture.path.map((id) => center(picture, id));
    const hops = points.slice(1).flatMap(([x, y], index) => {
      const [fromX, fromY] = points[index];
      return [frame([(fromX + x) / 2, (fromY + y) / 2], [0, -unit / 5], 1.3), frame([x, y])];
    });
    const held = isSameCell(this.#held?.id, start) ? this.#held : undefined;
    const frames = held
      ? [frame(points[0], held.offset, 1.15), frame([endX, endY])]
      : [frame(points[0]), ...hops];
    const duration = ((held ? 0.5 : points.length - 1) * HOP_MS) / speed;
    // It has not been taken, so it does not fade out of one hole and into the other.
    for (const fade of [left, arrived].flatMap(({ piece }) => piece.getAnimations())) fade.finish();
    arrived.piece.animate(frames, { duration, easing: "ease-in-out" });
  }
}

/** @param {Picture | undefined} picture */
function pegsIn(picture) {
  return picture?.cells.filter((cell) => cell.role === "peg").length ?? 0;
}

/**
 * The small symbols in an empty square.
 * @param {Cell} cell
 * @param {Picture} picture
 */
function jotted({ notes = "", marks = "", struck = "" }, picture) {
  return { note: notes, mark: picture.shows_marks && !notes ? marks : "", struck };
}

/**
 * Whether every region is a rectangle.
 * @param {Picture} picture
 */
function hasOnlyBoxes({ cells }) {
  return [...new Set(cells.map((cell) => cell.region))].every((region) => {
    const ids = cells.filter((cell) => cell.region === region).map((cell) => cell.id);
    const [rows, cols] = [0, 1].map((axis) => new Set(ids.map((id) => id[axis])).size);
    return rows * cols === ids.length;
  });
}

/** How many small symbols fit across a square. @param {Picture} picture */
function jotsAcross(picture) {
  return Math.ceil(Math.sqrt(picture.cols));
}

/**
 * Each small symbol has its own place in its square.
 * @param {string} symbol
 * @param {string} kind
 * @param {Picture} picture
 */
function jot(symbol, kind, picture) {
  const across = jotsAcross(picture);
  const index = parseInt(symbol, 36) - 1;
  // What is not there is drawn by the style sheet, so that it is no part of the cell's text.
  const made = html("span", { class: kind, "data-symbol": symbol }, kind !== "struck" && symbol);
  made.style.gridArea = `${Math.floor(index / across) + 1} / ${(index % across) + 1}`;
  return made;
}
