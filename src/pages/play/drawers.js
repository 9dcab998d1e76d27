// The buttons that there is no room for. A drawer opens from its opener, and any other click or
// Escape shuts it.

export function runDrawers() {
  addEventListener("click", ({ target }) => toggle(target), true);
  addEventListener("keydown", ({ key }) => key === "Escape" && toggle(null));
}

/** @param {EventTarget | null} clicked */
function toggle(clicked) {
  for (const opener of document.querySelectorAll("button.opener")) {
    const drawer = opener.nextElementSibling;
    const wasOpen = opener.getAttribute("aria-expanded") === "true";
    const isOpen = !wasOpen && clicked instanceof Node && opener.contains(clicked);
    if (wasOpen && drawer?.contains(document.activeElement) && opener instanceof HTMLElement)
      opener.focus();
    opener.setAttribute("aria-expanded", String(isOpen));
    if (isOpen) drawer?.scrollIntoView({ block: "nearest" });
  }
}
