// One player in the room: their name, why they may need help, and their board while it is in sight.

import { capitalized } from "../shared/basics.js";
import { Board } from "../shared/board.js";
import { badge, button, html, setChildren } from "../shared/dom.js";
import { titleParts } from "../shared/picture.js";
import { assignmentOf, secondsSince, studentOf } from "./lab.js";

/** @import { Picture } from "../shared/picture.js" */
/** @import { Card } from "./lab.js" */

/** What a player is doing, in a word or two. @param {Card} card */
export function activityOf(card) {
  return assignmentOf(card) ?? (card.activity === "Race" ? "Race" : "Practice");
}

/** A badge for each thing that stands out about a player. @param {Card} card */
export function badgesOf({ hand, stuck, is_won }) {
  const waited = hand ? Math.floor(secondsSince(hand.raised) / 60) : 0;
  return [
    hand && badge(waited > 0 ? `Hand up ${waited} min` : "Hand up", "counts"),
    stuck && badge(capitalized(stuck.words), stuck.words.startsWith("idle") ? "soon" : "missed"),
    is_won && badge("Won", "done"),
  ];
}

export class Tile {
  /** @type {Board | undefined} */
  #board;
  #stage = html("span", { class: "thumbnail", "aria-hidden": true });
  #name = html("strong");
  #badges = html("span", { class: "badges" });
  #caption = html("span", { class: "caption soft" });
  #place = html("span", { class: "place soft" });
  #note = html("span", { class: "hand-note" });
  #progress = "";

  /** @param {Card} card @param {() => void} onOpen */
  constructor(card, onOpen) {
    this.card = card;
    this.button = button(this.#name, onOpen, { class: "tile" });
    this.button.append(this.#place, this.#stage, this.#caption, this.#badges, this.#note);
    this.element = html("li", { "data-session": card.session }, this.button);
    this.describe(card);
  }

  /** @param {Card} card */
  describe(card) {
    this.card = card;
    this.#name.textContent = card.name;
    this.#place.textContent = [activityOf(card), ...(studentOf(card)?.sections ?? [])].join(" · ");
    this.#note.textContent = card.hand?.note ?? "";
    this.button.classList.toggle("hand-up", card.hand !== null);
    setChildren(this.#badges, ...badgesOf(card));
    this.#writeCaption();
  }

  /** Says whether the board is a new one. @param {Picture} picture */
  draw(picture) {
    this.#board ??= new Board(this.#stage, "table");
    const isNew = this.#board.draw(picture);
    this.#progress = titleParts(picture).progress.trim();
    this.#writeCaption();
    return isNew;
  }

  /** A thousand boards would be too many elements, so those out of sight are let go. */
  clear() {
    this.#board = undefined;
    setChildren(this.#stage);
  }

  #writeCaption() {
    this.#caption.textContent = this.card.answers ?? this.#progress;
  }
}
