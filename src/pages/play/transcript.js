// The dialogue as a terminal would have it, and a line to type in.

import { clamped } from "../shared/basics.js";
import { byId, html } from "../shared/dom.js";

/** @import { Notice, Reply } from "./connection.js" */

const MOST_ENTRIES = 400;

export class Transcript {
  #lines = byId("lines");
  /** @type {string[]} */
  #typed = [];
  #recalled = 0;

  /** @param {(line: string) => unknown} send */
  constructor(send) {
    const [panel, toggle, field] = [
      byId("transcript"),
      byId("transcript-toggle"),
      byId("line", HTMLInputElement),
    ];
    toggle.onclick = () => {
      panel.hidden = !panel.hidden;
      toggle.setAttribute("aria-expanded", String(!panel.hidden));
      this.#lines.scrollTop = this.#lines.scrollHeight;
      (panel.hidden ? toggle : field).focus();
    };
    byId("typing").onsubmit = (event) => {
      event.preventDefault();
      if (field.value.trim()) this.#typed.push(withoutCode(field.value));
      this.#recalled = this.#typed.length;
      send(field.value);
      field.value = "";
    };
    field.onkeydown = (event) => {
      const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
      if (event.key === "Escape") toggle.click();
      if (!step) return;
      event.preventDefault();
      // After the last line comes an empty one.
      this.#recalled = clamped(this.#recalled + step, this.#typed.length + 1);
      field.value = this.#typed[this.#recalled] ?? "";
    };
  }

  /**
   * @param {string | undefined} line What the reply answers, unless it begins a connection.
   * @param {Reply} reply
   */
  addReply(line, { text, drawing, game, prompt }) {
    this.#add(
      line === undefined ? "\n" : html("kbd", {}, `${withoutCode(line)}\n`),
      ...rows(text),
      drawing ? `\n${game?.picture.title}\n` : "",
      // A screen reader has the board itself.
      html("span", { "aria-hidden": true }, ...rows(drawing?.trimEnd())),
      prompt,
    );
  }

  /** @param {Notice} notice */
  addNotice({ text }) {
    this.#add(`\n* ${text}\n`);
  }

  /** @param {(Node | string)[]} parts */
  #add(...parts) {
    this.#lines.append(html("span", {}, ...parts));
    if (this.#lines.childElementCount > MOST_ENTRIES) this.#lines.firstElementChild?.remove();
    if (!byId("transcript").hidden) this.#lines.scrollTop = this.#lines.scrollHeight;
  }
}

/**
 * Sentences may wrap, and the rows of a board or a table may not.
 * @param {string | undefined} text
 */
function rows(text) {
  return (text ? text.split("\n") : []).map((row) =>
    html("span", { class: /^ {2}|\|/.test(row) && "drawing" }, `${row}\n`),
  );
}

/**
 * A login code stays off a screen that others can see, even in a line that is mistyped.
 * @param {string} line
 */
function withoutCode(line) {
  if (/^\s*(login|logon|signin)/i.test(line)) return "login ••••";
  return line.replace(/([b-df-hj-np-tv-xz]{4}[- ]?){3}/gi, "••••");
}
