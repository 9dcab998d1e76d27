// The dialogs that only tell: the rules, a lesson, a review, a solution, and how to share.

import { clamped } from "../shared/basics.js";
import { Board } from "../shared/board.js";
import { button, enable, html, paragraph } from "../shared/dom.js";
import { openDialog } from "../shared/dialog.js";

/** @import { Picture } from "../shared/picture.js" */
/** @import { Controls, Reply } from "./connection.js" */

/**
 * Opens a dialog for a reply that is too much for the table.
 * @param {Reply} reply
 * @param {string} line What it answers.
 * @returns {boolean} Whether it was one.
 */
export function explain(reply, line) {
  const [command] = line.split(" ");
  if (command === "share") showShare(reply);
  else if (command === "review") showReview(reply);
  else if (reply.pictures.length > 0) showSolution(reply.pictures);
  else if (command === "help") openDialog("How it works", html("pre", {}, reply.words));
  else return false;
  return true;
}

/** @param {Reply} reply */
function showShare({ offers: [{ label: code }] }) {
  const link = html("input", {
    readonly: true,
    value: new URL(`#play=${code}`, location.href).href,
  });
  const copied = html("p", { role: "status" });
  const copy = () => {
    link.select();
    // A page that came without HTTPS has no `navigator.clipboard`.
    copied.textContent = document.execCommand("copy") ? "Copied." : "Copy it from the box.";
  };
  openDialog(
    "Share this puzzle",
    html(
      "div",
      { class: "inline" },
      html("label", {}, "Send a friend this link", link),
      button("Copy", copy, { class: "primary first" }),
    ),
    copied,
    html("p", {}, "Or they can give the code ", html("code", {}, code), " under New game."),
  );
}

/** @param {Reply} reply */
function showReview({ words, pictures }) {
  const [heading, ...lines] = words.split("\n");
  const waiting = [...pictures];
  // The findings begin each mistake on a line of its own, in the order of the pictures.
  const findings = lines.flatMap((line) => {
    const picture = line.startsWith("Move ") && waiting.shift();
    if (!picture) return [paragraph(line)];
    const stage = html("div");
    new Board(stage, "table").draw(picture);
    return [
      html("figure", {}, stage, html("figcaption", { class: "soft" }, `${picture.title}.`)),
      paragraph(line),
    ];
  });
  openDialog("Review", html("h3", {}, heading), ...findings);
}

/** @param {Picture[]} pictures The finished board, or each move on the way to it. */
function showSolution(pictures) {
  const [stage, caption] = [html("div"), html("p", { role: "status" })];
  const board = new Board(stage, "table");
  let index = 0;
  /** @param {number} step */
  const move = (step) => {
    index = clamped(index + step, pictures.length);
    board.draw(pictures[index]);
    const way = board.describePath(pictures[index].sketches.flatMap((sketch) => sketch.path));
    caption.textContent = `Move ${index + 1} of ${pictures.length}: ${way}`;
    enable(back, index > 0);
    enable(next, index < pictures.length - 1);
  };
  const [back, next] = [
    button("Back", () => move(-1)),
    button("Next", () => move(1), { class: "primary first" }),
  ];
  move(0);
  const hasSteps = pictures[0].sketches.length > 0;
  openDialog(
    "Solution",
    stage,
    hasSteps && caption,
    hasSteps && html("div", { class: "buttons tabs" }, back, next),
  );
}

/** @param {Controls} controls */
export function showRules({ rules, task, symbols }) {
  const writing = [
    [
      symbols.length > 9 ? `1 to 9, A to ${symbols.at(-1)}` : `1 to ${symbols.at(-1)}`,
      "write a digit, or take it out again",
    ],
    ["Shift and a digit", "write a note"],
    ["N, R", "take up the pen for notes or for ruling out, or put it down"],
    ["Shift and arrows", "choose several squares"],
    ["Delete", "empty a square"],
  ];
  const keys = [
    ["Arrows", "move about the board"],
    ...(symbols.length > 0 ? writing : [["Enter or Space", "pick up, and put down"]]),
    ["Ctrl-Z, Ctrl-Y", "undo, redo"],
    ["H", "ask for a hint"],
  ];
  const padFirst =
    "With no square chosen, choose a digit on the pad first, and then each square that it goes in. Notes are for your own use, and hints build on what you rule out. A corner marks your last move.";
  openDialog(
    "How to play",
    paragraph(rules),
    paragraph([task, symbols.length > 0 && padFirst].filter(Boolean).join(" ")),
    html(
      "dl",
      { class: "keys" },
      ...keys.flatMap(([key, use]) => [html("dt", {}, key), html("dd", {}, use)]),
    ),
  );
}
