// The instructor's page of assistants, and the log of what staff have done.

import { VERBATIM, closeDialog, openDialog, row } from "../shared/dialog.js";
import { button, byId, html, paragraph, setChildren } from "../shared/dom.js";
import { ask } from "./connection.js";
import { checkbox, labelled, operationForm, sentence, setOptions } from "./forms.js";
import { lab, on, sections } from "./lab.js";
import { qrCode } from "./qr.js";

/** @import { Answer } from "./connection.js" */
/** @import { Assistant } from "./lab.js" */
/** @import { Qr } from "./qr.js" */

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export function runAssistants() {
  on(["class"], list);
  byId("add-assistant").onclick = () => edit({ id: "", name: "", sections: [] });
  byId("dialog").addEventListener("close", showLog);
}

function list() {
  const rows = lab.class.assistants.map((assistant) => {
    const { id, name, sections: own } = assistant;
    /** @param {string} verb @param {(assistant: Assistant) => void} action */
    const offer = (verb, action) =>
      button(verb, () => action(assistant), { "aria-label": `${verb}: ${id}` });
    return row(
      [name || id],
      `${id} · ${own.join("; ") || "every section"}`,
      offer("Link", makeLink),
      offer("Change", edit),
      offer("Remove", remove),
    );
  });
  setChildren(
    byId("assistants"),
    rows.length > 0
      ? html("ul", { class: "rows" }, ...rows)
      : paragraph("There are no assistants yet."),
  );
  showLog();
}

/** Lists the latest actions, if the page is on show. */
export async function showLog() {
  if (byId("staff-view").hidden) return;
  /** @type {Answer<{time: string, who: string, student: string | null, action: string}[]>} */
  const { output, error } = await ask("read-log");
  if (error !== null) return setChildren(byId("log"), paragraph(sentence(error)));
  /** @param {"th" | "td"} kind @param {string[]} cells */
  const line = (kind, cells) => html("tr", {}, ...cells.map((cell) => html(kind, {}, cell)));
  const lines = output.map(({ time, who, student, action }) => {
    return line("td", [
      WHEN.format(new Date(time)),
      who,
      lab.students.get(student ?? "")?.name ?? student ?? "",
      action,
    ]);
  });
  const head = html("thead", {}, line("th", ["When", "Who", "Student", "Action"]));
  setChildren(byId("log"), html("table", {}, head, html("tbody", {}, ...lines)));
}

/** @param {Assistant} assistant It has no id if it is a new one. */
function edit(assistant) {
  const id = html("input", {
    ...VERBATIM,
    name: "id",
    required: true,
    value: assistant.id,
    readonly: assistant.id !== "",
    class: "first",
  });
  const name = html("input", { name: "name", autocomplete: "off", value: assistant.name });
  const names = [...new Set([...sections(), ...assistant.sections])];
  const boxes = names.map((value) =>
    html("input", { value, checked: assistant.sections.includes(value) }),
  );
  const limits = html(
    "fieldset",
    { hidden: boxes.length === 0 },
    html("legend", {}, "Limit them to these sections, or to none for all"),
    ...boxes.map((box) => checkbox(box.value, box)),
  );
  const send = () =>
    ask("add-assistant", {
      id: id.value,
      name: name.value,
      sections: boxes.filter((box) => box.checked).map((box) => box.value),
    });
  const onDone = () => {
    if (assistant.id) closeDialog();
    else makeLink({ id: id.value.trim(), name: name.value.trim(), sections: [] });
    return "";
  };
  const fields = [
    labelled("Their id, in one word", id),
    labelled("The name that students are told", name),
    limits,
  ];
  openDialog(
    assistant.id ? "Change an assistant" : "Add an assistant",
    operationForm(fields, "Save", send, onDone),
  );
}

/** @param {Assistant} assistant */
function makeLink({ id, name }) {
  const stay = setOptions(html("select"), [
    ["", "Until their browser is closed, 12 hours at most"],
    ["7", "A week, on their own device"],
    ["120", "A term, on their own device"],
  ]);
  const send = () => ask("make-link", { assistant: id, days: Number(stay.value) || null });
  /** @param {{url: string, qr: Qr | null, is_shared: boolean}} link */
  const onDone = ({ url, qr, is_shared }) => {
    const field = html("input", { readonly: true, value: url, name: "link" });
    field.onfocus = () => field.select();
    const reach =
      "Without HTTPS it opens only on the server's own machine, or through an SSH tunnel to it.";
    return html(
      "div",
      { class: "stack" },
      labelled("It works once, within 15 minutes", field),
      is_shared ? qr && qrCode(qr, "The link") : paragraph(reach),
    );
  };
  openDialog(
    `A link for ${name || id}`,
    operationForm([labelled("They stay signed in", stay)], "Make a link", send, onDone),
  );
}

/** @param {Assistant} assistant */
function remove({ id, name }) {
  const warning = paragraph("Their dashboard closes at once, and their links stop working.");
  openDialog(
    `Remove ${name || id}`,
    operationForm(
      [warning],
      "Remove them",
      () => ask("remove-assistant", id),
      () => void closeDialog(),
    ),
  );
}
