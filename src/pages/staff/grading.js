// One student's grades, and the instructor's forms for an extension and for a grade by hand.

import { capitalized } from "../shared/basics.js";
import { VERBATIM, row } from "../shared/dialog.js";
import { badge, button, html, setChildren } from "../shared/dom.js";
import { ask, withKey } from "./connection.js";
import { checkbox, labelled, operationForm, setOptions } from "./forms.js";
import { lab } from "./lab.js";

/** @import { Grade, Student } from "./lab.js" */

/** @type {Record<string, string | undefined>} The kind of badge for each status. */
export const TONES = {
  won: "done",
  excused: "done",
  "set by hand": "soon",
  late: "soon",
  stuck: "missed",
  "after help": "missed",
  damaged: "missed",
};

/** @param {string} student @param {string} assignment */
export function replayAddress(student, assignment) {
  return withKey("replay", { student, assignment });
}

/**
 * Gives a function that brings a list of a student's grades up to date.
 * @param {HTMLElement} place
 * @param {Student} student
 */
export function gradeList(place, { id }) {
  let shown = "";
  return () => {
    const grades = lab.grades.get(id) ?? {};
    const key = JSON.stringify([grades, lab.class.assignments]);
    if (key === shown) return;
    shown = key;
    const rows = lab.class.assignments.flatMap(({ name, points }) => {
      const grade = Object.hasOwn(grades, name) && grades[name];
      if (!grade) return [];
      const replay =
        grade.progress !== null &&
        html(
          "a",
          { href: replayAddress(id, name), target: "_blank", "aria-label": `Replay ${name}` },
          "Replay",
        );
      return [
        row(
          [`${name} `, badge(capitalized(grade.status), TONES[grade.status])],
          details(grade, points),
          replay,
        ),
      ];
    });
    setChildren(place, rows.length > 0 && html("ul", { class: "rows" }, ...rows));
  };
}

/** @param {Grade} grade @param {number} worth */
function details({ points, progress, is_won, due, has_extension, why }, worth) {
  const parts = [
    points && `${points} of ${worth}`,
    !is_won && progress,
    due && `${has_extension ? "extended to" : "due"} ${due}`,
    why,
  ];
  return parts.filter(Boolean).join(" · ");
}

/** @param {Student} student */
export function gradingForms({ id }) {
  const { is_instructor, assignments } = lab.class;
  if (!is_instructor || assignments.length === 0) return [];
  return [
    html("details", { id: "extension" }, html("summary", {}, "An extension"), extensionForm(id)),
    html("details", { id: "grade" }, html("summary", {}, "A grade by hand"), gradeForm(id)),
  ];
}

function assignmentChoice() {
  return setOptions(
    html("select", { name: "assignment" }),
    lab.class.assignments.map(({ name }) => [name, name]),
  );
}

/**
 * Adds a second button to a form, which sends it without one of its fields.
 * @param {HTMLFormElement} form
 * @param {HTMLInputElement} field
 * @param {string} label
 */
function offerToClear(form, field, label) {
  const clear = () => {
    field.value = "";
    field.required = false;
    form.requestSubmit();
    field.required = true;
  };
  form.querySelector("button")?.after(button(label, clear));
  return form;
}

/** @param {string} student */
function extensionForm(student) {
  const [assignment, due] = [
    assignmentChoice(),
    html("input", { type: "datetime-local", name: "due", required: true }),
  ];
  const zone = html("span");
  assignment.onchange = () => {
    const own = lab.class.assignments[assignment.selectedIndex]?.zone;
    zone.textContent = `Their new due time, in ${own ? `the zone ${own}` : "the server's zone"}`;
  };
  assignment.dispatchEvent(new Event("change"));
  const send = () =>
    ask("extend", { student, assignment: assignment.value, due: due.value || null });
  const fields = [labelled("Assignment", assignment), html("label", {}, zone, due)];
  return offerToClear(
    operationForm(fields, "Extend", send, String),
    due,
    "Take back their extension",
  );
}

/** @param {string} student */
function gradeForm(student) {
  const [assignment, isExtra] = [assignmentChoice(), html("input")];
  const mark = html("input", { ...VERBATIM, name: "mark", required: true });
  const why = html("input", {
    name: "why",
    autocomplete: "off",
    required: true,
    maxlength: 500,
    pattern: ".*\\S.*",
  });
  const send = () =>
    ask("set-grade", {
      student,
      assignment: assignment.value,
      mark: mark.value || null,
      why: why.value,
      is_extra_credit: isExtra.checked,
    });
  const fields = [
    labelled("Assignment", assignment),
    labelled("Points, or excused", mark),
    labelled("Why, which the student is shown", why),
    checkbox("Extra credit, past what it is worth", isExtra),
  ];
  return offerToClear(
    operationForm(fields, "Set the grade", send, String),
    mark,
    "Go back to what their game earns",
  );
}
