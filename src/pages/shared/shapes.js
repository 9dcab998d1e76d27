// What is drawn around and over a board's cells: its wood, lines and labels, and moves as arrows.

import { html, svg } from "./dom.js";
import { RIM, center, extent } from "./picture.js";

/** @import { CellId, Picture, Point, Sketch } from "./picture.js" */

/** The badge of a square that is shaded. Any other is a diagonal. */
export const SHADED = "*";

/** @param {HTMLElement} element @param {Point} point */
export function placed(element, [x, y]) {
  element.style.setProperty("--x", String(x));
  element.style.setProperty("--y", String(y));
  return element;
}

/** @param {Picture} picture */
export function labels(picture) {
  const [, height] = extent(picture);
  const isTriangle = picture.geometry === "triangle";
  /** @param {string} side @param {number} index @param {Point} point */
  const label = (side, index, point) =>
    placed(html("span", { class: side }, `${index + picture.first_label}`), point);
  const rows = Array.from({ length: picture.rows }, (_, row) => {
    const [x, y] = center(picture, [row, 0]);
    return label("left", row, [isTriangle ? x - 0.7 - RIM : 0, y]);
  });
  // A triangle's columns slant, so their labels go where they come out, at the bottom.
  const cols = Array.from({ length: picture.cols }, (_, col) => {
    const [x] = center(picture, [picture.rows - 1, col]);
    return isTriangle ? label("below", col, [x - 0.4, height]) : label("above", col, [x, 0]);
  });
  return html("div", { class: "labels", "aria-hidden": true }, ...rows, ...cols);
}

/** @param {Picture} picture @param {"edge" | "face"} part */
export function wood(picture, part) {
  const last = picture.rows - 1;
  /** @type {CellId[]} */
  const corners = [
    [0, 0],
    [last, 0],
    [last, last],
  ];
  if (picture.geometry === "triangle") {
    const points = corners.map((id) => center(picture, id)).join(" ");
    return svg("polygon", { class: `wood ${part}`, points, "stroke-width": 1 + 2 * RIM });
  }
  const tiles = picture.cells.map(({ id }) => `M${center(picture, id)}m-.5-.5h1v1h-1z`);
  return svg("path", { class: `wood ${part}`, d: tiles.join(""), "stroke-width": 2 * RIM });
}

/**
 * The diagonals, the lines between squares, and the walls between regions.
 * @param {Picture} picture
 */
export function gridlines({ cells }) {
  const places = new Map(cells.map((cell) => [`${cell.id}`, cell]));
  const lines = { diagonal: "", rule: "", patch: "", wall: "" };
  for (const {
    id: [row, col],
    region,
    badge = "",
  } of cells) {
    /** @type {[CellId, string][]} */
    const sides = [
      [[row - 1, col], `M${col} ${row}h1`],
      [[row + 1, col], `M${col} ${row + 1}h1`],
      [[row, col - 1], `M${col} ${row}v1`],
      [[row, col + 1], `M${col + 1} ${row}v1`],
    ];
    for (const [id, side] of sides) {
      const beyond = places.get(`${id}`);
      lines[beyond?.region === region ? "rule" : "wall"] += side;
      if (badge === SHADED && beyond?.badge !== SHADED) lines.patch += side;
    }
    if (["\\", "X"].includes(badge)) lines.diagonal += `M${col} ${row}l1 1`;
    if (["/", "X"].includes(badge)) lines.diagonal += `M${col + 1} ${row}l-1 1`;
  }
  return Object.entries(lines).map(([kind, d]) => svg("path", { class: kind, d }));
}

/**
 * A move as an arrow or a ring, with a tick or a cross.
 * @param {Picture} picture
 * @param {Sketch} sketch
 */
export function sketch(picture, { tone, path }) {
  const points = path.map((id) => center(picture, id));
  const [[fromX, fromY], [x, y]] = [
    points[Math.max(points.length - 2, 0)],
    points[points.length - 1],
  ];
  const turn = `translate(${x} ${y}) rotate(${(Math.atan2(y - fromY, x - fromX) * 180) / Math.PI})`;
  const isSquares = picture.geometry === "squares";
  const shapes = () => {
    if (points.length === 1)
      return isSquares ? [] : [svg("circle", { class: "ring", cx: x, cy: y, r: 0.44 })];
    // Each stops short of its last hole, so that two can end in the same one.
    const short = 0.4 / Math.hypot(x - fromX, y - fromY);
    const line = [...points.slice(0, -1), [x + (fromX - x) * short, y + (fromY - y) * short]];
    return [
      svg("polyline", { class: "shaft", points: line.join(" ") }),
      svg("path", { class: "head", d: "M-.1 0l-.34-.2v.4z", transform: turn }),
    ];
  };
  const corner = points.length > 1 ? 0 : 0.33;
  const [signX, signY] = [
    points[0][0] + (tone === "good" ? corner : -corner),
    points[0][1] - corner,
  ];
  const sign = svg(
    "g",
    { class: "sign", transform: `translate(${signX} ${signY}) scale(${isSquares ? 0.8 : 1})` },
    svg("circle", { r: 0.2 }),
    svg("path", {
      d: tone === "good" ? "M-.09 0l.06.08l.12-.15" : "M-.07-.07l.14.14m0-.14l-.14.14",
    }),
  );
  return svg(
    "g",
    { class: `sketch ${tone}` },
    svg("g", { class: "halo" }, ...shapes()),
    ...shapes(),
    sign,
  );
}
