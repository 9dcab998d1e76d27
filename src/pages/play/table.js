// The board, with its heading and the latest words beside it.

import { capitalized } from "../shared/basics.js";
import { Board } from "../shared/board.js";
import { button, byId, enable, html, setChildren } from "../shared/dom.js";
import { titleParts } from "../shared/picture.js";
import { showTime } from "./clock.js";
import { Input, NO_CONTROLS } from "./input.js";

/** @import { Cell, Picture } from "../shared/picture.js" */
/** @import { Controls, Game, Gesture, Identity, Reply } from "./connection.js" */

/** @typedef {{label: string, action: () => unknown}} Choice */
/** @typedef {{words: string, verdict?: string | null, choices?: Choice[], isRefusal?: boolean}} Message */

/** More changes than this are not read out one by one. */
const MOST_SPOKEN = 4;

/**
 * Has a screen reader say something, even if it has just said the same.
 * @param {string} words
 */
function speak(words) {
  setChildren(byId("speech"), html("span", {}, words));
}

export class Table {
  /** @type {Game | undefined} The player's own, while it is on show. */
  game;
  #board = new Board(byId("stage"), "grid");
  /** Which game is on show, to tell a move from a change of game. */
  #shown = "";
  #keepsMarks = false;

  /** @param {(gesture: Gesture) => Promise<unknown>} onGesture */
  constructor(onGesture) {
    this.input = new Input(this.#board, {
      onGesture,
      onRemark: speak,
      onTask: () => {
        this.#redraw();
        this.say({ words: this.input.hand.task });
      },
    });
    // The second click of two would land on the next offer, and make a move that was not meant.
    byId("offers").addEventListener(
      "click",
      (event) => event.detail > 1 && event.stopPropagation(),
      true,
    );
    byId("marks").onclick = () => {
      this.#keepsMarks = !this.#keepsMarks;
      byId("marks").setAttribute("aria-pressed", String(this.#keepsMarks));
      this.#redraw();
    };
  }

  /**
   * Shows the player's own game, as a reply has it.
   * @param {Reply} reply
   * @param {Game} game
   * @param {Identity | undefined} identity
   * @returns {string} What has changed, for a screen reader.
   */
  showGame(reply, game, identity) {
    const hasClass = identity?.logins !== "none";
    const isRacing = game.racer !== null && identity?.race === "racing";
    const { assignment, attempt } = reply.board ?? {};
    const practice = game.daily ? "Puzzle of the day" : hasClass || attempt ? "Practice" : "";
    this.game = game;
    const key = `${reply.board?.setup} ${assignment}`;
    const changes = this.#draw(game.picture, key, game.controls);
    this.#board.flag({ clash: reply.error ? (reply.gesture?.obstacles ?? []) : [] });
    const race =
      game.racer && (isRacing ? `Race: you are racer ${game.racer}` : "The race is over");
    const stakes = assignment ? `Assignment ${assignment}` : race || practice;
    const place = attempt?.question ? `: ${attempt.answered + 1} of ${attempt.count}` : "";
    this.#setStakes(stakes + place, Boolean(assignment) || isRacing);
    byId("skip").hidden = byId("finish").hidden = !attempt?.question;
    byId("table").classList.toggle("won", reply.status === "won");
    enable(byId("undo"), game.can_undo);
    enable(byId("redo"), game.can_redo);
    enable(byId("share"), !assignment && !attempt && !race);
    const isTimed =
      !assignment && !game.verdict && reply.status !== "opening" && (isRacing || !race);
    const until = attempt?.question && attempt.deadline;
    showTime({ since: isTimed ? game.dealt : undefined, until });
    return changes;
  }

  /**
   * Shows a board that cannot be played.
   * @param {Picture} picture
   * @param {string} what What it is, in a word or two.
   * @returns {string} What has changed, for a screen reader.
   */
  showOther(picture, what) {
    this.game = undefined;
    const changes = this.#draw(picture, what, NO_CONTROLS);
    this.#board.flag({ clash: [] });
    this.#setStakes(what, false);
    showTime({});
    byId("table").classList.remove("won");
    return changes;
  }

  /**
   * @param {Message} message
   * @param {string} changes What a screen reader is told first.
   */
  say({ words, verdict, choices = [], isRefusal = false }, changes = "") {
    const offers = byId("offers");
    // The pad is put away when a game is over.
    const hadFocus =
      offers.contains(document.activeElement) ||
      Boolean(verdict && byId("pad").contains(document.activeElement));
    const usual = verdict ? "" : this.input.hand.task;
    byId("verdict").textContent = verdict ?? "";
    byId("words").textContent = words || usual;
    byId("message").classList.toggle("refused", isRefusal);
    const buttons = choices.map(({ label, action }, index) =>
      button(label, action, { class: index === 0 && "primary" }),
    );
    setChildren(offers, ...buttons);
    if (isRefusal || choices.length > 0) byId("message").scrollIntoView({ block: "nearest" });
    if (hadFocus) (offers.querySelector("button") ?? this.input).focus();
    speak([changes, verdict, words].filter(Boolean).join(" "));
  }

  /** @param {Picture} picture @param {string} game @param {Controls} controls */
  #draw(picture, game, controls) {
    const board = this.#board;
    const hadFocus = board.grid.contains(document.activeElement);
    const before = new Map(board.picture?.cells.map((cell) => [`${cell.id}`, contents(cell)]));
    const isAnother = game !== this.#shown;
    this.#shown = game;
    this.input.setControls(controls, isAnother);
    const isNewShape = board.draw(
      this.game ? this.#withMarks(picture) : picture,
      isAnother ? 0 : 1,
    );
    this.input.refresh();
    if (hadFocus) this.input.focus();

    const { name, detail, progress } = titleParts(picture);
    byId("title").textContent = name.replace(/(\d)x(\d)/, "$1×$2");
    byId("progress").textContent = [detail, progress].filter(Boolean).join(" · ");
    byId("stage").style.setProperty("--rows", String(picture.rows));
    document.title = `${name} · gridhall`;
    if (isAnother || isNewShape) return `${picture.title}.`;
    const changes = this.#describeChanges(before);
    return changes === undefined
      ? ""
      : `${[...changes, progress.trim()].map(capitalized).join(". ")}.`;
  }

  /**
   * A few words for each change to the board, or for none if there are many, unless nothing has changed.
   * @param {Map<string, string>} before The contents of each cell.
   */
  #describeChanges(before) {
    const { cells = [], path = [] } = this.#board.picture ?? {};
    /** @param {Cell | undefined} cell */
    const hasChanged = (cell) => cell && contents(cell) !== before.get(`${cell.id}`);
    const changed = cells.filter(hasChanged);
    if (changed.length === 0) return undefined;
    const ends = [path[0], path.at(-1)].map((id) => this.#board.cell(id));
    if (!ends.every(hasChanged))
      return changed.length > MOST_SPOKEN ? [] : changed.map((it) => this.#board.describe(it));
    const [first] = ends;
    return [
      first && path.length === 1 ? this.#board.describe(first) : this.#board.describePath(path),
    ];
  }

  #redraw() {
    if (this.game) this.#draw(this.game.picture, this.#shown, this.game.controls);
  }

  /** @param {Picture} picture */
  #withMarks(picture) {
    const isRulingOut = this.input.writing?.pen === "rule_out";
    const cells = isRulingOut
      ? picture.cells.map((cell) => ({ ...cell, notes: undefined }))
      : picture.cells;
    return {
      ...picture,
      cells,
      shows_marks: picture.shows_marks || this.#keepsMarks || isRulingOut,
    };
  }

  /** @param {string} words @param {boolean} counts */
  #setStakes(words, counts) {
    byId("stakes").textContent = words;
    byId("stakes").classList.toggle("counts", counts);
  }
}

/** What the player has put in a cell. @param {Cell} cell */
function contents({ symbol, notes, struck }) {
  return `${symbol} ${notes} ${struck}`;
}
