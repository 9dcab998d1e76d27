// Draws the report's boards, and opens what is folded away before the page is printed.

import { Board } from "../shared/board.js";

for (const stage of document.querySelectorAll("div[data-picture]")) {
  const picture = JSON.parse(stage.getAttribute("data-picture") ?? "");
  new Board(/** @type {HTMLElement} */ (stage), "table").draw(picture);
}

addEventListener("beforeprint", () => {
  const folded = [...document.querySelectorAll("details")].filter((it) => !it.open);
  /** @param {boolean} isOpen */
  const setOpen = (isOpen) => {
    for (const details of folded) details.open = isOpen;
  };
  setOpen(true);
  addEventListener("afterprint", () => setOpen(false), { once: true });
});
