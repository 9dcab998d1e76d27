// The room: a tile for each player, with those who need help first, and then who is not here.

import { counted } from "../shared/basics.js";
import { openDialog } from "../shared/dialog.js";
import { button, byId, html, paragraph, setChildren } from "../shared/dom.js";
import { ask } from "./connection.js";
import { labelled, operationForm, setOptions } from "./forms.js";
import { boardListeners, compare, isInSection, lab, matcher, on, show, studentOf } from "./lab.js";
import { openStudent } from "./student.js";
import { Tile, activityOf } from "./tile.js";

/** @import { Card, Student } from "./lab.js" */

const NEEDING_HELP = "Need help";
const GUESTS = "Guests";
/** How long a frame may spend drawing boards. Any others wait for the next. */
const DRAWING_MS = 6;
/** The most tiles in one group, and the most absent students who are named. A search finds the rest. */
const MOST_TILES = 1000;
const MOST_NAMED = 200;
/** The least width of a tile, with the gap after it. */
const TILE_REM = 10.5;
const GAP_REM = 0.5;
/** A browser passes over a block that is out of sight, so a frame's cost does not grow with the class. */
const ROWS_A_BLOCK = 3;
/** How long the page must have stopped scrolling for boards to be drawn. */
const SCROLLING_MS = 80;
/** How often a raised hand's minutes are written again. */
const WAITING_MS = 15000;

const activity = byId("activity", HTMLSelectElement);
const search = byId("room-search", HTMLInputElement);

/** @type {Map<number, Tile>} By session. */
const tiles = new Map();
/** @type {Map<string, {element: HTMLElement, heading: HTMLElement, blocks: HTMLElement[]}>} By title. */
const groups = new Map();
/** @type {Set<number>} */
const inSight = new Set();
/** @type {Set<number>} */
const toDraw = new Set();
/** Who is listed as absent, to tell when that changes. */
let listed = "";
let [columns, fittedTo] = [2, 0];
let lastScrolled = -Infinity;

const watcher = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) {
      const session = Number(target.getAttribute("data-session"));
      if (isIntersecting && tiles.has(session)) {
        inSight.add(session);
        drawSoon(session);
      } else if (inSight.delete(session)) {
        tiles.get(session)?.clear();
      }
    }
    show("room", { boards: [...inSight] });
  },
  { rootMargin: "30%" },
);

export function runRoom() {
  on(["class", "cards"], arrange);
  activity.onchange = search.oninput = arrange;
  byId("announce").onclick = announce;
  boardListeners.add(drawSoon);
  new ResizeObserver(([{ contentRect }]) => fit(contentRect.width)).observe(byId("room-view"));
  addEventListener("scroll", () => (lastScrolled = performance.now()));
  setInterval(() => {
    for (const tile of tiles.values()) if (tile.card.hand) tile.describe(tile.card);
  }, WAITING_MS);
}

/** Makes a whole number of tiles fill a row. @param {number} pixels */
function fit(pixels) {
  const width = pixels / parseFloat(getComputedStyle(document.documentElement).fontSize) + GAP_REM;
  if (pixels === 0 || width === fittedTo) return;
  fittedTo = width;
  columns = Math.max(2, Math.floor(width / TILE_REM));
  // It is rounded down, or the last tile of a row might not fit.
  byId("groups").style.setProperty(
    "--tile-width",
    `${Math.floor((width / columns - GAP_REM) * 100) / 100}rem`,
  );
  requestAnimationFrame(arrange);
}

/** @param {number} session */
function drawSoon(session) {
  if (!inSight.has(session) || !lab.boards.has(session)) return;
  if (toDraw.size === 0) requestAnimationFrame(drawSome);
  toDraw.add(session);
}

function drawSome() {
  const now = performance.now();
  let until = now - lastScrolled < SCROLLING_MS ? 0 : now + DRAWING_MS;
  for (const session of toDraw) {
    if (performance.now() > until) return void requestAnimationFrame(drawSome);
    toDraw.delete(session);
    const picture = lab.boards.get(session);
    // Most of a new board's cost comes afterwards, in laying it out.
    if (picture && inSight.has(session) && tiles.get(session)?.draw(picture)) until = 0;
  }
}

/** The group that a player is listed in. @param {Card} card */
function titleOf(card) {
  if (card.hand || (card.stuck && (card.student !== null || lab.students.size === 0)))
    return NEEDING_HELP;
  const whose =
    card.student === null ? lab.students.size > 0 && GUESTS : studentOf(card)?.sections.join(", ");
  return [whose, activityOf(card)].filter(Boolean).join(" · ");
}

/** Hands come first, by how long they have been up. @param {Card} a @param {Card} b */
function byNeed(a, b) {
  const raised = (/** @type {Card} */ { hand }) =>
    hand ? Date.parse(hand.raised) : Number.MAX_SAFE_INTEGER;
  return (
    raised(a) - raised(b) || (a.stuck?.rank ?? 0) - (b.stuck?.rank ?? 0) || compare(a.name, b.name)
  );
}

/** @param {string} a @param {string} b */
function byTitle(a, b) {
  const place = (/** @type {string} */ title) =>
    title === NEEDING_HELP ? 0 : title.startsWith(`${GUESTS} ·`) ? 2 : 1;
  return place(a) - place(b) || compare(a, b);
}

function arrange() {
  const names = [...lab.class.assignments.map(({ name }) => name), "Practice", "Race"];
  setOptions(activity, [
    ["", "Any game"],
    ...[...new Set(names)].map((name) => /** @type {[string, string]} */ ([name, name])),
  ]);
  const matches = matcher(search.value);
  const here = [...lab.cards.values()].filter((card) => isInSection(studentOf(card)));
  const wanted = here.filter(
    (card) =>
      [activityOf(card), ""].includes(activity.value) &&
      matches(`${card.name} ${card.student ?? ""}`),
  );
  const byGroup = Map.groupBy(wanted, titleOf);
  for (const [title, cards] of byGroup)
    cards.sort(title === NEEDING_HELP ? byNeed : (a, b) => compare(a.name, b.name));

  const focused = document.activeElement;
  forgetAllBut(byGroup);
  const ordered = [...byGroup].sort(([a], [b]) => byTitle(a, b));
  placeInOrder(
    byId("groups"),
    ordered.map(([title, cards]) => fillGroup(title, cards)),
  );
  // An element that is moved loses the keyboard.
  if (focused instanceof HTMLElement && focused !== document.activeElement)
    focused.focus({ preventScroll: true });

  const present = new Set(here.map((card) => card.student));
  const students = lab.class.students.filter(isInSection);
  const absent = students.filter(({ id }) => !present.has(id));
  const guests = here.filter((card) => card.student === null).length;
  const counts = [
    students.length > 0 &&
      `${students.length - absent.length} of ${counted(students.length, "student")} here`,
    guests > 0 && counted(guests, "guest"),
  ];
  byId("headcount").textContent =
    counts.filter(Boolean).join(", and ") || "No one is connected yet.";
  listAbsent(absent.filter(({ name, id }) => matches(`${name} ${id}`)));
}

/** @param {Map<string, Card[]>} byGroup */
function forgetAllBut(byGroup) {
  const kept = new Set(
    [...byGroup.values()].flatMap((cards) =>
      cards.slice(0, MOST_TILES).map((card) => card.session),
    ),
  );
  for (const [session, tile] of tiles) {
    if (kept.has(session)) continue;
    watcher.unobserve(tile.element);
    inSight.delete(session);
    tiles.delete(session);
  }
  for (const title of groups.keys()) if (!byGroup.has(title)) groups.delete(title);
}

/** @param {string} title @param {Card[]} cards */
function fillGroup(title, cards) {
  const group = groups.get(title) ?? {
    element: html("div", { class: "group" }),
    heading: html("h2"),
    blocks: [],
  };
  groups.set(title, group);
  const count =
    cards.length > MOST_TILES ? `the first ${MOST_TILES} of ${cards.length}` : cards.length;
  const heading = `${title} (${count})`;
  if (group.heading.textContent !== heading) group.heading.textContent = heading;

  const elements = cards.slice(0, MOST_TILES).map((card) => tileFor(card).element);
  const size = columns * ROWS_A_BLOCK;
  group.blocks = Array.from({ length: Math.ceil(elements.length / size) }, (_, index) => {
    const block = group.blocks[index] ?? html("ul", { class: "tiles" });
    placeInOrder(block, elements.slice(index * size, (index + 1) * size));
    return block;
  });
  placeInOrder(group.element, [group.heading, ...group.blocks]);
  group.element.classList.toggle("needy", title === NEEDING_HELP);
  group.element.classList.toggle("large", group.blocks.length > 1);
  return group.element;
}

/** @param {Card} card */
function tileFor(card) {
  let tile = tiles.get(card.session);
  if (!tile) {
    tile = new Tile(card, () => openStudent(lab.cards.get(card.session)?.student ?? card.session));
    tiles.set(card.session, tile);
    watcher.observe(tile.element);
  }
  if (tile.card !== card) tile.describe(card);
  return tile;
}

/**
 * Gives an element just these children, and moves as few as it can.
 * @param {HTMLElement} parent
 * @param {HTMLElement[]} children
 */
function placeInOrder(parent, children) {
  const kept = new Set(/** @type {Element[]} */ (children));
  for (const child of [...parent.children]) if (!kept.has(child)) child.remove();
  let next = parent.firstElementChild;
  for (const child of children) {
    if (child === next) next = child.nextElementSibling;
    else parent.insertBefore(child, next);
  }
}

/** @param {Student[]} students */
function listAbsent(students) {
  const key = JSON.stringify(students);
  if (key === listed) return;
  listed = key;
  const namesakes = Map.groupBy(lab.class.students, ({ name }) => name);
  /** @param {Student} student */
  const label = ({ id, name }) => (namesakes.get(name)?.length === 1 ? name : `${name} (${id})`);
  /** @param {string} title @param {Student[]} some */
  const group = (title, some) => {
    const names = some
      .slice(0, MOST_NAMED)
      .map((student) => button(label(student), () => openStudent(student.id)));
    const more =
      some.length > MOST_NAMED && paragraph(`Search for the other ${some.length - MOST_NAMED}.`);
    return (
      some.length > 0 &&
      html(
        "div",
        { class: "group" },
        html("h2", {}, `${title} (${some.length})`),
        html("div", { class: "buttons" }, ...names),
        more,
      )
    );
  };
  setChildren(
    byId("absent"),
    group(
      "Not connected now",
      students.filter((student) => student.has_connected),
    ),
    group(
      "Never connected",
      students.filter((student) => !student.has_connected),
    ),
  );
}

function announce() {
  const text = html("input", { required: true, autocomplete: "off", class: "first" });
  const send = () => ask("announce", { text: text.value, section: lab.section || null });
  const onDone = (/** @type {number} */ count) => {
    text.value = "";
    return `Told ${counted(count, "player")}.`;
  };
  const whom = lab.section || (lab.class.is_instructor ? "everyone" : "all of your students");
  openDialog(
    "Announce",
    operationForm([labelled(`A line for ${whom}`, text)], "Send", send, onDone),
  );
}
