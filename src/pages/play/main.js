// The play page: takes each reply to the part of the page that shows it, and each button to its line.

import { byId, html, isEnabled, setChildren } from "../shared/dom.js";
import { loginForm, showAccount } from "./account.js";
import { setClock } from "./clock.js";
import { closeDialog, isDialogOpen, lineForm, openDialog } from "../shared/dialog.js";
import { runDrawers } from "./drawers.js";
import { explain, showRules } from "./explain.js";
import { invite, showHandAndRace, toggleHand } from "./hand-and-race.js";
import { showAssignments, showHistory, showPlayers, showScores } from "./lists.js";
import { PASTE_PROMPT, chooseGame, pastePuzzle } from "./menu.js";
import { addNotice, hideBreak, showBreak, toast } from "./notices.js";
import { Session } from "./session.js";
import { Table } from "./table.js";
import { Transcript } from "./transcript.js";
import { VIEWING_PROMPT, Viewing } from "./viewing.js";

/** @import { Attempt, Identity, Notice, Reply, Request } from "./connection.js" */
/** @import { Server } from "./connection.js" */
/** @import { Choice } from "./table.js" */

/** A slip's link has a login after its `#`, and a friend's has a puzzle. Neither stays in the address. */
const link = new URLSearchParams(location.hash.slice(1));
// A browser lists an address in its history unless it has been redirected from there.
if (location.hash) location.replace("#");
history.replaceState(null, "", location.pathname);
addEventListener("hashchange", () => location.hash && location.reload());

/** @type {Server} */
const server = {
  ask: (line) => send({ line }, false),
  async act(line) {
    const wasInDialog = isDialogOpen();
    closeDialog();
    return leaveDialog(await send({ line }), line, wasInDialog);
  },
  async attempt(line) {
    const reply = await send({ line });
    return !reply || reply.error ? reply : leaveDialog(reply, line, true);
  },
};
const table = new Table(async (gesture) => show(await send({ gesture })));
const viewing = new Viewing(table, () => server.act("board"));
const transcript = new Transcript(async (line) => show(await send({ line })));
const session = new Session({ onReady, onNotice, onIdentity, onBreak }, link.has("code"));

/** @type {Reply | undefined} The latest that had the player's own game. */
let latest;
let unanswered = 0;

/** @param {Request} request @param {boolean} isTranscribed */
async function send(request, isTranscribed = true) {
  byId("message").classList.toggle("busy", ++unanswered > 0);
  const reply = await session.send(request);
  byId("message").classList.toggle("busy", --unanswered > 0);
  if (!reply) return undefined;
  const line = "line" in request ? request.line : reply.gesture?.line;
  if (line !== undefined && isTranscribed) transcript.addReply(line, reply);
  // Any line ends a replay or a watch, even one that only fills a dialog.
  if (!table.game && reply.game && reply.prompt !== VIEWING_PROMPT) showGame(reply, "");
  return reply;
}

/**
 * Shows a reply, and puts the keyboard on the board if a dialog has led there.
 * @param {Reply | undefined} reply
 * @param {string} line
 * @param {boolean} wasInDialog
 */
function leaveDialog(reply, line, wasInDialog) {
  if (wasInDialog) closeDialog();
  show(reply, line);
  if (wasInDialog && table.game && !isDialogOpen()) table.input.focus();
  return reply;
}

/**
 * @param {Reply | undefined} reply
 * @param {string} [line] The line of the button that it answers.
 */
function show(reply, line) {
  if (!reply) return undefined;
  if (reply.prompt === VIEWING_PROMPT) {
    if (line?.startsWith("replay")) viewing.replay(reply, () => session.send({ line: "" }));
    else viewing.onReply(reply);
  } else if (line && reply.prompt === PASTE_PROMPT) {
    // The paste is begun again when there is something to send.
    server.ask("board");
    pastePuzzle(server, line);
  } else {
    const isShownApart = line !== undefined && !reply.error && explain(reply, line);
    // These say in a move's spelling what the board shows.
    const isPlainToSee = !reply.error && /^(undo|redo)/.test(line ?? "");
    showGame(
      reply,
      isShownApart || isPlainToSee ? "" : reply.words || (line && reply.error ? reply.text : ""),
    );
  }
  return reply;
}

/** @param {Reply} reply @param {string} words */
function showGame(reply, words) {
  const { game, offers, error } = reply;
  byId("door").hidden = game !== null;
  byId("table").hidden = byId("hall").hidden = game === null;
  if (!game) return showDoor(words, error !== null);
  setChildren(byId("door-form"));
  latest = reply;
  viewing.stop();
  const changes = table.showGame(reply, game, session.identity);
  const offered = isDialogOpen() ? [] : offers.map(({ label, line }) => choice(label, line));
  const choices = offered.length > 0 ? offered : whatNext(reply);
  const { rules, task, symbols } = game.controls;
  const opening =
    game.can_undo || game.can_redo ? "" : symbols.length > 0 ? rules : `${rules}\n${task}`;
  const attempt = reply.board?.attempt;
  const question =
    attempt?.check === "rules" && attempt.question && `Question: ${attempt.question}`;
  table.say(
    {
      words: [words || opening.trim(), question].filter(Boolean).join("\n"),
      verdict: game.verdict,
      choices,
      isRefusal: error !== null && error !== "withheld",
    },
    changes,
  );
}

/** @param {string} label @param {string} line @returns {Choice} */
function choice(label, line) {
  return { label, action: () => server.act(line) };
}

/** @param {Reply} reply */
function whatNext({ status, board, game, error }) {
  const assignments = { label: "Assignments", action: () => showAssignments(server) };
  const fresh = { label: "Deal a new puzzle that has help", action: ACTIONS["new-game"] };
  if (game?.racer && (status === "won" || session.identity?.race !== "racing"))
    return [session.identity?.is_student ? assignments : { ...fresh, label: "New game" }];
  if (game?.racer) return status === "stuck" ? [choice("Start over", "restart")] : [];
  if (error === "withheld" && !board?.assignment) return [fresh];
  const attempt = board?.attempt;
  if (attempt && !attempt.question)
    return [
      board.assignment ? assignments : choice("Practice again", `practice ${attempt.series}`),
    ];
  if (attempt?.check === "rules") return [{ label: "Answer", action: () => askForAnswer(attempt) }];
  if (status === "won") return [board?.assignment ? assignments : choice("Another game", "new")];
  if (status !== "stuck") return [];
  return [
    choice("Start over", "restart"),
    ...(board?.assignment || attempt ? [] : [choice("See why", "review")]),
  ];
}

/** @param {Attempt} attempt */
function askForAnswer({ question }) {
  const form = lineForm("Your answer", "Answer", (text) => server.attempt(`answer ${text}`));
  openDialog("Answer", html("p", { class: "words" }, question), form);
}

/**
 * Asks for a login in place of a game. What has been typed stays, however often the page reconnects.
 * @param {string} words
 * @param {boolean} isRefusal
 */
function showDoor(words, isRefusal) {
  if (session.loginRefusal) return setChildren(byId("door-form"), loginRefusal());
  const form = byId("door-form").querySelector("form") ?? loginForm(logIn);
  byId("door-form").querySelector(":scope > p")?.remove();
  byId("door-form").prepend(html("p", { role: isRefusal && "alert" }, words || "Log in to play."));
  if (form.isConnected) return;
  byId("door-form").append(form);
  form.querySelector("input")?.focus();
}

function loginRefusal() {
  return html("p", { class: "words" }, session.loginRefusal);
}

/** @param {string} id @param {string} code */
async function logIn(id, code) {
  // A slip's link brings a code unasked. It is not sent only to be refused.
  const reply = await server.attempt(session.loginRefusal ? "login" : `login ${id} ${code}`);
  if (!reply || reply.error) return reply;
  if (link.has("play")) await followLink(reply);
  else if (reply.data?.length && !reply.board?.assignment)
    await showAssignments(server, session.identity?.name);
  return reply;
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
  hideBreak();
  transcript.addReply(undefined, reply);
  showGame(reply, remark || (reply.game ? "" : reply.words));
  followLink(reply);
}

/** @param {string} words @param {string} [label] */
function onBreak(words, label) {
  showBreak(words, label ? { label, action: () => session.retry() } : undefined);
}

/** @param {Identity | undefined} identity */
function onIdentity(identity) {
  if (identity) setClock(identity.now);
  const hasClass = identity !== undefined && identity.logins !== "none";
  byId("account-name").textContent = identity?.name ?? "Guest";
  showHandAndRace(server, identity);
  byId("log-in").hidden = !hasClass || identity.is_student;
  byId("assignments").hidden = byId("sign-out").hidden = !identity?.is_student;
}

/** @param {Notice} notice */
function onNotice(notice) {
  transcript.addNotice(notice);
  if (notice.pictures.length > 0) return viewing.onBoard(notice);
  if (notice.alert?.startsWith("race")) return onRace(notice);
  if (notice.alert === "watch_over") server.act("board");
  if (/^(watch|hand)/.test(notice.alert ?? "")) return toast(notice.words);
  const stay = () => server.ask("board").then(() => table.input.focus());
  const choices = {
    yes: { label: "Yes", action: stay },
    ok: { label: "OK", action: () => table.input.focus() },
  };
  addNotice(notice.words, notice.alert === "still_there" ? choices.yes : choices.ok);
}

/** @param {Notice} notice */
async function onRace({ alert, words }) {
  if (alert === "race_open") return invite(server, words, () => table.input.focus());
  if (alert === "race_over" && table.game?.racer && latest) return showGame(latest, words);
  if (alert !== "race_begun") return toast(words);
  setChildren(byId("toasts"));
  closeDialog();
  const reply = await server.ask("board");
  if (reply) showGame(reply, words);
  table.input.focus();
}

/** @type {Record<string, () => unknown>} */
const ACTIONS = {
  "new-game": () => chooseGame(server, latest?.board?.game ?? ""),
  assignments: () => showAssignments(server),
  hand: () => toggleHand(server),
  players: () => showPlayers(server),
  scores: () => showScores(server, latest?.board?.game ?? ""),
  history: () => showHistory(server),
  account: () => session.identity && showAccount(server, session.identity),
  "log-in": () => openDialog("Log in", session.loginRefusal ? loginRefusal() : loginForm(logIn)),
  "sign-out": () => session.signOut(),
  rules: () => table.game && showRules(table.game.controls),
};
for (const line of [
  "undo",
  "redo",
  "hint",
  "restart",
  "check",
  "solve",
  "review",
  "share",
  "race",
  "skip",
  "finish",
]) {
  ACTIONS[line] = () => server.act(line);
}
for (const [id, action] of Object.entries(ACTIONS)) {
  byId(id).onclick = () => !isEnabled(byId(id)) || action();
}

addEventListener("keydown", (event) => {
  if (
    event.defaultPrevented ||
    event.target instanceof HTMLInputElement ||
    isDialogOpen() ||
    !table.game ||
    event.altKey
  )
    return;
  const key = event.key.toLowerCase();
  const isCommand = event.ctrlKey || event.metaKey;
  const id = isCommand
    ? { z: event.shiftKey ? "redo" : "undo", y: "redo" }[key]
    : key === "h" && !event.repeat && "hint";
  if (id) byId(id).click();
  else if (key.startsWith("arrow") && !byId("transcript").contains(document.activeElement))
    table.input.focus();
  else if (isCommand || !table.input.onKey(event)) return;
  event.preventDefault();
});

runDrawers();
session.run();
