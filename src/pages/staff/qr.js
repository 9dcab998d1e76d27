// A QR code, as course/qr.rs describes it.

import { svg } from "../shared/dom.js";

/** @typedef {{side: number, path: string}} Qr */

/** The light margin that a reader needs, in squares. */
const MARGIN = 4;

/** @param {Qr} qr @param {string} label */
export function qrCode({ side, path }, label) {
  const viewBox = `${-MARGIN} ${-MARGIN} ${side + 2 * MARGIN} ${side + 2 * MARGIN}`;
  return svg(
    "svg",
    { class: "qr", viewBox, role: "img", "aria-label": label },
    svg("path", { d: path }),
  );
}
