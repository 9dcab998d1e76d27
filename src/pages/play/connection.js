// One WebSocket to the server. The types are those of docs/json.md, with what render/page.rs adds.

/** @import { CellId, Picture } from "../shared/picture.js" */

/** @typedef {"fill" | "note" | "rule_out"} Pen */
/**
 * @typedef {{tap: CellId} | {drag: {from: CellId, to: CellId}} | {clear: CellId}
 *   | {write: {cell: CellId, symbol: string, pen: Pen}}} Gesture
 */
/** @typedef {{line: string} | {gesture: Gesture}} Request */
/** @typedef {{label: string, line: string, preview?: Picture}} Offer */
/** @typedef {{name: string, summary: string, preview: Picture | null, offers: Offer[]}} MenuRow */
/** @typedef {{title: string, rows: MenuRow[], more: MenuRow[]}} Menu */
/**
 * @typedef {object} Controls
 * @property {string} rules
 * @property {string} task
 * @property {CellId[]} taps
 * @property {[CellId, CellId][]} drags
 * @property {string[]} symbols
 * @property {CellId[][]} clusters
 */
/**
 * @typedef {object} Game
 * @property {Picture} picture
 * @property {Controls} controls
 * @property {boolean} can_undo
 * @property {boolean} can_redo
 * @property {string | null} daily
 * @property {number | null} racer
 * @property {string} dealt
 * @property {string | null} verdict
 */
/**
 * @typedef {object} Attempt
 * @property {string} series
 * @property {"solve" | "rules"} check
 * @property {number} count
 * @property {number} answered
 * @property {string | null} deadline
 * @property {string | null} question There is none once it is over.
 */
/**
 * @typedef {object} Reply
 * @property {"reply"} type
 * @property {string} text
 * @property {string} words The text, without its lists and without what it says to type.
 * @property {"login" | "opening" | "playing" | "won" | "stuck"} status
 * @property {string} prompt
 * @property {string | null} error
 * @property {string | null} drawing
 * @property {{game: string, setup: string, assignment: string | null, attempt: Attempt | null} | null} board
 * @property {unknown[] | null} data
 * @property {Game | null} game
 * @property {{line: string, obstacles: CellId[]} | null} gesture
 * @property {Offer[]} offers
 * @property {Picture[]} pictures
 * @property {string[]} times When each assignment in `data` opens or is due.
 * @property {Menu[]} menus
 * @property {string} [login_refusal] In a greeting: why no code may be sent, and where to log in.
 */
/**
 * @typedef {object} Notice
 * @property {"notice" | "goodbye"} type
 * @property {string} text
 * @property {string} words
 * @property {string | null} alert What it is about, or how the session has ended.
 * @property {Picture[]} pictures The board of someone who is being watched.
 */
/**
 * @typedef {object} Identity
 * @property {"identity"} type
 * @property {string} name
 * @property {boolean} is_student
 * @property {boolean} is_private
 * @property {boolean} has_hand_up
 * @property {"none" | "invited" | "waiting" | "racing"} race
 * @property {"none" | "offered" | "required"} logins
 * @property {string} way_back
 * @property {string} now
 */

/**
 * The ways to send a line. Each gives its reply, unless the page is cut off.
 * @typedef {object} Server
 * @property {(line: string) => Promise<Reply | undefined>} ask Leaves the table's words and the transcript as they are.
 * @property {(line: string) => Promise<Reply | undefined>} act Closes the dialog, and shows the reply.
 * @property {(line: string) => Promise<Reply | undefined>} attempt Does so unless it is refused.
 */

/** How long the server may be quiet before it is asked whether it is there. */
const QUIET_MS = 4000;
/** How long it then has to answer. */
const PATIENCE_MS = 6000;
/** How long it has to greet a newcomer, who may have to queue. */
const GREETING_MS = 15000;

/** The close code that says that the page has gone, which soon ends its ticket. */
export const PAGE_LEFT = 4000;

export class Connection {
  /** @type {((reply: Reply | undefined) => void)[]} */
  #waiting = [];
  #socket;
  #timer;
  #isOver = false;
  #onOver = () => {};

  /** @param {(message: Notice | Identity) => void} onNews Takes all that answers nothing. */
  constructor(onNews) {
    const address = new URL("play?page", location.href);
    address.protocol = address.protocol.replace("http", "ws");
    this.#socket = new WebSocket(address);
    this.#socket.onclose = () => this.close();
    this.#socket.onmessage = ({ data }) => {
      /** @type {Reply | Notice | Identity | {type: "pong"}} */
      const message = JSON.parse(data);
      this.#after(QUIET_MS, () => this.check());
      if (message.type === "reply") this.#waiting.shift()?.(message);
      else if (message.type !== "pong") onNews(message);
    };
    this.#timer = setTimeout(() => this.close(), GREETING_MS);
    this.greeting = this.#nextReply();
    /** @type {Promise<void>} */
    this.closed = new Promise((resolve) => (this.#onOver = resolve));
  }

  /**
   * Sends a request once, and never again.
   * @param {Request} request
   * @returns {Promise<Reply | undefined>} Its reply, unless the connection ends first.
   */
  async send(request) {
    if (this.#isOver) return undefined;
    this.#socket.send(JSON.stringify(request));
    return this.#nextReply();
  }

  /** Ends the connection, unless the server soon shows that it is there. */
  check() {
    if (this.#socket.readyState !== WebSocket.OPEN) return;
    this.#socket.send(JSON.stringify("ping"));
    this.#after(PATIENCE_MS, () => this.close());
  }

  /** A dead socket may take minutes to close, so nothing waits for that. @param {number} [code] */
  close(code) {
    this.#isOver = true;
    clearTimeout(this.#timer);
    this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close(code);
    for (const resolve of this.#waiting.splice(0)) resolve(undefined);
    this.#onOver();
  }

  /** @returns {Promise<Reply | undefined>} */
  #nextReply() {
    return new Promise((resolve) => this.#waiting.push(resolve));
  }

  /** @param {number} ms @param {() => void} action */
  #after(ms, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, ms);
  }
}

/** Why the server will not open a WebSocket, if it says. A browser tells a script nothing of that. */
export async function askWhyRefused() {
  const response = await fetch("play", { method: "POST" }).catch(() => undefined);
  return response && [403, 426].includes(response.status)
    ? (await response.text()).trim()
    : undefined;
}
