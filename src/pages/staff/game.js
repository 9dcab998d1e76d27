// One player's game: their board live, and each step so far with its verdict.

import { capitalized } from "../shared/basics.js";
import { Board } from "../shared/board.js";
import { html, paragraph, setChildren } from "../shared/dom.js";
import { pictureAt } from "../shared/slideshow.js";
import { ask, withKey } from "./connection.js";
import { labelled, oneAtATime, sentence } from "./forms.js";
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
  #title = html("h3");
  #stage = html("div");
  #board = new Board(this.#stage, "table");
  #words = html("p", { class: "words", role: "status" });
  #findings = html("div", { class: "stack" });
  #steps = html("select", { class: "steps", size: 6 });

  /** @param {number} session */
  constructor(session) {
    this.session = session;
    const replay = html(
      "a",
      { href: withKey("replay", { session: `${session}` }), target: "_blank" },
      "Open this game's replay",
    );
    /** The board, and what is said of the step that it shows. */
    this.picture = [this.#title, this.#stage, this.#words];
    this.verdicts = [
      this.#findings,
      labelled("The steps so far, with the latest first", this.#steps),
      replay,
    ];
    this.#steps.onchange = () => this.#draw();
  }

  /** Shows the board as it stands, and has the game reviewed again. */
  refresh() {
    this.#draw();
    this.#review();
  }

  #review = oneAtATime(async () => {
    if (!this.#stage.isConnected) return;
    /** @type {Answer<Slideshow>} */
    const { output, error } = await ask("show-game", { in_hand: this.session });
    if (error !== null) return setChildren(this.#findings, paragraph(sentence(error)));
    const before = this.#slides();
    this.#slideshow = output;
    const { findings = [], slides = [] } = output.games[0] ?? {};
    const isSameGame = before.every(
      ({ caption, time }, step) => slides[step]?.caption === caption && slides[step].time === time,
    );
    const chosen = isSameGame ? this.#steps.value : "";
    setChildren(this.#findings, ...findings.map(paragraph));
    setChildren(
      this.#steps,
      html("option", { value: "" }, "The live board"),
      ...slides.map(option).slice(-MOST_STEPS).toReversed(),
    );
    this.#steps.value = chosen;
    this.#draw();
  }, REST_MS);

  #slides() {
    return this.#slideshow?.games[0]?.slides ?? [];
  }

  #draw() {
    const [slideshow, slide] = [this.#slideshow, this.#slides()[parseInt(this.#steps.value)]];
    const live = lab.boards.get(this.session);
    const picture =
      slideshow && slide
        ? pictureAt(slideshow, slide.lesson ?? slide.picture)
        : live && { ...live, wrong: this.#wrongCells(live) };
    if (!picture) return;
    this.#board.draw(picture, slide ? 0 : 1);
    this.#title.textContent = `${slide ? "Earlier: " : ""}${picture.title}`;
    if (this.#words.textContent !== (slide?.words ?? ""))
      this.#words.textContent = slide?.words ?? "";
  }

  /** Those that the latest review found wrong, and that have not changed since. @param {Picture} live */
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

/** @param {Slide} slide @param {number} step */
function option({ number, caption, verdict, lesson }, step) {
  const words = number ? `Move ${number}: ${caption} (${verdict})` : capitalized(caption);
  return html("option", { value: step, class: lesson !== null && "mistake" }, words);
}
