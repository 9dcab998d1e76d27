// Steps through the pictures that the export has for each event.

import { capitalized, clamped, counted } from "../shared/basics.js";
import { Board } from "../shared/board.js";
import { button, byId, html, paragraph, setChildren } from "../shared/dom.js";
import { pictureAt } from "../shared/slideshow.js";

/** @import { Slide, Slideshow } from "../shared/slideshow.js" */

const SHORTEST_PAUSE_MS = 500;
/** A browser allows only so many changes of address in a while. */
const ADDRESS_DELAY_MS = 150;

/** @type {Slideshow} */
const slideshow = JSON.parse(byId("timeline").textContent);
const { games } = slideshow;
const board = new Board(byId("stage"), "table");
const scrubber = byId("scrubber", HTMLInputElement);
const steps = byId("steps");

const place = { game: -1, step: 0 };
/** @type {ReturnType<typeof setTimeout> | undefined} */
let playTimer;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let addressTimer;

const speed = () => Number(byId("speed", HTMLSelectElement).value);
const slides = () => games[place.game].slides;

/** @param {number} index @param {number} pace */
function drawPicture(index, pace = 0) {
  const picture = pictureAt(slideshow, index);
  board.draw(picture, pace);
  byId("title").textContent = picture.title;
}

/** @param {number} index */
function openGame(index) {
  place.game = index;
  const { findings, slides: own } = games[index];
  for (const [other, entry] of [...byId("games").children].entries()) {
    entry.setAttribute("aria-current", String(other === index));
    entry.setAttribute("tabindex", Math.abs(other - index) > 1 ? "-1" : "0");
  }
  byId("games").children[index].scrollIntoView({ block: "nearest", inline: "nearest" });
  steps.replaceChildren();
  byId("marks").replaceChildren();
  for (const [step, { number, caption, verdict, time, lesson, is_help }] of own.entries()) {
    const parts = Object.entries({ number: number && `${number}.`, what: caption, verdict, time });
    const row = html(
      "div",
      {
        id: `step-${step}`,
        class: "step",
        role: "option",
        "aria-selected": "false",
        "data-verdict": verdict ?? undefined,
      },
      ...parts.map(([name, text]) => html("span", { class: name }, `${text ?? ""}`)),
    );
    row.onclick = () => goTo(step);
    steps.append(row);
    if (lesson === null && !is_help) continue;
    const mark = byId("marks").appendChild(html("span", { class: is_help ? "help" : "mistake" }));
    mark.style.left = `${(100 * step) / (own.length - 1)}%`;
  }
  scrubber.max = String(own.length - 1);
  const heading = findings.length > 0 && html("h3", {}, "Review");
  setChildren(byId("findings"), heading, ...findings.map(paragraph));
}

/** @param {Slide} slide */
function describe({ number, caption, verdict, words, lesson }) {
  const remark = verdict && verdict !== "ok" ? ` (${verdict})` : "";
  byId("caption").textContent = number
    ? `Move ${number}: ${caption}${remark}`
    : capitalized(caption);
  byId("words").textContent = words;
  byId("commentary").classList.toggle("mistake", lesson !== null);
  byId("key").hidden = byId("after").hidden = lesson === null;
  byId("after").setAttribute("aria-pressed", "false");
  scrubber.setAttribute("aria-valuetext", byId("caption").textContent);
}

/** Scrolls the list alone, so that the rest of the page stays where it is. */
function markStep() {
  const row = byId(`step-${place.step}`);
  steps.querySelector("[aria-selected=true]")?.setAttribute("aria-selected", "false");
  row.setAttribute("aria-selected", "true");
  steps.setAttribute("aria-activedescendant", row.id);
  const lowest = row.offsetTop + 2 * row.offsetHeight - steps.clientHeight;
  steps.scrollTop = Math.max(lowest, Math.min(steps.scrollTop, row.offsetTop - row.offsetHeight));
}

/** @param {number} step @param {number} game */
function show(step, game = place.game) {
  const isNext = game === place.game && step === place.step + 1;
  if (game !== place.game) openGame(game);
  place.step = clamped(step, slides().length);
  const slide = slides()[place.step];
  drawPicture(slide.lesson ?? slide.picture, isNext && slide.number ? speed() : 0);
  describe(slide);
  markStep();
  scrubber.value = String(place.step);
  clearTimeout(addressTimer);
  addressTimer = setTimeout(keepPlace, ADDRESS_DELAY_MS);
}

/** Puts the place in the address, for a reload or a link. */
function keepPlace() {
  history.replaceState(null, "", `#game=${place.game + 1}&step=${place.step}`);
}

function showPlaceInAddress() {
  const wanted = new URLSearchParams(location.hash.slice(1));
  const game = wanted.has("game")
    ? Number(wanted.get("game")) - 1
    : games.findIndex((it) => it.is_played);
  goTo(Number(wanted.get("step")), clamped(game, games.length));
}

/** @param {boolean} isPlaying */
function setPlaying(isPlaying) {
  clearTimeout(playTimer);
  const next = isPlaying && slides()[place.step + 1];
  const advance = () => {
    show(place.step + 1);
    // A mistake is worth stopping for.
    setPlaying(slides()[place.step].lesson === null);
  };
  playTimer = next
    ? setTimeout(advance, Math.max(next.pause_ms, SHORTEST_PAUSE_MS) / speed())
    : undefined;
  byId("play").textContent = next ? "Pause" : "Play";
}

/** @param {number} step @param {number} game */
function goTo(step, game = place.game) {
  setPlaying(false);
  show(step, game);
}

/** Goes a step either way, and from the end of one game on into the next. @param {1 | -1} way */
function stepBy(way) {
  if (slides()[place.step + way] || !games[place.game + way]) goTo(place.step + way);
  else goTo(way > 0 ? 0 : Infinity, place.game + way);
}

const mistakes = games.flatMap(({ slides: own }, game) => {
  return own.flatMap((slide, step) => (slide.lesson === null ? [] : [{ game, step }]));
});

const actions = {
  back: () => stepBy(-1),
  next: () => stepBy(1),
  mistake() {
    const next =
      mistakes.find(({ game, step }) => (game - place.game || step - place.step) > 0) ??
      mistakes[0];
    if (next) goTo(next.step, next.game);
  },
  play() {
    if (place.step === slides().length - 1) show(0);
    setPlaying(playTimer === undefined);
  },
  after() {
    const { lesson, picture } = slides()[place.step];
    const isAfter = byId("after").getAttribute("aria-pressed") !== "true";
    byId("after").setAttribute("aria-pressed", String(isAfter));
    byId("key").hidden = isAfter;
    drawPicture(isAfter ? picture : (lesson ?? picture), isAfter ? speed() : 0);
  },
};

/** @type {Record<string, (() => void) | undefined>} */
const keys = {
  ArrowLeft: actions.back,
  PageUp: actions.back,
  ArrowRight: actions.next,
  PageDown: actions.next,
  " ": actions.play,
  m: actions.mistake,
  M: actions.mistake,
  "[": () => goTo(0, clamped(place.game - 1, games.length)),
  "]": () => goTo(0, clamped(place.game + 1, games.length)),
  Home: () => goTo(0),
  End: () => goTo(Infinity),
};

/** @type {typeof keys} */
const listKeys = { ArrowUp: () => goTo(place.step - 1), ArrowDown: () => goTo(place.step + 1) };

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  const isOwnKey =
    target instanceof HTMLSelectElement || (key === " " && target instanceof HTMLButtonElement);
  const action = keys[key] ?? (target === steps ? listKeys[key] : undefined);
  if (!action || isOwnKey || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  action();
});
for (const [id, action] of Object.entries(actions)) byId(id).onclick = action;
// The numbers are those of a review, which has only the games that were played.
let played = 0;
for (const [index, { heading, is_played }] of games.entries()) {
  if (is_played) played += 1;
  const number = is_played ? `${played}. ` : "";
  const count = mistakes.filter(({ game }) => game === index).length;
  const entry = button(number + capitalized(heading), () => goTo(0, index), {
    class: !is_played && "unplayed",
  });
  if (count > 0) entry.append(html("span", { class: "mistakes" }, counted(count, "mistake")));
  byId("games").append(entry);
}
scrubber.oninput = () => goTo(Number(scrubber.value));
byId("mistake", HTMLButtonElement).disabled = mistakes.length === 0;
addEventListener("hashchange", showPlaceInAddress);
showPlaceInAddress();
