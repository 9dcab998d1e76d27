// A replay or another player's game, which takes the place of the player's own for a while.

import { clamped } from "../shared/basics.js";
import { byId, enable } from "../shared/dom.js";

/** @import { Picture } from "../shared/picture.js" */
/** @import { Notice, Reply } from "./connection.js" */
/** @import { Table } from "./table.js" */

/** The prompt of a reply that is a step of a replay, or the start of a watch. */
export const VIEWING_PROMPT = "Press Enter: ";

const STEP_MS = 800;

export class Viewing {
  /** @type {Picture[]} Each board of a replay. The server only goes forward, so they are kept. */
  #steps = [];
  #index = 0;
  #isOn = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #slider = byId("view-slider", HTMLInputElement);
  #table;

  /** @param {Table} table @param {() => unknown} onStop */
  constructor(table, onStop) {
    this.#table = table;
    byId("view-back").onclick = () => this.#show(this.#index - 1);
    byId("view-next").onclick = () => this.#show(this.#index + 1);
    byId("view-play").onclick = () =>
      this.#show(this.#isAtEnd() ? 0 : this.#index, this.#timer === undefined);
    byId("view-stop").onclick = onStop;
    this.#slider.oninput = () => this.#show(Number(this.#slider.value));
    byId("viewing").onkeydown = (event) => {
      const id = { ArrowLeft: "view-back", ArrowRight: "view-next", Escape: "view-stop" }[
        event.key
      ];
      if (id) event.preventDefault();
      if (id) byId(id).click();
    };
  }

  /**
   * Shows a replay's first step, and gathers the rest.
   * @param {Reply} first
   * @param {() => Promise<Reply | undefined>} next
   */
  async replay(first, next) {
    this.stop();
    const steps = this.#steps;
    /** @type {Reply | undefined} */
    let reply = first;
    // A replay that has been stopped has other steps.
    while (reply?.prompt === VIEWING_PROMPT && steps === this.#steps) {
      if (reply.drawing && reply.game) steps.push(reply.game.picture);
      if (reply === first) this.#show(0);
      this.#turn(true);
      reply = await next();
    }
    if (steps === this.#steps && this.#timer === undefined) this.#show(this.#index);
  }

  /** @param {Reply} reply It begins a watch, or is a step of a replay that was typed for. */
  onReply({ game, drawing, words }) {
    this.#steps = [];
    if (drawing && game) this.#table.say({ words }, this.#table.showOther(game.picture, "Replay"));
    this.#turn(true);
  }

  /** @param {Notice} notice It has a watched board, under a line that begins with its player's name. */
  onBoard({ pictures: [picture], words }) {
    if (!this.#isOn) return;
    const [caption, verdict] = words.split("\n");
    const changes = this.#table.showOther(picture, `Watching ${caption.split(": ")[0]}`);
    this.#table.say({ words: changes, verdict });
  }

  stop() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#steps = [];
    this.#turn(false);
  }

  #isAtEnd() {
    return this.#index === this.#steps.length - 1;
  }

  /** @param {number} wanted @param {boolean} isPlaying */
  #show(wanted, isPlaying = false) {
    if (this.#steps.length === 0) return;
    const index = clamped(wanted, this.#steps.length);
    this.#index = index;
    const changes = this.#table.showOther(this.#steps[index], "Replay");
    const step = `Step ${index} of ${this.#steps.length - 1}. ${changes}`;
    this.#table.say({ words: index > 0 ? step : "The board as it was dealt." });
    clearTimeout(this.#timer);
    this.#timer =
      isPlaying && !this.#isAtEnd()
        ? setTimeout(() => this.#show(index + 1, true), STEP_MS)
        : undefined;
    byId("view-play").textContent = this.#timer ? "Pause" : "Play";
    this.#slider.value = String(index);
    enable(byId("view-back"), index > 0);
    enable(byId("view-next"), !this.#isAtEnd());
  }

  /** @param {boolean} isOn */
  #turn(isOn) {
    const [wasOn, hadFocus] = [this.#isOn, byId("viewing").contains(document.activeElement)];
    const hasSteps = this.#steps.length > 0;
    this.#isOn = isOn;
    this.#slider.max = String(this.#steps.length - 1);
    byId("viewing").hidden = !isOn;
    byId("actions").hidden = isOn;
    byId("view-steps").hidden = !hasSteps;
    if (isOn && !wasOn && byId("transcript").hidden)
      byId(hasSteps ? "view-next" : "view-stop").focus();
    if (!isOn && hadFocus) this.#table.input.focus();
  }
}
