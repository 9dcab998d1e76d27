// Makes and finds elements. Text only ever goes in as text.

/** @typedef {Node | string | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | undefined>} Attributes */

/**
 * @template {Element} E
 * @param {E} made
 * @param {Attributes} attributes Those that are false or undefined are left out.
 * @param {Child[]} children
 */
function fill(made, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value !== undefined) made.setAttribute(name, String(value));
  }
  setChildren(made, ...children);
  return made;
}

/**
 * @template {keyof HTMLElementTagNameMap} Name
 * @param {Name} name
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function html(name, attributes = {}, ...children) {
  return fill(document.createElement(name), attributes, children);
}

/**
 * @param {keyof SVGElementTagNameMap} name
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(name, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", name), attributes, children);
}

/**
 * @param {Element} parent
 * @param {Child[]} children Those that are empty are left out.
 */
export function setChildren(parent, ...children) {
  parent.replaceChildren(...children.flatMap((child) => child || []));
}

/**
 * Sets an attribute unless it is so already, which would cost a large board a frame.
 * @param {Element} element
 * @param {string} name
 * @param {string} value
 */
export function update(element, name, value) {
  if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}

/** @param {string} words @param {string} kind */
export function badge(words, kind = "") {
  return html("span", { class: `badge ${kind}` }, words);
}

/** @param {string} words */
export function paragraph(words) {
  return html("p", { class: "words" }, words);
}

/**
 * @param {Child} label
 * @param {() => unknown} action
 * @param {Attributes} attributes
 */
export function button(label, action, attributes = {}) {
  const made = html("button", { type: "button", ...attributes }, label);
  made.addEventListener("click", action);
  return made;
}

/**
 * An element that the page is sure to have.
 * @template {HTMLElement} [E=HTMLElement]
 * @param {string} id
 * @param {new () => E} [kind]
 * @returns {E}
 */
export function byId(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof (kind ?? HTMLElement))) throw new Error(`The page has no ${id}.`);
  return /** @type {E} */ (found);
}

/**
 * Dims a button and leaves it able to hold the keyboard, which `disabled` would throw off.
 * @param {HTMLElement} control
 * @param {boolean} isOn
 */
export function enable(control, isOn) {
  control.ariaDisabled = isOn ? null : "true";
}

/** @param {HTMLElement} control */
export function isEnabled(control) {
  return control.ariaDisabled !== "true";
}
