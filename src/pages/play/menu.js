// Choosing a game. The server says what there is.

import { capitalized } from "../shared/basics.js";
import { Board } from "../shared/board.js";
import { button, html, setChildren } from "../shared/dom.js";
import { VERBATIM, form, lineForm, openDialog, row } from "../shared/dialog.js";

/** @import { Picture } from "../shared/picture.js" */
/** @import { Menu, MenuRow } from "./connection.js" */
/** @import { Server } from "./connection.js" */

/** The prompt for the next row of a pasted puzzle. */
export const PASTE_PROMPT = "More rows: ";

/** @param {Server} server @param {string} current The name of the game in hand. */
export async function chooseGame(server, current) {
  const menus = (await server.ask("boards"))?.menus;
  if (!menus) return;
  const boards = html("div", { class: "menus" });
  /** @param {MenuRow[]} rows */
  const list = (rows) => html("ul", { class: "rows" }, ...rows.map((it) => menuRow(server, it)));
  /** @param {Menu} menu */
  const show = (menu) => {
    for (const [index, tab] of tabs.entries())
      tab.setAttribute("aria-pressed", String(menus[index] === menu));
    const more = html("details", {}, html("summary", {}, "Other sizes"), list(menu.more));
    setChildren(boards, list(menu.rows), menu.more.length > 0 && more);
  };
  const tabs = menus.map((menu) => button(menu.title, () => show(menu)));
  show(menus.find((menu) => menu.title.toLowerCase().startsWith(current)) ?? menus[0]);
  const other = lineForm("A friend's code, or a board by its name or size", "Play", (text) =>
    server.attempt(`play ${text}`),
  );
  openDialog("New game", html("div", { class: "buttons tabs" }, ...tabs), boards, other);
}

/** @param {Server} server @param {MenuRow} menuRow */
function menuRow(server, { name, summary, preview, offers }) {
  const buttons = offers.map(({ label, line, preview }) => {
    const made = button(capitalized(label), () => server.act(line), {
      "aria-label": `${label}: ${name}`,
    });
    if (preview) made.prepend(thumbnail(preview));
    return made;
  });
  const made = row([capitalized(name)], summary, ...buttons);
  if (preview) made.firstElementChild?.prepend(thumbnail(preview));
  return made;
}

/** @param {Picture} picture */
function thumbnail(picture) {
  const stage = html("span", { class: "thumbnail", "aria-hidden": true });
  new Board(stage, "table").draw(picture);
  return stage;
}

/**
 * Takes a puzzle's rows, and sends them after the line that asks for a paste.
 * @param {Server} server
 * @param {string} opening That line.
 */
export function pastePuzzle(server, opening) {
  const field = html("textarea", { ...VERBATIM, rows: 11, required: true, class: "first" });
  const label = html(
    "label",
    {},
    "Paste or type the puzzle, with a dot or a 0 for each empty square",
    field,
  );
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
