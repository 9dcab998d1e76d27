// The play page: takes each reply to the part of the page that shows it, and each button to its line.

import { button, byId, html, setChildren } from "../shared/dom.js";
import * as dialogs from "./dialogs.js";
import { showAssignments, showHistory, showPlayers, showScores } from "./lists.js";
import { Session } from "./session.js";
import { Table } from "./table.js";
import { Transcript } from "./transcript.js";
import { VIEWING_PROMPT, Viewing } from "./viewing.js";

/** @import { Identity, Notice, Reply, Request } from "./connection.js" */
/** @import { Choice } from "./table.js" */

const MOST_NOTICES = 3;

/** A slip's link has a login after its `#`, and a friend's has a puzzle. Neither stays in the address. */
const link = new URLSearchParams(location.hash.slice(1));
history.replaceState(null, "", location.pathname);
addEventListener("hashchange", () => location.reload());

/** @type {dialogs.Server} */
const server = {
  ask: (line) => send({ line }),
  async act(line) {
    dialogs.closeDialog();
    return show(await send({ line }), line);
  },
  async attempt(line) {
    const reply = await send({ line });
    if (!reply || reply.error) return reply;
    dialogs.closeDialog();
    return show(reply, line);
  },
};
const table = new Table(async (gesture) => show(await send({ gesture })));
const viewing = new Viewing(table, server.act);
const transcript = new Transcript(async (line) => show(await send({ line })));
const session = new Session({ onReady, onNotice, onIdentity, onBreak }, link.has("code"));

/** @type {Reply | undefined} The latest that had the player's own game. */
let latest;
let unanswered = 0;

/** @param {Request} request */
async function send(request) {
  byId("message").classList.toggle("busy", ++unanswered > 0);
  const reply = await session.send(request);
  byId("message").classList.toggle("busy", --unanswered > 0);
  if (!reply) return undefined;
  const line = "line" in request ? request.line : reply.gesture?.line;
  if (line !== undefined) transcript.addReply(line, reply);
  // Any line ends a replay or a watch, even one that only fills a dialog.
  if (!table.game && reply.game && reply.prompt !== VIEWING_PROMPT) showGame(reply, "");
  return reply;
}

/**
 * @param {Reply | undefined} reply
 * @param {string} [line] The line of the button that it answers.
 */
function show(reply, line) {
  if (!reply) return undefined;
  if (reply.prompt === VIEWING_PROMPT) {
    if (line?.startsWith("replay") || line?.startsWith("watch")) viewing.stop();
    viewing.onReply(reply);
  } else if (line && reply.prompt === dialogs.PASTE_PROMPT) {
    // The paste is begun again when there is something to send.
    server.ask("board");
    dialogs.pastePuzzle(server, line);
  } else {
    const isShownApart = line !== undefined && !reply.error && openOver(reply, line);
    showGame(reply, isShownApart ? "" : reply.words || (line && reply.error ? reply.text : ""));
  }
  return reply;
}

/**
 * Opens a dialog for a reply that is too much for the table.
 * @param {Reply} reply
 * @param {string} line
 */
function openOver(reply, line) {
  const [command] = line.split(" ");
  if (command === "share") dialogs.showShare(reply);
  else if (command === "review") dialogs.showPictures("Review", reply);
  else if (reply.pictures.length > 0) dialogs.showPictures("Solution", reply);
  else if (command === "help") dialogs.openDialog("How it works", html("pre", {}, reply.words));
  else return false;
  return true;
}

/** @param {Reply} reply @param {string} words */
function showGame(reply, words) {
  const { game, offers, error } = reply;
  byId("door").hidden = game !== null;
  byId("table").hidden = byId("hall").hidden = game === null;
  if (!game) return showDoor(words);
  setChildren(byId("door-form"));
  latest = reply;
  viewing.stop();
  const changes = table.showGame(reply, game, session.identity?.logins !== "none");
  const offered = dialogs.isDialogOpen() ? [] : offers.map(({ label, line }) => choice(label, line));
  const choices = offered.length > 0 ? offered : whatNext(reply);
  const { rules, task, symbols } = game.controls;
  const opening = game.can_undo || game.can_redo ? "" : symbols.length > 0 ? rules : `${rules}\n${task}`;
  table.say({ words: words || opening, verdict: game.verdict, choices, isRefusal: error !== null }, changes);
}

/** @param {string} label @param {string} line @returns {Choice} */
function choice(label, line) {
  return { label, action: () => server.act(line) };
}

/** @param {Reply} reply */
function whatNext({ status, board, error }) {
  const assignments = { label: "Assignments", action: () => showAssignments(server) };
  const fresh = { label: "Deal a new puzzle that has help", action: ACTIONS["new-game"] };
  if (error === "withheld" && !board?.assignment) return [fresh];
  if (status === "won") return [board?.assignment ? assignments : choice("Another game", "new")];
  if (status !== "stuck") return [];
  return [choice("Start over", "restart"), ...(board?.assignment ? [] : [choice("See why", "review")])];
}

/**
 * Asks for a login in place of a game. What has been typed stays, however often the page reconnects.
 * @param {string} words
 */
function showDoor(words) {
  const form = byId("door-form").querySelector("form") ?? dialogs.loginForm(logIn);
  byId("door-form").querySelector(":scope > p")?.remove();
  byId("door-form").prepend(dialogs.paragraph(words || "Log in to play."));
  if (form.isConnected) return;
  byId("door-form").append(form);
  form.querySelector("input")?.focus();
}

/** @param {string} id @param {string} code */
async function logIn(id, code) {
  const reply = await server.attempt(`login ${id} ${code}`);
  if (!reply || reply.error) return reply;
  table.input.focus();
  if (link.has("play")) await followLink(reply);
  else if (reply.data?.length && !reply.board?.assignment) await showAssignments(server);
  return reply;
}

function askForLogin() {
  dialogs.openDialog("Log in", dialogs.loginForm(logIn));
}

/**
 * Does what the address asked for, once.
 * @param {Reply} reply The latest.
 */
async function followLink(reply) {
  const [id, code, puzzle] = ["id", "code", "play"].map((name) => link.get(name));
  if (code) {
    const answer = await logIn(id ?? "", code);
    if (answer) link.delete("code");
    if (answer?.error) show(answer);
  } else if (puzzle && reply.game) {
    link.delete("play");
    await server.act(`play ${puzzle.replace(/[^a-z]/gi, "")}`);
  }
}

/** @param {Reply} reply @param {string} remark */
function onReady(reply, remark) {
  byId("link").hidden = true;
  document.body.classList.remove("cut-off");
  transcript.addReply(undefined, reply);
  showGame(reply, remark || (reply.game ? "" : reply.words));
  followLink(reply);
}

/** @param {string} words @param {string} [action] */
function onBreak(words, action) {
  document.body.classList.add("cut-off");
  const banner = byId("link");
  if (banner.hidden || banner.firstChild?.textContent !== words) {
    const way = action && button(action, () => session.retry(), { class: "primary" });
    banner.hidden = false;
    setChildren(banner, dialogs.paragraph(words), way);
    if (way) {
      dialogs.closeDialog();
      way.focus();
    }
  }
}

/** @param {Identity | undefined} identity */
function onIdentity(identity) {
  const hasClass = identity !== undefined && identity.logins !== "none";
  byId("account-name").textContent = identity?.name ?? "Guest";
  byId("assignments").hidden = !hasClass;
  byId("log-in").hidden = !hasClass || identity.is_student;
  byId("sign-out").hidden = !identity?.is_student;
}

/** @param {Notice} notice */
function onNotice(notice) {
  transcript.addNotice(notice);
  if (notice.pictures.length > 0) return viewing.onBoard(notice);
  if (notice.alert === "watch_over") server.act("board");
  const isStillThere = notice.alert === "still_there";
  const dismiss = () => {
    shown.remove();
    table.input.focus();
    if (isStillThere) server.ask("board");
  };
  const shown = html("div", { class: "notice" }, dialogs.paragraph(notice.words), button(isStillThere ? "Yes" : "OK", dismiss));
  byId("news").append(shown);
  if (byId("news").childElementCount > MOST_NOTICES) byId("news").firstElementChild?.remove();
}

/** @type {Record<string, () => unknown>} */
const ACTIONS = {
  "new-game": () => dialogs.chooseGame(server, latest?.board?.game ?? ""),
  assignments: () => (session.identity?.is_student ? showAssignments(server) : askForLogin()),
  players: () => showPlayers(server),
  scores: () => showScores(server),
  history: () => showHistory(server),
  account: () => session.identity && dialogs.showAccount(server, session.identity),
  "log-in": askForLogin,
  "sign-out": () => session.signOut(),
  rules: () => table.game && dialogs.showRules(table.game.controls),
};
for (const line of ["undo", "redo", "hint", "restart", "check", "solve", "review", "share"]) {
  ACTIONS[line] = () => server.act(line);
}
for (const [id, action] of Object.entries(ACTIONS)) {
  byId(id).onclick = () => byId(id).getAttribute("aria-disabled") === "true" || action();
}

/** A drawer opens from its opener, and any other click or Escape shuts it. @param {Event} event */
function toggleDrawers({ target, type }) {
  for (const opener of document.querySelectorAll("button.opener")) {
    const wasOpen = opener.getAttribute("aria-expanded") === "true";
    const isOwn = type === "click" && target instanceof Node && opener.contains(target);
    const losesFocus = wasOpen && opener.nextElementSibling?.contains(document.activeElement);
    opener.setAttribute("aria-expanded", String(isOwn && !wasOpen));
    if (isOwn) opener.nextElementSibling?.scrollIntoView({ block: "nearest" });
    if (losesFocus && opener instanceof HTMLElement) opener.focus();
  }
}
addEventListener("click", toggleDrawers, true);

addEventListener("keydown", (event) => {
  if (event.key === "Escape") toggleDrawers(event);
  if (event.target instanceof HTMLInputElement || dialogs.isDialogOpen() || !table.game || event.altKey) return;
  const key = event.key.toLowerCase();
  const isCommand = event.ctrlKey || event.metaKey;
  const id = isCommand ? { z: event.shiftKey ? "redo" : "undo", y: "redo" }[key] : key === "h" && !event.repeat && "hint";
  if (id) byId(id).click();
  else if (key.startsWith("arrow") && event.target === document.body) table.input.focus();
  else if (isCommand || !table.input.onKey(event)) return;
  event.preventDefault();
});

session.run();
