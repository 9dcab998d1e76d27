// What the player did not ask to hear: notices, and that the page is cut off.

import { button, byId, enable, html, paragraph, setChildren } from "../shared/dom.js";
import { closeDialog } from "../shared/dialog.js";

/** @import { Choice } from "./table.js" */

const NEEDING_THE_SERVER =
  "new-game assignments hand players scores history account log-in pad actions".split(" ");
const MOST_NOTICES = 3;
const TOAST_MS = 6000;

/**
 * Shows for a moment something that may soon be true no longer.
 * @param {string} words
 */
export function toast(words) {
  const notice = html("div", { class: "notice" }, paragraph(words));
  setChildren(byId("toasts"), notice);
  setTimeout(() => notice.remove(), TOAST_MS);
}

/**
 * Shows a notice until one of its buttons is pressed.
 * @param {string} words
 * @param {Choice[]} choices
 */
export function addNotice(words, ...choices) {
  const buttons = choices.map(({ label, action }) =>
    button(label, () => {
      notice.remove();
      action();
    }),
  );
  const notice = html("div", { class: "notice" }, paragraph(words), ...buttons);
  byId("news").append(notice);
  if (byId("news").childElementCount > MOST_NOTICES) byId("news").firstElementChild?.remove();
  return notice;
}

/**
 * Says that the page is cut off.
 * @param {string} words
 * @param {Choice} [wayOn] Without one, the page is on its way back.
 */
export function showBreak(words, wayOn) {
  const banner = byId("link");
  // A screen reader would say it again at each try.
  if (!banner.hidden && banner.firstChild?.textContent === words) return;
  const way = wayOn && button(wayOn.label, wayOn.action, { class: "primary" });
  setCutOff(true);
  setChildren(banner, paragraph(words), way);
  if (way) {
    closeDialog();
    way.focus();
  }
}

export function hideBreak() {
  setCutOff(false);
}

/** @param {boolean} isCutOff */
function setCutOff(isCutOff) {
  byId("link").hidden = !isCutOff;
  for (const id of NEEDING_THE_SERVER) enable(byId(id), !isCutOff);
}
