// The dashboard: connects, and shows one of its views by the address.

import { counted } from "../shared/basics.js";
import { closeDialog } from "../shared/dialog.js";
import { byId, setChildren } from "../shared/dom.js";
import { runAssistants, showLog } from "./assistants.js";
import { signOut, stayConnected } from "./connection.js";
import { setOptions } from "./forms.js";
import { runGradebook } from "./gradebook.js";
import { forget, isInSection, lab, on, sections, show, studentOf, take, tell } from "./lab.js";
import { runProjector, showProjector } from "./projector.js";
import { runRoom } from "./room.js";

const VIEWS = ["room", "gradebook", "projector", "staff"];

const section = byId("section", HTMLSelectElement);
/** @type {Set<number>} The sessions whose hands are known to be up. */
let hands = new Set();

function showView() {
  const asked = location.hash.slice(1);
  const isAllowed = VIEWS.includes(asked) && (asked !== "staff" || lab.class.is_instructor);
  const view = isAllowed ? asked : "room";
  for (const name of VIEWS) {
    byId(`${name}-view`).hidden = name !== view;
    document
      .querySelector(`nav [href="#${name}"]`)
      ?.setAttribute("aria-current", String(name === view));
  }
  document.body.dataset.view = view;
  show("view", { hasGrades: view === "gradebook" || view === "projector" });
}

function showClass() {
  const names = sections();
  setOptions(section, [
    ["", "All sections"],
    ...names.map((name) => /** @type {[string, string]} */ ([name, name])),
  ]);
  section.hidden = names.length < 2;
  lab.section = section.value;
  byId("staff-tab").hidden = !lab.class.is_instructor;
  byId("sign-out").title = `Signed in as ${lab.class.who}`;
  showView();
}

/** Counts the hands in the tab's title too, since the page may be behind another. */
function showHands() {
  const raised = [...lab.cards.values()].filter(
    (card) => card.hand && isInSection(studentOf(card)),
  );
  const isNew = raised.some(({ session }) => !hands.has(session));
  if (raised.length < hands.size) byId("speech").textContent = "";
  hands = new Set(raised.map(({ session }) => session));
  byId("hands").textContent = hands.size > 0 ? counted(hands.size, "hand") : "";
  document.title = `${hands.size > 0 ? `(${hands.size}) ` : ""}Dashboard · gridhall`;
  if (isNew) byId("speech").textContent = `${counted(hands.size, "hand")} up.`;
}

/** @param {string} words */
function showBreak(words) {
  if (byId("break").textContent !== words) byId("break").textContent = words;
  document.body.classList.toggle("cut-off", words !== "");
}

on(["class"], showClass);
on(["class", "cards"], showHands);
runRoom();
runGradebook();
runProjector();
runAssistants();
showView();

addEventListener("hashchange", () => {
  closeDialog();
  showView();
  showProjector();
  showLog();
});
section.onchange = () => tell("class");
byId("sign-out").onclick = () =>
  signOut() ||
  showBreak("You are not signed out, since the server cannot be reached. Reconnecting…");
// Back may bring this page out of a cache, with the class in it, after its user has signed out.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

await stayConnected({
  onOpen() {
    showBreak("");
    forget();
  },
  onNews: take,
  onBreak: showBreak,
});
setChildren(document.body);
location.replace("enter");
