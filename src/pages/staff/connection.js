// The dashboard's WebSocket, across as many connections as it takes. No operation is ever sent twice.

/** @import { News } from "./lab.js" */

/** @typedef {{boards: number[], has_grades: boolean}} View */
/**
 * @template T
 * @typedef {{output: T, error: null} | {output: null, error: string}} Answer
 */

const KEY = "gridhall-staff-key";
/** The server sends something at least every few seconds. */
const PATIENCE_MS = 12000;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 4000;
const CUT_OFF = "the server cannot be reached, so it is not known whether that was done";

// A link that has just been opened brings the key, which the cookie is of no use without.
const given = new URLSearchParams(location.hash.slice(1)).get("key");
if (given) {
  localStorage.setItem(KEY, given);
  history.replaceState(null, "", location.pathname);
}

/** @type {WebSocket | undefined} It is set while it is open. */
let socket;
/** @type {Map<number, (answer: Answer<any>) => void>} */
const waiting = new Map();
let asked = 0;
let view = "";

/**
 * An address below this page's that tells of the class.
 * @param {string} path
 * @param {Record<string, string>} query
 */
export function withKey(path, query = {}) {
  return `${path}?${new URLSearchParams({ ...query, key: localStorage.getItem(KEY) ?? "" })}`;
}

/**
 * Has the server carry out one of the operations of server/operations.
 * @template T
 * @param {string} name
 * @param {unknown} operation
 * @returns {Promise<Answer<T>>}
 */
export async function ask(name, operation = null) {
  if (!socket) return { output: null, error: "the server cannot be reached just now" };
  const id = ++asked;
  socket.send(JSON.stringify({ ask: { id, name, operation } }));
  return new Promise((resolve) => waiting.set(id, resolve));
}

/** Tells the server what is on show, if that has changed. @param {View} shown */
export function setView(shown) {
  const message = JSON.stringify({ view: shown });
  if (message !== view) socket?.send(message);
  view = message;
}

/** Says whether the server could be told. */
export function signOut() {
  socket?.send(JSON.stringify("sign_out"));
  return socket !== undefined;
}

/**
 * Stays connected until the sign-in is over.
 * @param {{onOpen: () => void, onNews: (news: News) => void, onBreak: (words: string) => void}} listener
 */
export async function stayConnected({ onOpen, onNews, onBreak }) {
  for (let failures = 0; ; failures += 1) {
    if (await attend(onOpen, onNews)) failures = 0;
    // A script is not told why a WebSocket was refused.
    const probe = await fetch(withKey("live"), { signal: AbortSignal.timeout(PATIENCE_MS) }).catch(
      () => undefined,
    );
    if (probe?.status === 403) return;
    const needsUpgrade = probe?.status === 426 && failures > 1;
    onBreak(needsUpgrade ? await probe.text() : "Cut off, so this is out of date. Reconnecting…");
    const pause = Math.min(FIRST_RETRY_MS * 2 ** failures, LONGEST_RETRY_MS);
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
}

/**
 * Follows one connection to its end, and says whether it ever opened.
 * @param {() => void} onOpen
 * @param {(news: News) => void} onNews
 */
async function attend(onOpen, onNews) {
  const own = new WebSocket(withKey("live"));
  await new Promise((resolve) => {
    let timer = setTimeout(resolve, PATIENCE_MS);
    own.onclose = resolve;
    own.onopen = () => {
      socket = own;
      if (view) own.send(view);
      onOpen();
    };
    own.onmessage = ({ data }) => {
      clearTimeout(timer);
      timer = setTimeout(resolve, PATIENCE_MS);
      const message = JSON.parse(data);
      if (message.type !== "answer") return onNews(message);
      waiting.get(message.id)?.(message);
      waiting.delete(message.id);
    };
  });
  const hasOpened = socket === own;
  socket = undefined;
  own.onopen = own.onmessage = null;
  own.close();
  for (const resolve of waiting.values()) resolve({ output: null, error: CUT_OFF });
  waiting.clear();
  return hasOpened;
}
