// One player's game: their board live, and each step so far with its verdict.

import { capitalized } from "../shared/basics.js";
import { Board } from "../shared/board.js";
import { button, html, paragraph, setChildren } from "../shared/dom.js";
import { pictureAt } from "../shared/slideshow.js";
import { ask } from "./connection.js";
import { oneAtATime, sentence } from "./forms.js";
import { lab } from "./lab.js";

/** @import { Picture } from "../shared/picture.js" */
/** @import { Slide, Slideshow } from "../shared/slideshow.js" */
/** @import { Answer } from "./connection.js" */

/** The shortest time between two reviews of one game. */
const REST_MS = 500;
/** How many of its latest steps are listed. The replay has them all. */
const MOST_STEPS = 200;

export class GameView {
  /** @type {Slideshow | undefined} */
  #slideshow;
  /** @type {number | undefined} The step that is on show, in place of the live board. */
  #chosen;
  #title = html("h3");
  #stage = html("div");
  #board = new Board(this.#stage, "table");
  #words = html("p", { class: "words", role: "status" });
  #findings = html("div", { class: "stack" });
  #steps = html("ol", { class: "steps", "aria-label": "Steps, the latest first" });
  #back = button("Back to the live board", () => this.#choose(undefined), { hidden: true });

  /** @param {number} session */
  constructor(session) {
    this.session = session;
    this.element = html(
      "div",
      { class: "stack game" },
      this.#title,
      this.#stage,
      this.#words,
      this.#back,
      this.#steps,
      this.#findings,
    );
  }

  /** Shows the board as it stands, and has the game reviewed again. */
  refresh() {
    this.#draw();
    this.#review();
  }

  #review = oneAtATime(async () => {
    if (!this.element.checkVisibility()) return;
    /** @type {Answer<Slideshow>} */
    const { output, error } = await ask("show-game", { in_hand: this.session });
    if (error !== null) return setChildren(this.#findings, paragraph(sentence(error)));
    const before = this.#slides();
    this.#slideshow = output;
    const { findings = [], slides = [] } = output.games[0] ?? {};
    const isSameGame = before.every(
      ({ caption, time }, step) => slides[step]?.caption === caption && slides[step].time === time,
    );
    if (!isSameGame) this.#chosen = undefined;
    setChildren(this.#findings, ...findings.map(paragraph));
    this.#list();
    this.#draw();
  }, REST_MS);

  #slides() {
    return this.#slideshow?.games[0]?.slides ?? [];
  }

  #list() {
    const focused = this.#steps.querySelector(":focus")?.getAttribute("data-step");
    const rows = this.#slides()
      .map((slide, step) => this.#row(slide, step))
      .slice(-MOST_STEPS);
    setChildren(this.#steps, ...rows.toReversed());
    /** @type {HTMLElement | null} */ (
      this.#steps.querySelector(`[data-step="${focused}"]`)
    )?.focus({ preventScroll: true });
  }

  /** @param {Slide} slide @param {number} step */
  #row({ number, caption, verdict, lesson, time }, step) {
    const made = button(
      html("span", {}, number ? `${number}. ${caption}` : capitalized(caption)),
      () => this.#choose(step),
      {
        class: lesson === null ? "plain" : "plain mistake",
        "data-step": step,
        "aria-current": String(step === this.#chosen),
      },
    );
    made.append(html("strong", {}, verdict), html("span", { class: "soft" }, time));
    return html("li", {}, made);
  }

  /** @param {number | undefined} step */
  #choose(step) {
    if (step === undefined) this.#steps.querySelector("button")?.focus();
    this.#chosen = step;
    this.#list();
    this.#draw();
  }

  #draw() {
    const [slideshow, slide] = [this.#slideshow, this.#slides()[this.#chosen ?? -1]];
    const live = lab.boards.get(this.session);
    const picture =
      slideshow && slide
        ? pictureAt(slideshow, slide.lesson ?? slide.picture)
        : live && { ...live, wrong: this.#wrongCells(live) };
    if (!picture) return;
    this.#board.draw(picture, slide ? 0 : 1);
    this.#title.textContent = picture.title;
    if (this.#words.textContent !== (slide?.words ?? ""))
      this.#words.textContent = slide?.words ?? "";
    this.#back.hidden = !slide;
  }

  /**
   * Those that the latest review found wrong, and that have not changed since.
   * @param {Picture} live
   */
  #wrongCells(live) {
    const last = this.#slides().at(-1);
    if (!this.#slideshow || !last) return [];
    const { cells, wrong } = pictureAt(this.#slideshow, last.picture);
    const unchanged = cells.map(
      (cell, index) => cell.symbol === live.cells[index]?.symbol && `${cell.id}`,
    );
    return wrong.filter((id) => unchanged.includes(`${id}`));
  }
}
