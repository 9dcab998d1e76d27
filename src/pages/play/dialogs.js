// The one dialog, and the forms that go in it.

import { Board } from "../shared/board.js";
import { button, byId, capitalized, html, setChildren } from "../shared/dom.js";

/** @import { Picture } from "../shared/board.js" */
/** @import { Attributes, Child } from "../shared/dom.js" */
/** @import { Controls, Identity, Menu, Reply } from "./connection.js" */

/**
 * The ways to send a line. Each gives its reply, unless the page is cut off.
 * @typedef {object} Server
 * @property {(line: string) => Promise<Reply | undefined>} ask Leaves the table's words as they are.
 * @property {(line: string) => Promise<Reply | undefined>} act Closes the dialog, and shows the reply.
 * @property {(line: string) => Promise<Reply | undefined>} attempt Does so unless it is refused.
 */

/** The prompt for the next row of a pasted puzzle. */
export const PASTE_PROMPT = "More rows: ";

/** @type {Attributes} */
const VERBATIM = { autocomplete: "off", autocapitalize: "none", autocorrect: "off", spellcheck: "false" };

const dialog = byId("dialog", HTMLDialogElement);
byId("dialog-close").onclick = closeDialog;
dialog.addEventListener("pointerdown", ({ target }) => target === dialog && closeDialog());

/** @param {string} title @param {Child[]} content */
export function openDialog(title, ...content) {
  byId("dialog-title").textContent = title;
  setChildren(byId("dialog-body"), ...content);
  if (!dialog.open) dialog.showModal();
  byId("dialog-body").scrollTop = 0;
  /** @type {HTMLElement} */ (dialog.querySelector(".first") ?? byId("dialog-title")).focus();
}

export function closeDialog() {
  dialog.close();
}

export function isDialogOpen() {
  return dialog.open;
}

/** @param {string} words */
export function paragraph(words) {
  return html("p", { class: "words" }, words);
}

/**
 * One thing in a list, with what can be done to it.
 * @param {Child[]} name
 * @param {string} detail
 * @param {Child[]} buttons
 */
export function row(name, detail, ...buttons) {
  const about = html("div", {}, html("strong", {}, ...name), detail && html("p", { class: "soft" }, detail));
  return html("li", {}, about, html("div", { class: "buttons" }, ...buttons));
}

/**
 * A form that says why it was refused.
 * @param {Attributes} attributes
 * @param {HTMLElement[]} fields
 * @param {string} verb
 * @param {() => Promise<Reply | undefined>} submit
 */
function form(attributes, fields, verb, submit) {
  const [go, alert] = [html("button", { class: "primary" }, verb), html("p", { role: "alert", class: "words" })];
  const made = html("form", attributes, ...fields, go, alert);
  made.onsubmit = async (event) => {
    event.preventDefault();
    if (go.hasAttribute("aria-disabled")) return;
    go.setAttribute("aria-disabled", "true");
    alert.textContent = "";
    const reply = await submit();
    go.removeAttribute("aria-disabled");
    if (!reply) alert.textContent = "The server cannot be reached just now. Try again in a moment.";
    else if (reply.error) alert.textContent = reply.words || reply.text;
  };
  return made;
}

/**
 * A form of one short field.
 * @param {string} label
 * @param {string} verb
 * @param {(text: string) => Promise<Reply | undefined>} submit
 * @param {boolean} isRequired
 */
export function lineForm(label, verb, submit, isRequired = true) {
  const field = html("input", { ...VERBATIM, required: isRequired });
  return form({ class: "inline" }, [html("label", {}, label, field)], verb, () => submit(field.value.trim()));
}

/** @param {(id: string, code: string) => Promise<Reply | undefined>} logIn */
export function loginForm(logIn) {
  const id = html("input", { ...VERBATIM, name: "id", required: true, pattern: ".*\\S.*", class: "first" });
  const code = html("input", { ...VERBATIM, name: "code", required: true, pattern: ".*\\S.*", placeholder: "xxxx-xxxx-xxxx" });
  const warning = html("p", { class: "soft" }, "Both are on your slip. Never type a password of your own here.");
  const fields = [html("label", {}, "Your id", id), html("label", {}, "Your code", code), warning];
  return form({}, fields, "Log in", () => logIn(id.value.trim(), code.value.trim()));
}

/** @param {Server} server @param {string} current The name of the game in hand. */
export async function chooseGame(server, current) {
  const menus = (await server.ask("boards"))?.menus;
  if (!menus) return;
  const list = html("ul", { class: "rows menus" });
  /** @param {Menu} menu */
  const show = (menu) => {
    for (const [index, tab] of tabs.entries()) tab.setAttribute("aria-pressed", String(menus[index] === menu));
    const rows = menu.rows.map(({ name, summary, offers }) => {
      const buttons = offers.map(({ label, line }) => {
        return button(capitalized(label), () => server.act(line), { "aria-label": `${label}: ${name}` });
      });
      return row([capitalized(name)], summary, ...buttons);
    });
    setChildren(list, ...rows);
  };
  const tabs = menus.map((menu) => button(menu.title, () => show(menu)));
  show(menus.find((menu) => menu.title.toLowerCase().startsWith(current)) ?? menus[0]);
  const other = lineForm("A friend's code, or another board, such as 3x7", "Play", (text) => server.attempt(`play ${text}`));
  openDialog("New game", html("div", { class: "buttons tabs" }, ...tabs), list, other);
}

/**
 * Takes a puzzle's rows, and sends them after the line that asks for a paste.
 * @param {Server} server
 * @param {string} opening That line.
 */
export function pastePuzzle(server, opening) {
  const field = html("textarea", { ...VERBATIM, rows: 11, required: true, class: "first" });
  const label = html("label", {}, "Paste or type the grid, with a dot or a 0 for each empty square", field);
  const load = async () => {
    // An empty line would end the paste.
    for (const line of [opening, ...field.value.split("\n").filter((text) => text.trim())]) {
      const reply = await server.ask(line);
      if (reply?.prompt !== PASTE_PROMPT) return reply;
    }
    return server.attempt("");
  };
  openDialog("Your own puzzle", form({}, [label], "Play it", load));
}

/** @param {Server} server @param {Identity} identity */
export function showAccount(server, identity) {
  const answer = html("p", { role: "status", class: "words" });
  /** @param {string} line */
  const change = async (line) => {
    const reply = await server.ask(line);
    answer.textContent = reply && !reply.error ? reply.words : "";
    return reply;
  };
  const isPrivate = html("input", { type: "checkbox", checked: identity.is_private });
  isPrivate.onchange = () => change(`private ${isPrivate.checked ? "on" : "off"}`);
  const names = [button("Hide my name", () => change("name hide")), button("Use my usual name", () => change("name reset"))];
  const code = html("code", {}, identity.way_back.replace("resume ", ""));
  const elsewhere = html("p", {}, "To go on with your game on another device or in a terminal, use the code ", code, ".");
  openDialog(
    identity.name,
    lineForm("The name that others see", "Change", (name) => change(`name ${name}`)),
    identity.is_student && html("div", { class: "buttons" }, ...names),
    html("label", { class: "check" }, isPrivate, "Play in private, so that no one can watch"),
    answer,
    !identity.is_student && elsewhere,
    !identity.is_student && lineForm("A code from another device", "Go on", (text) => server.attempt(`resume ${text}`)),
  );
}

/** @param {Reply} reply The answer to `share`. */
export function showShare({ offers: [{ label }] }) {
  const link = html("input", { readonly: true, value: new URL(`#play=${label}`, location.href).href, class: "first" });
  link.onfocus = () => link.select();
  const code = html("p", {}, "Or they can give the code ", html("code", {}, label), " under New game.");
  openDialog("Share this puzzle", html("label", {}, "Send a friend this link", link), code);
}

/**
 * Shows a review or a solution.
 * @param {string} title
 * @param {Reply} reply
 */
export function showPictures(title, { words, pictures }) {
  /** @param {Picture} picture */
  const figure = (picture) => {
    const stage = html("div");
    new Board(stage, "table").draw(picture);
    const caption = `${picture.title}: the cross marks the mistake, and any tick a better move.`;
    return html("figure", {}, stage, picture.sketches.length > 0 && html("figcaption", { class: "soft" }, caption));
  };
  openDialog(title, ...words.split("\n").map(paragraph), ...pictures.map(figure));
}

/** @param {Controls} controls */
export function showRules({ rules, task, symbols }) {
  const writing = [
    [symbols.length > 9 ? `1 to 9, A to ${symbols.at(-1)}` : `1 to ${symbols.at(-1)}`, "write a digit, or take it out again"],
    ["Shift and a digit", "write a note"],
    ["N", "change between digits and notes"],
    ["Delete", "empty a square"],
  ];
  const keys = [
    ["Arrows", "move about the board"],
    ...(symbols.length > 0 ? writing : [["Enter or Space", "pick up, and put down"]]),
    ["Ctrl-Z, Ctrl-Y", "undo, redo"],
    ["H", "ask for a hint"],
  ];
  const padFirst = "With no square chosen, choose a digit on the pad first, and then each square that it goes in.";
  openDialog(
    "How to play",
    paragraph(rules),
    paragraph([task, symbols.length > 0 && padFirst].filter(Boolean).join(" ")),
    html("h3", {}, "Keys"),
    html("dl", {}, ...keys.flatMap(([key, use]) => [html("dt", {}, key), html("dd", {}, use)])),
  );
}
