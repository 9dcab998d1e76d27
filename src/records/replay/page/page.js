"use strict";
// Draws the figures that the export lists for each event. It knows no rules.

const UNIT = 60;
const HOP_MS = 320;
const SHORTEST_PAUSE_MS = 500;

const byId = (id) => document.getElementById(id);
const { figures, boards, slides } = JSON.parse(byId("timeline").textContent);
const rows = document.querySelectorAll(".event");
const isCalm = matchMedia("(prefers-reduced-motion: reduce)");

let current = 0;
let timer = null;

function element(name, attributes, text = "") {
  const made = document.createElementNS(byId("board").namespaceURI, name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, value);
  made.textContent = text;
  return made;
}

function shape({ kind, at, from, to, corners, text }) {
  if (corners) return element("polygon", { class: kind, points: corners.join(" ") });
  if (from) return element("line", { class: kind, x1: from[0], y1: from[1], x2: to[0], y2: to[1] });
  const [x, y] = at;
  if (text !== undefined) return element("text", { class: kind, x, y }, text);
  const r = { hole: 8, peg: 21, goal: 27 }[kind];
  if (r) return element("circle", { class: kind, cx: x, cy: y, r });
  return element("rect", { class: kind, x: x - UNIT / 2, y: y - UNIT / 2, width: UNIT, height: UNIT });
}

function drawBoard(slide) {
  const shown = boards[slide.board].map((index) => figures[index]);
  const isHoled = shown.some((figure) => figure.kind === "hole");
  byId("board").classList.toggle("holed", isHoled);
  byId("figures").replaceChildren(...shown.map(shape));
  const { x, y, width, height } = byId("figures").getBBox();
  const margin = isHoled ? UNIT / 3 : UNIT / 10;
  byId("board").setAttribute("viewBox", [x - margin, y - margin, width + 2 * margin, height + 2 * margin].join(" "));

  const ring = ([x, y]) => element("rect", { x: x - 27, y: y - 27, width: 54, height: 54, rx: isHoled ? 27 : 4 });
  const line = element("polyline", { points: slide.path.join(" ") });
  byId("latest").replaceChildren(line, ...slide.path.slice(-1).map(ring));
}

// Moves the peg at the end of the path along it, and fades out those that have gone.
function animate(before, { board, path }) {
  if (path.length === 0 || isCalm.matches) return;
  const duration = (Math.max(path.length - 1, 1) * HOP_MS) / byId("speed").value;
  const isPegAt = (index, point) => figures[index].kind === "peg" && `${figures[index].at}` === `${point}`;
  const now = new Set(boards[board]);
  for (const index of boards[before.board]) {
    if (now.has(index) || figures[index].kind !== "peg") continue;
    if (path.length > 1 && isPegAt(index, path[0])) continue;
    const gone = byId("figures").appendChild(shape(figures[index]));
    gone.animate({ opacity: [1, 1, 0] }, duration).onfinish = () => gone.remove();
  }
  const [endX, endY] = path.at(-1);
  const peg = byId("figures").children[boards[board].findIndex((index) => isPegAt(index, path.at(-1)))];
  const steps = path.map(([x, y]) => ({ transform: `translate(${x - endX}px, ${y - endY}px)` }));
  if (peg) byId("figures").appendChild(peg).animate(steps, { duration, easing: "ease-in-out" });
}

function describe(slide) {
  const verdict = slide.verdict && slide.verdict !== "ok" ? ` (${slide.verdict})` : "";
  byId("title").textContent = slide.title;
  byId("caption").textContent = slide.number ? `Move ${slide.number}: ${slide.caption}${verdict}` : slide.caption;
  byId("words").textContent = [slide.advice, slide.words].filter(Boolean).join("\n");
  byId("words").classList.toggle("drawn", slide.words.includes("+--"));
  for (const id of ["commentary", "latest"]) byId(id).classList.toggle("mistake", Boolean(slide.advice));
}

// Scrolls the list alone, so that on a narrow screen the board stays in view.
function markRow(index) {
  rows[current].removeAttribute("aria-current");
  rows[index].setAttribute("aria-current", "step");
  const list = byId("events");
  const lowest = rows[index].offsetTop + 3 * rows[index].offsetHeight - list.clientHeight;
  list.scrollTop = index === 0 ? 0 : Math.max(lowest, Math.min(list.scrollTop, rows[index].offsetTop));
}

function nextMistake() {
  const later = slides.findIndex((slide, index) => slide.advice && index > current);
  return later >= 0 ? later : slides.findIndex((slide) => slide.advice);
}

function show(wanted) {
  const index = Math.max(0, Math.min(wanted, slides.length - 1));
  drawBoard(slides[index]);
  if (index === current + 1) animate(slides[current], slides[index]);
  describe(slides[index]);
  markRow(index);
  current = index;
  byId("scrubber").value = index;
  byId("mistake").disabled = nextMistake() < 0;
}

function setPlaying(isPlaying) {
  clearTimeout(timer);
  const next = isPlaying && slides[current + 1];
  const advance = () => {
    show(current + 1);
    setPlaying(true);
  };
  timer = next ? setTimeout(advance, Math.max(next.pause_ms, SHORTEST_PAUSE_MS) / byId("speed").value) : null;
  byId("play").textContent = next ? "Pause" : "Play";
}

function goTo(index) {
  setPlaying(false);
  show(index);
}

const actions = {
  back: () => goTo(current - 1),
  next: () => goTo(current + 1),
  mistake: () => nextMistake() >= 0 && goTo(nextMistake()),
  play() {
    if (current === slides.length - 1) show(0);
    setPlaying(timer === null);
  },
};
const keys = {
  ArrowLeft: actions.back,
  PageUp: actions.back,
  ArrowRight: actions.next,
  PageDown: actions.next,
  " ": actions.play,
  m: actions.mistake,
  M: actions.mistake,
  Home: () => goTo(0),
  End: () => goTo(slides.length - 1),
};

for (const [id, action] of Object.entries(actions)) byId(id).onclick = action;
rows.forEach((row, index) => (row.onclick = () => goTo(index)));
byId("scrubber").oninput = (event) => goTo(Number(event.target.value));
document.onkeydown = (event) => {
  if (!keys[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  keys[event.key]();
};
show(0);
