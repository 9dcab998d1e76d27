// One student or guest, in a dialog: their game, and all that staff can do for them.

import { closeDialog, openDialog } from "../shared/dialog.js";
import { badge, byId, html, paragraph, setChildren } from "../shared/dom.js";
import { ask } from "./connection.js";
import { labelled, operationForm } from "./forms.js";
import { GameView } from "./game.js";
import { gradeList, gradingForms } from "./grading.js";
import { boardListeners, lab, on, show } from "./lab.js";
import { badgesOf } from "./tile.js";

/** @import { Card, Student } from "./lab.js" */

/** @param {string | number} who A student's id, or a guest's session. */
export function openStudent(who) {
  const student = typeof who === "string" ? lab.students.get(who) : undefined;
  const findCard = () =>
    [...lab.cards.values()].findLast((card) => who === (student ? card.student : card.session));
  const player = () => ({ session: findCard()?.session ?? 0 });

  const status = html("p", { class: "badges" });
  const hand = html("div", { class: "hand" });
  const live = html("div", { class: "stack" });
  const verdicts = html("div", { class: "stack" });
  const grades = html("div", { class: "grades" });
  const message = messageForm(player);
  /** @type {GameView | undefined} */
  let game;
  /** @type {Card | undefined | null} What is described. */
  let described = null;

  const followCard = () => {
    const card = findCard();
    if (card === described) return;
    if (card?.session !== described?.session || described === null) {
      game = card && new GameView(card.session);
      setChildren(live, ...(game?.picture ?? []));
      setChildren(verdicts, ...(game?.verdicts ?? []));
      show("student", { boards: card && [card.session], hasGrades: student !== undefined });
    }
    if (JSON.stringify(card?.hand) !== JSON.stringify(described?.hand))
      describeHand(hand, card, player);
    described = card;
    message.hidden = !card;
    const about = [student?.id, student?.sections.join(", "), card && `session ${card.session}`];
    setChildren(
      status,
      about.filter(Boolean).join(" · "),
      ...(card ? badgesOf(card) : [badge("Not connected")]),
    );
    game?.refresh();
  };
  const followGrades = student ? gradeList(grades, student) : () => {};
  const followBoard = (/** @type {number} */ session) =>
    session === game?.session && game.refresh();

  const side = html(
    "div",
    { class: "stack" },
    message,
    verdicts,
    grades,
    ...(student ? [...gradingForms(student, findCard()), codeForm(student)] : []),
  );
  openDialog(
    student?.name ?? findCard()?.name ?? "",
    status,
    hand,
    html("div", { class: "student" }, live, side),
  );
  followCard();
  followGrades();
  // They have been moved to another section, or taken off the roster.
  const followClass = () => student && !lab.students.has(student.id) && closeDialog();
  const stops = [
    on(["class"], followClass),
    on(["cards"], followCard),
    on(["class", "grades"], followGrades),
  ];
  boardListeners.add(followBoard);
  const onClose = () => {
    for (const stop of stops) stop();
    boardListeners.delete(followBoard);
    show("student", {});
    // A new code must not stay in the page.
    if (status.isConnected) setChildren(byId("dialog-body"));
  };
  byId("dialog").addEventListener("close", onClose, { once: true });
}

/**
 * @param {HTMLElement} place
 * @param {Card | undefined} card
 * @param {() => unknown} player
 */
function describeHand(place, card, player) {
  if (place.contains(document.activeElement)) byId("dialog-title").focus();
  if (!card?.hand) return setChildren(place);
  const words = paragraph(
    card.hand.note ? `Their hand is up: “${card.hand.note}”` : "Their hand is up.",
  );
  setChildren(
    place,
    operationForm(
      [words],
      "Lower it",
      () => ask("lower-hand", player()),
      () => "",
      { class: "inline" },
    ),
  );
}

/** @param {() => unknown} player */
function messageForm(player) {
  const text = html("input", { required: true, autocomplete: "off", name: "message" });
  const send = () => ask("message", { player: player(), text: text.value });
  const onDone = () => {
    const said = `Sent: ${text.value}`;
    text.value = "";
    return said;
  };
  return operationForm([labelled("A message to them alone", text)], "Send", send, onDone, {
    class: "inline",
  });
}

/** @param {Student} student */
function codeForm({ id }) {
  const warning = paragraph(
    "Their old code stops working, and they are disconnected. Their work is kept.",
  );
  const onDone = (/** @type {string} */ code) =>
    html(
      "p",
      {},
      "They log in with ",
      html("code", {}, `${id} ${code}`),
      ". It cannot be shown again.",
    );
  const form = operationForm([warning], "Make a new code", () => ask("reset-code", id), onDone);
  return html("details", { id: "new-code" }, html("summary", {}, "A new code"), form);
}
