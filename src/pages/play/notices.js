// What the player did not ask to hear: notices, and that the page is cut off.

import { button, byId, html, setChildren } from "../shared/dom.js";
import { closeDialog, paragraph } from "./dialog.js";

/** @import { Choice } from "./table.js" */

const MOST_NOTICES = 3;

/**
 * Shows a notice until its button is pressed.
 * @param {string} words
 * @param {Choice} choice
 */
export function addNotice(words, { label, action }) {
  const dismiss = () => {
    notice.remove();
    action();
  };
  const notice = html("div", { class: "notice" }, paragraph(words), button(label, dismiss));
  byId("news").append(notice);
  if (byId("news").childElementCount > MOST_NOTICES) byId("news").firstElementChild?.remove();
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
  banner.hidden = false;
  setChildren(banner, paragraph(words), way);
  if (way) {
    closeDialog();
    way.focus();
  }
}

export function hideBreak() {
  byId("link").hidden = true;
}
