// What a player has to do with the staff: a raised hand, and the race that they run.

import { lineForm, openDialog } from "../shared/dialog.js";
import { byId } from "../shared/dom.js";
import { addNotice } from "./notices.js";

/** @import { Identity, Server } from "./connection.js" */

/** @type {HTMLElement | undefined} The notice that stands while the hand is up. */
let hand;
/** @type {HTMLElement | undefined} */
let invitation;

/** Raises the hand, after asking for a note, or lowers it. @param {Server} server */
export function toggleHand(server) {
  if (hand) return server.act("hand down");
  const raise = (/** @type {string} */ note) => server.attempt(`hand ${note}`);
  const form = lineForm("A note for the staff, if you like", "Raise it", raise, false);
  form.querySelector("input")?.classList.add("first");
  return openDialog("Raise your hand", form);
}

/** @param {Server} server @param {string} words @param {() => void} onNo */
export function invite(server, words, onNo) {
  invitation?.remove();
  invitation = addNotice(
    words,
    { label: "Join", action: () => server.act("race") },
    { label: "No", action: onNo },
  );
}

/** @param {Server} server @param {Identity | undefined} identity */
export function showHandAndRace(server, identity) {
  if (identity?.has_hand_up) {
    if (!hand?.isConnected)
      hand = addNotice("Your hand is up.", {
        label: "Lower it",
        action: () => server.act("hand down"),
      });
  } else {
    hand?.remove();
    hand = undefined;
  }
  byId("hand-label").textContent = hand ? "Lower hand" : "Raise hand";
  byId("race").hidden = identity?.race !== "invited";
  if (identity?.race !== "invited") invitation?.remove();
}
