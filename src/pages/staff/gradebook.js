// The gradebook: a row for each student, whose cells lead to their games' replays.

import { capitalized, counted } from "../shared/basics.js";
import { button, byId, html, setChildren } from "../shared/dom.js";
import { TONES, replayAddress } from "./grading.js";
import { isInSection, lab, matcher, on } from "./lab.js";
import { openStudent } from "./student.js";
import { openUpload } from "./upload.js";

/** @import { Grade, GradeRow, Student } from "./lab.js" */

/** How many more students each press of the button lists. */
const PAGE = 100;

const search = byId("grades-search", HTMLInputElement);
let listed = PAGE;
/** @type {{student: Student, cells: HTMLElement[], shown?: GradeRow}[]} */
let rows = [];

export function runGradebook() {
  on(["class"], build);
  on(["grades"], fill);
  search.oninput = build;
  byId("upload").onclick = openUpload;
  byId("more-grades").onclick = () => {
    listed += PAGE;
    build();
    byId("grades").querySelectorAll("button")[listed - PAGE]?.focus();
  };
}

function build() {
  const { assignments, is_instructor } = lab.class;
  const matches = matcher(search.value);
  const students = lab.class.students.filter(
    (it) => isInSection(it) && matches(`${it.name} ${it.id}`),
  );
  rows = students
    .slice(0, listed)
    .map((student) => ({ student, cells: assignments.map(() => html("td")) }));

  const columns = assignments.map(({ name, points }) =>
    html("th", { scope: "col" }, name, html("small", {}, `out of ${points}`)),
  );
  const lines = rows.map(({ student: { id, name, sections }, cells }) => {
    const about = html("small", {}, [id, ...sections].join(" · "));
    return html(
      "tr",
      {},
      html(
        "th",
        { scope: "row" },
        button(name, () => openStudent(id), { class: "plain" }),
        about,
      ),
      ...cells,
    );
  });
  const head = html(
    "thead",
    {},
    html("tr", {}, html("th", { scope: "col" }, "Student"), ...columns),
  );
  setChildren(byId("grades"), html("table", {}, head, html("tbody", {}, ...lines)));

  byId("more-grades").hidden = students.length <= listed;
  byId("upload").hidden = !is_instructor || assignments.length === 0 || lab.students.size === 0;
  byId("gradebook-note").textContent = note(students.length);
  fill();
}

/** @param {number} students */
function note(students) {
  if (lab.students.size === 0) return "There are no students. gridhall roster import adds them.";
  if (lab.class.assignments.length === 0)
    return "There are no assignments. The settings file sets them.";
  return `${counted(students, "student")}. A cell opens its replay, and a name its student.`;
}

function fill() {
  for (const row of rows) {
    const grades = lab.grades.get(row.student.id);
    if (!grades || grades === row.shown) continue;
    for (const [index, { name }] of lab.class.assignments.entries()) {
      const grade = Object.hasOwn(grades, name) ? grades[name] : undefined;
      if (!row.shown || JSON.stringify(grade) !== JSON.stringify(row.shown[name]))
        fillCell(row.cells[index], grade, row.student, name);
    }
    row.shown = grades;
  }
}

/**
 * @param {HTMLElement} cell
 * @param {Grade | undefined} grade
 * @param {Student} student
 * @param {string} assignment
 */
function fillCell(cell, grade, student, assignment) {
  if (!grade) return setChildren(cell, html("small", {}, "Not set for them"));
  const { points, status, progress, why, has_extension } = grade;
  const words = [
    status === "unfinished" && progress ? progress : capitalized(status),
    has_extension && "extended",
  ];
  const isUntouched = status === "not started";
  const content = [
    html("strong", {}, isUntouched ? "" : points),
    " ",
    html("small", {}, words.filter(Boolean).join(", ")),
  ];
  cell.className = TONES[status] ?? "";
  cell.title = why ?? "";
  if (progress === null) return setChildren(cell, ...content);
  // The same link stays, and so does the keyboard if it is there.
  const link =
    cell.querySelector("a") ??
    html("a", { href: replayAddress(student.id, assignment), target: "_blank" });
  setChildren(link, ...content);
  if (!link.isConnected) setChildren(cell, link);
}
