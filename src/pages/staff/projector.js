// What the whole room may see: how to join, and how the class is doing, or else a race. No name is
// shown unless asked for.

import { counted } from "../shared/basics.js";
import { Board } from "../shared/board.js";
import { byId, html, paragraph, setChildren } from "../shared/dom.js";
import { ask } from "./connection.js";
import { oneAtATime, setOptions } from "./forms.js";
import { assignmentOf, isInSection, lab, on, studentOf } from "./lab.js";
import { qrCode } from "./qr.js";
import { runRace, showRace } from "./race.js";

/** @import { Picture } from "../shared/picture.js" */
/** @import { Answer } from "./connection.js" */
/** @import { Qr } from "./qr.js" */

/** @typedef {{students: number, what: string, is_of_winners: boolean, illustration: {advice: string, picture: Picture} | null}} Mistake */

/** The shortest time between two surveys of the class's mistakes. */
const SURVEY_REST_MS = 3000;
const MOST_NAMES = 60;

const projected = byId("projected", HTMLSelectElement);
const names = byId("names", HTMLInputElement);
const [headline, tally, mistake] = [
  html("h1"),
  html("div", { class: "stack" }),
  html("div", { class: "mistake-shown" }),
];
/** Whether the assignment is settled. The first is the one that most are working on. */
let isChosen = false;
let shownMistake = "";

export function runProjector() {
  setChildren(byId("progress"), headline, tally, mistake);
  on(["class"], showProjector);
  on(["cards", "grades"], showProgress);
  on(["cards", "grades"], survey);
  projected.onchange = () => {
    isChosen = true;
    shownMistake = "";
    setChildren(mistake);
    showProjector();
  };
  // A browser may restore a form's state, and names are shown only when asked for.
  names.checked = false;
  names.onchange = showProjector;
  byId("full-screen").hidden = !document.fullscreenEnabled;
  byId("full-screen").onclick = () =>
    document.fullscreenElement
      ? document.exitFullscreen()
      : document.documentElement.requestFullscreen();
  document.onfullscreenchange = () =>
    (byId("full-screen").textContent = document.fullscreenElement
      ? "Leave full screen"
      : "Full screen");
  runRace();
}

const isOnShow = () => !byId("projector-view").hidden;

export function showProjector() {
  if (!isOnShow()) return;
  showJoining();
  showProgress();
  showRace();
  survey();
}

async function showJoining() {
  /** @type {Answer<{page: string | null, qr: Qr | null, commands: string[]}>} */
  const { output } = await ask("how-to-join");
  if (!output) return;
  const { page, qr, commands } = output;
  const ways = [page?.replace(/\/$/, ""), ...commands].flatMap((way) =>
    way ? [html("p", {}, html("code", {}, way))] : [],
  );
  const closed =
    ways.length === 0 &&
    paragraph("Only this machine can connect. Start the server with --lab to admit the class.");
  setChildren(
    byId("join"),
    html("h2", {}, "Join in"),
    qr && qrCode(qr, "A QR code for the address below"),
    ...ways,
    closed,
  );
}

function showProgress() {
  if (!isOnShow()) return;
  const here = [...lab.cards.values()].filter((card) => isInSection(studentOf(card)));
  const open = lab.class.assignments.filter((it) => it.is_open).map((it) => it.name);
  setOptions(
    projected,
    open.map((name) => [name, name]),
  );
  projected.hidden = open.length === 0;
  if (!isChosen && open.length > 0) {
    const working = Map.groupBy(here, assignmentOf);
    const count = (/** @type {string} */ name) => working.get(name)?.length ?? 0;
    const busiest = open.reduce(
      (most, name) => (count(name) > count(most) ? name : most),
      projected.value,
    );
    if (busiest !== projected.value) survey();
    projected.value = busiest;
    isChosen = count(busiest) > 0;
  }
  const name = projected.value;
  headline.textContent = name || "Welcome";
  setChildren(
    tally,
    ...(name ? progressOf(name) : []),
    html("p", { class: "soft" }, `${counted(here.length, "player")} connected`),
  );
}

/** @param {string} assignment */
function progressOf(assignment) {
  const work = lab.class.students.filter(isInSection).flatMap((student) => {
    const grade = lab.grades.get(student.id)?.[assignment];
    return grade && !["excused", "not open"].includes(grade.status) ? [{ student, grade }] : [];
  });
  const won = work.filter(({ grade }) => grade.is_won);
  const begun = work.filter(({ grade }) => grade.progress !== null).length;
  const counts = {
    finished: won.length,
    "under way": begun - won.length,
    "yet to begin": work.length - begun,
  };
  const bar = html("div", { class: "bar", "aria-hidden": true });
  const figures = Object.entries(counts).map(([words, count], index) => {
    bar.appendChild(html("span", { class: `part-${index}` })).style.flexGrow = `${count}`;
    return html("p", { class: `part-${index}` }, html("strong", {}, `${count}`), ` ${words}`);
  });
  const finishers = won.flatMap(({ student }) => student.short_name ?? []);
  const others = won.length - Math.min(finishers.length, MOST_NAMES);
  const named = [
    ...finishers.slice(0, MOST_NAMES),
    ...(others > 0 ? [counted(others, "other")] : []),
  ];
  return [
    bar,
    html("div", { class: "figures" }, ...figures),
    names.checked &&
      won.length > 0 &&
      html("p", { id: "finishers" }, `Finished: ${named.join(", ")}`),
  ];
}

const survey = oneAtATime(async () => {
  // Let the assignment be settled first.
  await Promise.resolve();
  const [assignment, section] = [projected.value, lab.section || null];
  if (!isOnShow()) return;
  /** @type {Answer<Mistake | null> | undefined} */
  const answer = assignment ? await ask("commonest-mistake", { assignment, section }) : undefined;
  const key = JSON.stringify([assignment, answer?.output]);
  if (key !== shownMistake)
    setChildren(mistake, ...(answer?.output ? describeMistake(assignment, answer.output) : []));
  shownMistake = key;
}, SURVEY_REST_MS);

/** @param {string} assignment @param {Mistake} common */
function describeMistake(assignment, { students, what, is_of_winners, illustration }) {
  const words = html(
    "div",
    { class: "stack" },
    html("h2", {}, `The commonest mistake in ${assignment}`),
    paragraph(
      is_of_winners
        ? `${students} of those who have finished first ${what}.`
        : `${students} students ${what}.`,
    ),
    html(
      "p",
      { class: "words soft" },
      illustration?.advice ?? "No board is shown, since that could give the answer away.",
    ),
  );
  if (!illustration) return [words];
  const stage = html("div");
  new Board(stage, "table").draw(illustration.picture);
  return [words, stage];
}
