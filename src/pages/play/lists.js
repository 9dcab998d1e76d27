// The dialogs that list assignments, players, scores and games. The rows are those of docs/json.md.

import { button, capitalized, html, setChildren } from "../shared/dom.js";
import { lineForm, openDialog, paragraph, row } from "./dialog.js";

/** @import { Child } from "../shared/dom.js" */
/** @import { Reply } from "./connection.js" */
/** @import { Server } from "./dialog.js" */

/**
 * @typedef {object} Assignment
 * @property {string} name
 * @property {"not_started" | "unfinished" | "won" | "late" | "after_help" | "damaged"} status
 * @property {number | null} points
 * @property {number} out_of
 * @property {number | null} moves
 * @property {"not_open" | "open" | "past_due" | "help_returned"} window
 * @property {string | null} opens
 * @property {string | null} due
 */
/** @typedef {{name: string, game: string, private: boolean, you: boolean}} Player */
/** @typedef {{name: string, board: string, rank: number, seconds: number, moves: number}} Score */
/** @typedef {{name: string, number: number, assignment: string | null, status: string, moves: number, hints: number}} Played */

const MOMENT = new Intl.DateTimeFormat(undefined, {
  weekday: "short",
  day: "numeric",
  month: "short",
  year: "numeric",
  hour: "numeric",
  minute: "2-digit",
  timeZoneName: "short",
});

/** @param {number} count @param {string} noun */
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string | null} time */
const moment = (time) => MOMENT.format(new Date(time ?? 0));

/** @param {string} words @param {string} kind */
const badge = (words, kind = "") => html("span", { class: `badge ${kind}` }, words);

/**
 * A list, or what to say in its place.
 * @param {HTMLElement[]} rows
 * @param {string} otherwise
 */
const list = (rows, otherwise) =>
  rows.length > 0 ? html("ul", { class: "rows" }, ...rows) : paragraph(otherwise);

/**
 * Opens the list that `command` gives, over a form that narrows it.
 * @param {Server} server
 * @param {{title: string, command: string, search: string}} about
 * @param {(reply: Reply) => Child[]} content
 */
async function openSearchable(server, { title, command, search }, content) {
  const found = html("div", { class: "stack", "aria-live": "polite" });
  /** @param {string} wanted */
  const find = async (wanted) => {
    const reply = await server.ask(`${command} ${wanted}`.trim());
    if (reply?.data) setChildren(found, ...content(reply));
    return reply;
  };
  if (await find("")) openDialog(title, found, lineForm(search, "Find", find, false));
}

/** @param {Server} server */
export async function showAssignments(server) {
  const reply = await server.ask("assignments");
  if (!reply) return;
  const rows = /** @type {Assignment[]} */ (reply.data ?? []).map((work) => {
    const isToDo = work.window === "open" && work.status !== "won";
    const verb =
      { not_started: "Start", unfinished: "Continue" }[/** @type {string} */ (work.status)] ??
      "Open";
    const attributes = { class: isToDo && "primary", "aria-label": `${verb} ${work.name}` };
    const open =
      work.window !== "not_open" &&
      button(verb, () => server.act(`assignment ${work.name}`), attributes);
    return row([work.name, " ", recorded(work)], terms(work), open);
  });
  openDialog("Assignments", list(rows, reply.words || "No assignment has been set."));
}

/** @param {Assignment} work */
function recorded({ status, points, out_of, moves }) {
  return {
    not_started: badge("Not started"),
    unfinished: badge(`Begun, ${counted(moves ?? 0, "move")}`),
    won: badge(`Won: ${points} of ${counted(out_of, "point")} recorded`, "done"),
    late: badge("Won late: no points", "missed"),
    after_help: badge("Won after help returned: no points", "missed"),
    damaged: badge("Damaged: tell your instructor", "missed"),
  }[status];
}

/** @param {Assignment} work */
function terms({ out_of, window, opens, due }) {
  const when = {
    not_open: `Opens ${moment(opens)}`,
    open: due ? `Due ${moment(due)}` : "No due time",
    past_due: `Was due ${moment(due)}`,
    help_returned: "Closed when help returned",
  }[window];
  return `${counted(out_of, "point")} · ${when}`;
}

/** @param {Server} server */
export function showPlayers(server) {
  return openSearchable(
    server,
    { title: "Players", command: "who", search: "Look for a name" },
    ({ data, words }) => {
      const rows = /** @type {Player[]} */ (data).map((player) => {
        const isWatchable = !player.you && !player.private && player.game !== "an assignment";
        const watch = button("Watch", () => server.act(`watch ${player.name}`), {
          "aria-label": `Watch ${player.name}`,
        });
        const tags = [player.you && badge("You"), player.private && badge("Private")];
        return row([player.name, " ", ...tags], capitalized(player.game), isWatchable && watch);
      });
      return [
        list(rows, "No one here has that name."),
        words && html("p", { class: "soft" }, words),
      ];
    },
  );
}

/** @param {Server} server */
export function showScores(server) {
  const about = {
    title: "Quickest wins without help",
    command: "scores",
    search: "Look for a board, or daily",
  };
  return openSearchable(server, about, ({ data, text }) => {
    const wins = /** @type {Score[]} */ (data);
    /** @param {"th" | "td"} kind @param {(string | number)[]} cells */
    const line = (kind, cells) => html("tr", {}, ...cells.map((cell) => html(kind, {}, `${cell}`)));
    const tables = [...new Set(wins.map((win) => win.board))].map((board) => {
      const own = wins.filter((win) => win.board === board);
      const lines = own.map((win) =>
        line("td", [win.rank, win.name, clock(win.seconds), win.moves]),
      );
      const head = html("thead", {}, line("th", ["Rank", "Player", "Time", "Moves"]));
      return html(
        "table",
        {},
        html("caption", {}, capitalized(board)),
        head,
        html("tbody", {}, ...lines),
      );
    });
    return tables.length > 0 ? tables : [paragraph(text)];
  });
}

/** @param {number} seconds */
function clock(seconds) {
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
}

/**
 * @param {Server} server
 * @param {number} [last] The number of the latest game to list.
 */
export async function showHistory(server, last) {
  const reply = await server.ask(last ? `history ${last}` : "history");
  if (!reply) return;
  const games = /** @type {Played[]} */ (reply.data ?? []);
  const rows = games.toReversed().map(({ name, number, assignment, status, moves, hints }) => {
    /** @param {string} verb */
    const offer = (verb) => {
      return button(verb, () => server.act(`${verb.toLowerCase()} ${number}`), {
        "aria-label": `${verb} game ${number}`,
      });
    };
    const detail = [
      assignment && `assignment ${assignment}`,
      counted(moves, "move"),
      hints > 0 && counted(hints, "hint"),
    ];
    const title = [
      `${number}. ${capitalized(name)} `,
      badge(capitalized(status), status === "won" ? "done" : ""),
    ];
    return row(
      title,
      detail.filter(Boolean).join(" · "),
      status !== "won" && offer("Resume"),
      offer("Replay"),
      offer("Review"),
    );
  });
  const earlier = (games[0]?.number ?? 1) - 1;
  openDialog(
    "Your games",
    list(rows, reply.words),
    earlier > 0 && button("Earlier games", () => showHistory(server, earlier)),
  );
}
