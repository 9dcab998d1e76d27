// The one dialog, and the rows and forms that go in it.

import { byId, enable, html, isEnabled, setChildren } from "./dom.js";

/** @import { Attributes, Child } from "./dom.js" */

/** @typedef {{error: string | null, words: string, text?: string}} Outcome Of a form, which shows it if it is an error. */

/** @type {Attributes} */
export const VERBATIM = {
  autocomplete: "off",
  autocapitalize: "none",
  autocorrect: "off",
  spellcheck: "false",
};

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

/**
 * One thing in a list, with what can be done to it.
 * @param {Child[]} name
 * @param {string} detail
 * @param {Child[]} buttons
 */
export function row(name, detail, ...buttons) {
  const about = html(
    "div",
    {},
    html("strong", {}, ...name),
    detail && html("p", { class: "soft" }, detail),
  );
  return html("li", {}, about, html("div", { class: "buttons" }, ...buttons));
}

/**
 * A form that says why it was refused.
 * @param {Attributes} attributes
 * @param {HTMLElement[]} fields
 * @param {string} verb
 * @param {() => Promise<Outcome | undefined>} submit
 */
export function form(attributes, fields, verb, submit) {
  const [go, alert] = [
    html("button", { class: "primary" }, verb),
    html("p", { role: "alert", class: "words" }),
  ];
  const made = html("form", attributes, ...fields, go, alert);
  made.onsubmit = async (event) => {
    event.preventDefault();
    if (!isEnabled(go)) return;
    enable(go, false);
    alert.textContent = "";
    const reply = await submit();
    enable(go, true);
    if (!reply) alert.textContent = "The server cannot be reached just now. Try again in a moment.";
    else if (reply.error) alert.textContent = reply.words || (reply.text ?? "");
  };
  return made;
}

/**
 * A form of one short field.
 * @param {string} label
 * @param {string} verb
 * @param {(text: string) => Promise<Outcome | undefined>} submit
 * @param {boolean} isRequired
 */
export function lineForm(label, verb, submit, isRequired = true) {
  const field = html("input", { ...VERBATIM, required: isRequired });
  return form({ class: "inline" }, [html("label", {}, label, field)], verb, () =>
    submit(field.value.trim()),
  );
}
