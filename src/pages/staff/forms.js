// Fields, and the forms and buttons that ask the server for something and say what came of it.

import { capitalized } from "../shared/basics.js";
import { form } from "../shared/dialog.js";
import { html, setChildren } from "../shared/dom.js";

/** @import { Attributes, Child } from "../shared/dom.js" */
/** @import { Answer } from "./connection.js" */

/** The server's words for a failure, as a sentence that names no flag. @param {string} words */
export function sentence(words) {
  const error = words.replace(/ \(--[\w-]+\)/, "");
  const start =
    /^(\w+ [a-z]|no\b)/.test(error) && !error.startsWith("gridhall") ? capitalized(error) : error;
  return /[.?]$/.test(start) ? start : `${start}.`;
}

/** @param {string} label @param {HTMLElement} control */
export function labelled(label, control) {
  return html("label", {}, label, control);
}

/** @param {string} label @param {HTMLInputElement} box */
export function checkbox(label, box) {
  box.type = "checkbox";
  return html("label", { class: "check" }, box, label);
}

/**
 * Gives a list its options, unless it has just those. What is chosen stays so if it can.
 * @param {HTMLSelectElement} select
 * @param {[value: string, label: string][]} options
 */
export function setOptions(select, options) {
  const { value } = select;
  if (`${[...select.options].map((it) => [it.value, it.textContent])}` === `${options}`)
    return select;
  setChildren(
    select,
    ...options.map(([own, label]) =>
      html("option", { value: own, selected: own === value && "" }, label),
    ),
  );
  return select;
}

/**
 * A form for one operation. What was typed stays if it is refused.
 * @template T
 * @param {HTMLElement[]} fields
 * @param {string} verb
 * @param {() => Promise<Answer<T>>} ask
 * @param {(output: T) => Child} onDone It gives what to say.
 * @param {Attributes} attributes
 */
export function operationForm(fields, verb, ask, onDone, attributes = {}) {
  const status = html("div", { role: "status", class: "said" });
  const made = form(attributes, fields, verb, async () => {
    setChildren(status);
    const { output, error } = await ask();
    if (error === null) setChildren(status, onDone(output));
    return { error, words: sentence(error ?? "") };
  });
  made.append(status);
  return made;
}

/**
 * Wraps slow work, so that calls while it runs, or while it rests afterwards, come to one more run.
 * @param {() => Promise<unknown>} work
 * @param {number} restMs It rests for this long, and as long again as the work took.
 */
export function oneAtATime(work, restMs) {
  let [isBusy, isWanted] = [false, false];
  return async () => {
    isWanted = true;
    if (isBusy) return;
    for (isBusy = true; isWanted;) {
      const began = performance.now();
      isWanted = false;
      await work();
      await new Promise((resolve) => setTimeout(resolve, restMs + performance.now() - began));
    }
    isBusy = false;
  };
}
