// The dialogs that list assignments, players, scores and games. The rows are those of docs/json.md.

import { capitalized, counted, minutes } from "../shared/basics.js";
import { badge, button, html, paragraph, setChildren } from "../shared/dom.js";
import { secondsUntil } from "./clock.js";
import { lineForm, openDialog, row } from "../shared/dialog.js";

/** @import { Child } from "../shared/dom.js" */
/** @import { Reply } from "./connection.js" */
/** @import { Server } from "./connection.js" */

/**
 * @typedef {object} Assignment
 * @property {string} name
 * @property {"not_started" | "unfinished" | "won" | "late" | "after_help" | "damaged" | "excused"} status
 * @property {number | null} points
 * @property {number} out_of
 * @property {string | null} why
 * @property {boolean} set_by_hand
 * @property {number | null} moves
 * @property {"not_open" | "open" | "late" | "past_due" | "help_returned"} window
 * @property {string | null} due
 * @property {{about: string, attempts_left: number | null, under_way: boolean} | null} series
 */
/** @typedef {{name: string, game: string, private: boolean, you: boolean}} Player */
/** @typedef {{name: string, board: string, rank: number, seconds: number, moves: number | null, right: number | null, out_of: number | null}} Score */
/** @typedef {{name: string, number: number, assignment: string | null, status: string, moves: number, hints: number}} Played */

const RELATIVE = new Intl.RelativeTimeFormat("en");

/** An assignment that is due within this many hours stands out. */
const SOON_HOURS = 48;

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
 * @param {{title: string, command: string, search: string, shortcuts?: Record<string, string>}} about
 * @param {(reply: Reply) => Child[]} content
 */
async function openSearchable(server, { title, command, search, shortcuts = {} }, content) {
  const found = html("div", { class: "stack", "aria-live": "polite" });
  /** @param {string} wanted */
  const find = async (wanted) => {
    const reply = await server.ask(`${command} ${wanted}`.trim());
    if (reply?.data) setChildren(found, ...content(reply));
    return reply;
  };
  const buttons = Object.entries(shortcuts).map(([label, wanted]) =>
    button(label, () => find(wanted)),
  );
  const tabs = buttons.length > 0 && html("div", { class: "buttons tabs" }, ...buttons);
  if (await find("")) openDialog(title, tabs, found, lineForm(search, "Find", find, false));
}

/** @param {Server} server @param {string} [student] Who has just logged in. */
export async function showAssignments(server, student) {
  const reply = await server.ask("assignments");
  if (!reply) return;
  const all = /** @type {Assignment[]} */ (reply.data ?? []).map((work, index) => ({
    work,
    time: reply.times[index],
  }));
  /** What can be done now comes first, by when it is due. @param {Assignment} work */
  const urgency = (work) => (isToDo(work) ? `0 ${work.due ?? "never"}` : "1");
  const rows = all
    .sort((a, b) => urgency(a.work).localeCompare(urgency(b.work)))
    .map(({ work, time }) => {
      const [verb, command] = wayIn(work);
      const attributes = { class: isToDo(work) && "primary", "aria-label": `${verb} ${work.name}` };
      const open =
        work.window !== "not_open" &&
        button(verb, () => server.act(`${command} ${work.name}`), attributes);
      const practice =
        open &&
        work.series &&
        button("Practice", () => server.act(`practice ${work.name}`), {
          "aria-label": `Practice ${work.name}`,
        });
      return row(
        [work.name, " ", recorded(work), " ", warning(work)],
        [counted(work.out_of, "point"), isUnmarked(work) && time, work.series?.about, work.why]
          .filter(Boolean)
          .join(" · "),
        open,
        practice,
      );
    });
  const welcome = student && paragraph(`You are logged in as ${student}.`);
  openDialog("Assignments", welcome, list(rows, reply.words || "No assignment has been set."));
}

/** The verb on an assignment's button, and its command. @param {Assignment} work */
function wayIn({ status, series }) {
  if (status === "not_started") return ["Start", "assignment"];
  if (series ? series.under_way : status === "unfinished") return ["Continue", "assignment"];
  return series && series.attempts_left !== 0 ? ["New attempt", "attempt"] : ["Open", "assignment"];
}

/** @param {Assignment} work */
function isToDo(work) {
  if (work.series?.attempts_left === 0 && !work.series.under_way) return false;
  return ["open", "late"].includes(work.window) && (isUnmarked(work) || work.status === "damaged");
}

/** @param {Assignment} work */
function isUnmarked({ status, set_by_hand }) {
  return ["not_started", "unfinished"].includes(status) && !set_by_hand;
}

/** @param {Assignment} work */
function recorded({ status, points, out_of, moves, why, set_by_hand, series }) {
  const mark = `${points} of ${counted(out_of, "point")}`;
  const earned = points ? mark : "no points";
  if (set_by_hand && status !== "excused") return badge(`Set by your instructor: ${mark}`, "done");
  if (series && status === "unfinished") return badge(`Best attempt: ${mark}`);
  return {
    not_started: badge("Not started"),
    unfinished: badge(
      `Begun, ${counted(moves ?? 0, "move")}${why && points !== null ? `: ${mark}` : ""}`,
    ),
    won: badge(`Won: ${mark} recorded`, "done"),
    late: badge(`Won late: ${earned}`, "missed"),
    after_help: badge(`Won after help returned: ${earned}`, "missed"),
    excused: badge("Excused", "done"),
    damaged: badge("Damaged: tell your instructor", "missed"),
  }[status];
}

/** @param {Assignment} work */
function warning(work) {
  if (!isUnmarked(work)) return undefined;
  const { window, due } = work;
  const hours = due ? secondsUntil(due) / 3600 : Infinity;
  const left =
    hours < 2
      ? RELATIVE.format(Math.floor(hours * 60), "minute")
      : RELATIVE.format(Math.min(Math.floor(hours), SOON_HOURS), "hour");
  return {
    open: hours < SOON_HOURS && badge(`Due ${left}`, "soon"),
    not_open: badge("Not open yet"),
    late: badge("Overdue", "soon"),
    past_due: badge("Overdue", "missed"),
    help_returned: badge("Closed", "missed"),
  }[window];
}

/** @param {Server} server */
export function showPlayers(server) {
  return openSearchable(
    server,
    { title: "Players", command: "who", search: "Look for a name" },
    ({ data, words }) => {
      const rows = /** @type {Player[]} */ (data).map((player) => {
        const isWatchable =
          !player.you && !player.private && !["an assignment", "a race"].includes(player.game);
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

/** @param {Server} server @param {string} game The name of the one in hand. */
export function showScores(server, game) {
  const about = {
    title: "Best results without help",
    command: "scores",
    search: "Look for a board",
    shortcuts: { All: "", [capitalized(game)]: game, "Puzzle of the day": "daily" },
  };
  return openSearchable(server, about, ({ data, text }) => {
    const wins = /** @type {Score[]} */ (data);
    /** @param {"th" | "td"} kind @param {(string | number)[]} cells */
    const line = (kind, cells) => html("tr", {}, ...cells.map((cell) => html(kind, {}, `${cell}`)));
    const tables = [...new Set(wins.map((win) => win.board))].map((board) => {
      const own = wins.filter((win) => win.board === board);
      const lines = own.map(({ rank, name, seconds, moves, right, out_of }) =>
        line("td", [
          rank,
          name,
          ...(moves === null
            ? [`${right} of ${out_of}`, `${seconds} s`]
            : [minutes(seconds), moves]),
        ]),
      );
      const measures = own[0].moves === null ? ["Right", "Time"] : ["Time", "Moves"];
      const head = html("thead", {}, line("th", ["Rank", "Player", ...measures]));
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
