// The player's game, across as many connections as it takes.
//
// No request is ever sent twice. After a break the page asks for the game as it is stored, and
// shows that.

import { Connection, PAGE_LEFT, askWhyRefused } from "./connection.js";
import { keepWayBack, takeWayBack } from "./way-back.js";

/** @import { Identity, Notice, Reply, Request } from "./connection.js" */

/**
 * @typedef {object} Listener
 * @property {(reply: Reply, remark: string) => void} onReady A connection has begun, with this game.
 * @property {(notice: Notice) => void} onNotice
 * @property {(identity: Identity | undefined) => void} onIdentity
 * @property {(words: string, action?: string) => void} onBreak It waits for any `action` to be taken.
 */

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 4000;
/** The wait of a newcomer who has been turned away. */
const TURNED_AWAY_MS = 15000;

/**
 * The endings after which the page must not come back by itself, and the button that does.
 * @type {Record<string, string | undefined>}
 */
const WAYS_ON = {
  superseded: "Play here",
  kicked: "Start again",
  idle: "Go on",
  quit: "Play again",
};

const UNANSWERED =
  "You were cut off before your last move was answered. This is the board as it is stored.";
const SIGNED_OUT = "You are no longer logged in here. Log in again to go on with your work.";

export class Session {
  /** @type {Identity | undefined} */
  identity;
  /** @type {string | undefined} Why no login code may be sent from here. */
  loginRefusal;
  /** @type {Connection | undefined} It is set while requests can be sent. */
  #connection;
  #listener;
  #isPlaying = false;
  #hasHadLogin = false;
  #wasUnanswered = false;
  #wake = () => {};
  #store = keepWayBack(() => this.identity);

  /**
   * @param {Listener} listener
   * @param {boolean} isAnotherLogin Whoever was playing in this tab is not to be brought back.
   */
  constructor(listener, isAnotherLogin) {
    this.#listener = listener;
    const earlier = takeWayBack();
    this.identity = isAnotherLogin ? undefined : earlier;

    addEventListener("pagehide", () => {
      // A login that the server cannot be told to end is not left in the tab's storage.
      if (this.identity?.is_student && !this.#connection) this.#setIdentity(undefined);
      this.#connection?.close(PAGE_LEFT);
    });
    // Back may bring this very page out of a cache, for whoever is at the machine by then.
    addEventListener(
      "pageshow",
      ({ persisted }) => persisted && this.#hasHadLogin && this.signOut(),
    );
    for (const name of ["offline", "online", "visibilitychange"]) {
      addEventListener(name, () => this.#connection?.check());
    }
  }

  /**
   * @param {Request} request
   * @returns {Promise<Reply | undefined>} Its reply, unless the page is cut off.
   */
  async send(request) {
    if (!this.#connection) return undefined;
    const reply = await this.#connection.send(request);
    if (reply) this.#isPlaying = reply.status !== "login";
    else this.#wasUnanswered ||= "gesture" in request;
    return reply;
  }

  /** Connects now, in place of whatever it is waiting for. */
  retry() {
    this.#wake();
  }

  /** Ends a student's login, and leaves nothing of them in the tab. */
  async signOut() {
    this.#setIdentity(undefined);
    await this.send({ line: "quit" });
    location.reload();
  }

  /** Connects, and connects again for as long as the page is open. */
  async run() {
    let hasConnected = false;
    for (let failures = 0; ; failures += 1) {
      const { wasReady, last } = await this.#attend();
      if (wasReady) [hasConnected, failures] = [true, 0];
      const ending = last?.type === "goodbye" && wasReady && this.#isPlaying ? "quit" : last?.alert;
      const wayOn = WAYS_ON[ending ?? ""];
      if (ending === "quit" && this.identity?.is_student) return this.signOut();
      if (ending === "kicked") this.#setIdentity(undefined);

      if (wayOn) {
        this.#listener.onBreak(last?.words || "You have left.", wayOn);
        // A phone's socket may outlast its page's sleep, and so be ended as idle.
        await this.#pause(undefined, ending === "idle" && document.hidden);
      } else if (last?.type === "goodbye" && !wasReady) {
        this.#listener.onBreak(last.text);
        await this.#pause(TURNED_AWAY_MS, true);
      } else {
        const why = !hasConnected && failures > 0 ? await askWhyRefused() : undefined;
        const saved = hasConnected ? "Cut off. Your moves are saved. Reconnecting…" : "Connecting…";
        this.#listener.onBreak(why ?? saved);
        const longest = Math.min(FIRST_RETRY_MS * 2 ** failures, LONGEST_RETRY_MS);
        await this.#pause(longest * (0.5 + Math.random() / 2), true);
      }
    }
  }

  /** Follows one connection to its end, and gives the notice that it ended with. */
  async #attend() {
    /** @type {{last?: Notice, identity?: Identity}} */
    const heard = {};
    const connection = new Connection((news) => {
      if (news.type === "identity") {
        heard.identity = news;
        // Until the game is back, the way to it must not be replaced by the way to a new one.
        if (this.#connection) this.#setIdentity(news);
      } else if (news.type === "goodbye" || isEnding(news)) {
        heard.last = news;
      } else {
        this.#listener.onNotice(news);
      }
    });
    const greeting = await connection.greeting;
    if (greeting) this.loginRefusal = greeting.login_refusal;
    const start = greeting && (await this.#goBack(connection, greeting));
    if (start) {
      // A guest who finds no room keeps their way back, for when there is.
      this.#setIdentity(heard.identity ?? (this.identity?.is_student ? undefined : this.identity));
      this.#connection = connection;
      this.#isPlaying = start.reply.status !== "login";
      this.#listener.onReady(start.reply, start.remark);
      this.#wasUnanswered = false;
      await connection.closed;
    }
    connection.close();
    this.#connection = undefined;
    return { wasReady: Boolean(start), last: heard.last };
  }

  /**
   * Asks for the game that the player had, and gives the reply to begin with. Without one, the
   * connection is of no use.
   * @param {Connection} connection
   * @param {Reply} greeting
   */
  async #goBack(connection, greeting) {
    const earlier = this.identity;
    if (!earlier || (!earlier.is_student && greeting.status === "login"))
      return { reply: greeting, remark: "" };
    let reply = await connection.send({ line: earlier.way_back });
    if (!reply || ["failed", "not_saved"].includes(reply.error ?? "")) return undefined;
    if (reply.error) {
      return {
        reply: greeting,
        remark: earlier.is_student ? SIGNED_OUT : "Your earlier game is not to be had.",
      };
    }
    if (earlier.is_private && !(await connection.send({ line: "private on" }))) return undefined;
    // A restart lowers every hand. One that is still up keeps its turn.
    if (earlier.has_hand_up) await connection.send({ line: "hand" });
    if (earlier.race === "waiting") reply = await connection.send({ line: "race" });
    if (!reply) return undefined;
    const briefing = reply.board?.assignment ? reply.words : "";
    return {
      reply,
      remark: [this.#wasUnanswered && UNANSWERED, briefing].filter(Boolean).join("\n"),
    };
  }

  /** @param {Identity | undefined} identity */
  #setIdentity(identity) {
    this.identity = identity;
    this.#hasHadLogin ||= Boolean(identity?.is_student);
    this.#store();
    this.#listener.onIdentity(identity);
  }

  /**
   * Waits for `retry`, for any time that is given, or perhaps for the page or the network to return.
   * @param {number | undefined} ms
   * @param {boolean} endsOnReturn
   */
  async #pause(ms, endsOnReturn) {
    const over = new AbortController();
    await new Promise((resolve) => {
      this.#wake = () => resolve(undefined);
      if (ms !== undefined) setTimeout(resolve, ms);
      for (const name of endsOnReturn ? ["online", "visibilitychange"] : []) {
        addEventListener(name, () => document.hidden || resolve(undefined), {
          signal: over.signal,
        });
      }
    });
    over.abort();
  }
}

/** @param {Notice} notice */
function isEnding({ alert }) {
  return alert !== null && !/^(still_there|watch|hand|race)/.test(alert);
}
