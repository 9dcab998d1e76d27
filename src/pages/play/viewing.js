// A replay or another player's game, which takes the place of the player's own for a while.

import { byId } from "../shared/dom.js";
import { enable } from "./table.js";

/** @import { Picture } from "../shared/picture.js" */
/** @import { Notice, Reply } from "./connection.js" */
/** @import { Table } from "./table.js" */

/** The prompt of a reply that is a step of a replay, or the start of a watch. */
export const VIEWING_PROMPT = "Press Enter: ";

export class Viewing {
  /** @type {{picture: Picture, words: string}[]} The server only goes forward, so these are kept. */
  #steps = [];
  #index = 0;
  #isOn = false;
  #table;

  /** @param {Table} table @param {(line: string) => unknown} send */
  constructor(table, send) {
    this.#table = table;
    byId("view-back").onclick = () => this.#showStep(Math.max(this.#index - 1, 0));
    byId("view-next").onclick = () =>
      this.#steps[this.#index + 1] ? this.#showStep(this.#index + 1) : send("");
    byId("view-stop").onclick = () => send("board");
  }

  /** @param {Reply} reply It has the viewing prompt. */
  onReply({ game, drawing, words }) {
    const picture = drawing ? game?.picture : this.#steps.at(-1)?.picture;
    if (picture) {
      this.#steps.push({ picture, words });
      this.#showStep(this.#steps.length - 1);
    }
    this.#turn(true);
  }

  /** @param {Notice} notice It has a watched board. */
  onBoard({ pictures: [picture], words }) {
    if (this.#isOn) this.#table.say({ words }, this.#table.showOther(picture, "Watching"));
  }

  stop() {
    this.#steps = [];
    this.#turn(false);
  }

  /** @param {number} index */
  #showStep(index) {
    const { picture, words } = this.#steps[index];
    this.#index = index;
    this.#table.say({ words }, this.#table.showOther(picture, "Replay"));
    enable(byId("view-back"), index > 0);
  }

  /** @param {boolean} isOn */
  #turn(isOn) {
    const [wasOn, hadFocus] = [this.#isOn, byId("viewing").contains(document.activeElement)];
    const isReplay = this.#steps.length > 0;
    this.#isOn = isOn;
    byId("viewing").hidden = !isOn;
    byId("actions").hidden = isOn;
    byId("view-back").hidden = byId("view-next").hidden = !isReplay;
    if (isOn && !wasOn && byId("transcript").hidden)
      byId(isReplay ? "view-next" : "view-stop").focus();
    if (!isOn && hadFocus) this.#table.input.focus();
  }
}
