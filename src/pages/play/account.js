// Logging in, and what a player can change about themselves.

import { button, html } from "../shared/dom.js";
import { VERBATIM, form, lineForm, openDialog } from "../shared/dialog.js";

/** @import { Identity, Reply } from "./connection.js" */
/** @import { Server } from "./connection.js" */

/** @param {(id: string, code: string) => Promise<Reply | undefined>} logIn */
export function loginForm(logIn) {
  const id = html("input", {
    ...VERBATIM,
    name: "id",
    required: true,
    pattern: ".*\\S.*",
    class: "first",
  });
  const code = html("input", {
    ...VERBATIM,
    name: "code",
    required: true,
    pattern: ".*\\S.*",
    placeholder: "xxxx-xxxx-xxxx",
  });
  const warning = html(
    "p",
    { class: "soft" },
    "Both are on your slip. Never type a password of your own here.",
  );
  const fields = [html("label", {}, "Your id", id), html("label", {}, "Your code", code), warning];
  return form({}, fields, "Log in", () => logIn(id.value.trim(), code.value.trim()));
}

/** @param {Server} server @param {Identity} identity */
export async function showAccount(server, identity) {
  const answer = html("p", { role: "status", class: "words" });
  /** @param {string} line */
  const change = async (line) => {
    const reply = await server.ask(line);
    answer.textContent = reply && !reply.error ? reply.words : "";
    return reply;
  };
  const isPrivate = html("input", { type: "checkbox", checked: identity.is_private });
  isPrivate.onchange = () => change(`private ${isPrivate.checked ? "on" : "off"}`);
  const names = [
    button("Hide my name", () => change("name hide")),
    button("Use my usual name", () => change("name reset")),
  ];
  const code = html("code", {}, identity.way_back.replace("resume ", ""));
  const elsewhere = html(
    "p",
    {},
    "To go on with your game on another device or in a terminal, use the code ",
    code,
    ".",
  );
  if (!(await change("name"))) return;
  openDialog(
    identity.name,
    answer,
    lineForm("A new name, of one word", "Change", (name) => change(`name ${name}`)),
    identity.is_student && html("div", { class: "buttons" }, ...names),
    html(
      "label",
      { class: "check" },
      isPrivate,
      "Play in private, so that no other player can watch",
    ),
    !identity.is_student && elsewhere,
    !identity.is_student &&
      lineForm("A code from another device", "Go on", (text) => server.attempt(`resume ${text}`)),
  );
}
