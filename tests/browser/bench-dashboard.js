// How soon the dashboard paints a move, and how long its frames take, while a thousand students play.

import { setTimeout as sleep } from "node:timers/promises";

import { Hall, PUZZLE, SCREENS, Tab, launch } from "./harness.js";

const STUDENTS = 1000;
/** Each moves this often, which is several times a person's pace. */
const MOVE_MS = 1000;
const TRIES = 40;
const SCROLLING_MS = 8000;

/** Each game's opening, a move in it, and what the board says before and after that. */
const GAMES = {
  "English pegs": ["peg english start 3 3", "1 3 3 3", "32 pegs", "31 pegs"],
  "9x9 Sudoku": [`sudoku load ${PUZZLE}`, "1 3 4", "51 squares", "50 squares"],
};

/** @param {number[]} times */
function spread(times) {
  times.sort((a, b) => a - b);
  return [0.5, 0.95, 1]
    .map((share) => times[Math.ceil(times.length * share) - 1].toFixed(0))
    .join(" / ");
}

/** In the page: the length of each frame for a while. @param {number} ms @param {number} pixels How far it scrolls in each. */
async function frames(ms, pixels) {
  const next = () => new Promise(requestAnimationFrame);
  const times = [await next()];
  while (times[times.length - 1] - times[0] < ms) {
    scrollBy(0, pixels);
    times.push(await next());
  }
  return times.slice(1).map((time, index) => time - times[index]);
}

await using browser = await launch();
console.log(
  "| game | a move is painted, ms: median / p95 / longest | a frame, ms | a frame while scrolling, ms |",
);
console.log("|---|---|---|---|");
for (const [name, [opening, move, before, after]] of Object.entries(GAMES)) {
  await using hall = new Hall();
  const roster = Array.from({ length: STUDENTS }, (_, index) => `s${index},Student ${index}`);
  const codes = hall.run(["roster", "import", "-"], ["id,name", ...roster].join("\n"));
  await hall.serve();
  const students = [];
  for (const [id, , code] of codes
    .trim()
    .split("\n")
    .slice(1)
    .map((row) => row.split(","))) {
    students.push(hall.terminal());
    await students[students.length - 1].say(`login ${id} ${code}\n${opening}`, before);
  }
  const [first, ...others] = students;
  let isOver = false;
  const playing = others.map(async (student, index) => {
    await sleep((index * MOVE_MS) / STUDENTS);
    for (let turn = 0; !isOver; turn += 1) {
      await Promise.all([student.say(turn % 2 ? "undo" : move, "Enter move"), sleep(MOVE_MS)]);
    }
  });

  await using tab = await Tab.open(browser, hall.run(["dashboard"]).trim(), SCREENS.laptop);
  await tab.sees("[data-session='1'] .caption", before);
  const delays = [];
  for (let turn = 0; turn < TRIES; turn += 1) {
    await sleep((turn * 37) % 250);
    const sent = performance.now();
    await first.say(turn % 2 ? "undo" : move, "Enter move");
    await tab.page.waitForFunction(
      (text) => document.querySelector("[data-session='1'] .caption")?.textContent.includes(text),
      { polling: "raf" },
      turn % 2 ? before : after,
    );
    await tab.page.evaluate(() => new Promise(requestAnimationFrame));
    delays.push(performance.now() - sent);
  }
  const still = await tab.page.evaluate(frames, SCROLLING_MS, 0);
  const scrolling = await tab.page.evaluate(frames, SCROLLING_MS, 10);
  console.log(`| ${name} | ${[delays, still, scrolling].map(spread).join(" | ")} |`);
  isOver = true;
  await Promise.all(playing);
}
