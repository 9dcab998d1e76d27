// One student's grades, and the instructor's forms for an extension and for a grade by hand.

import { capitalized } from "../shared/basics.js";
import { VERBATIM, row } from "../shared/dialog.js";
import { badge, button, html, setChildren } from "../shared/dom.js";
import { ask, withKey } from "./connection.js";
import { checkbox, labelled, operationForm } from "./forms.js";
import { assignmentOf, lab } from "./lab.js";

/** @import { Assignment, Card, Grade, Student } from "./lab.js" */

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

/** @param {Student} student @param {Card | undefined} card */
export function gradingForms({ id }, card) {
  const { is_instructor, assignments } = lab.class;
  const inHand = card && assignmentOf(card);
  const due = assignments.filter((it) => it.is_ever_due);
  /** @param {string} id @param {string} title @param {HTMLElement} form */
  const folded = (id, title, form) => html("details", { id }, html("summary", {}, title), form);
  return [
    is_instructor &&
      due.length > 0 &&
      folded("extension", "An extension", extensionForm(id, assignmentChoice(due, inHand))),
    is_instructor &&
      assignments.length > 0 &&
      folded("grade", "A grade by hand", gradeForm(id, assignmentChoice(assignments, inHand))),
  ];
}

/**
 * Unless it is plain which is meant, one must be chosen.
 * @param {Assignment[]} assignments
 * @param {string | undefined} inHand
 */
function assignmentChoice(assignments, inHand) {
  const options = assignments.map(({ name }) =>
    html("option", { value: name, selected: name === inHand }, name),
  );
  return html(
    "select",
    { name: "assignment", required: true },
    options.length > 1 && html("option", { value: "" }, "Choose one"),
    ...options,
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

/** @param {string} student @param {HTMLSelectElement} assignment */
function extensionForm(student, assignment) {
  const day = html("input", { type: "date", name: "day", required: true });
  const time = html("input", { type: "time", name: "time" });
  const zone = lab.class.assignments[0].zone ?? "the server's zone";
  const send = () =>
    ask("extend", {
      student,
      assignment: assignment.value,
      due: day.value ? `${day.value} ${time.value}` : null,
    });
  const fields = [
    labelled("Assignment", assignment),
    labelled("Their new due date", day),
    labelled(`Its time in ${zone}, unless it is the end of that day`, time),
  ];
  return offerToClear(
    operationForm(fields, "Extend", send, String),
    day,
    "Take back their extension",
  );
}

/** @param {string} student @param {HTMLSelectElement} assignment */
function gradeForm(student, assignment) {
  const isExtra = html("input");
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
