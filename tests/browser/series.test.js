// A series by hand, and its faults on the report's page.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { Hall, SCREENS, Tab, launch } from "./harness.js";

const browser = await launch();
after(() => browser.close());

const SERIES = `[[assignment]]
name = 'sprint'
game = 'sudoku'
puzzle = '4'
count = 2
seconds = 600
attempts = 2
points = 10

[[assignment]]
name = 'jumps'
game = 'peg'
puzzle = '4x4'
check = 'rules'
count = 2
points = 10
`;

test("a series is played against the clock, and only a button spends another attempt", async () => {
  await using hall = await new Hall(SERIES).serve();
  const code = hall.enrol();
  await using tab = await Tab.open(browser, hall.url, SCREENS.phone);
  await tab.sees(".peg");
  await tab.use("log-in");
  await tab.logIn("001", code);
  await tab.sees("dialog", "2 puzzles in 10 minutes, 2 attempts left");
  await tab.press("[aria-label='Start sprint']");
  await tab.sees("#stakes", "Assignment sprint: 1 of 2");
  await tab.sees("#clock", " left");
  await tab.isAccessible();

  const events = hall.run(["export", "001", "sprint", "--format", "jsonl"]).split("\n");
  const puzzle = String(JSON.parse(events[1]).attempt.questions[0]);
  const solution = hall.run(["sudoku", "solve", puzzle]);
  for (const [index, symbol] of [...puzzle].entries()) {
    if (symbol !== ".") continue;
    await tab.tap(`${Math.floor(index / 4)},${index % 4}`);
    await tab.keys(/** @type {"1"} */ (solution[index]));
    await tab.sees("#message:not(.busy)");
  }
  await tab.sees("#stakes", "2 of 2");
  await tab.use("skip");
  await tab.sees("#words", "You have 5 of 10 points");
  assert.equal(await tab.text("#clock"), "");

  await tab.use("scores");
  await tab.sees("dialog", "1 of 2");
  await tab.keys("Escape");
  await tab.use("assignments");
  await tab.press("[aria-label='New attempt sprint']");
  await tab.sees("#words", "This is attempt 2 of 2.");
});

test("a rules check is answered in a dialog, and the report draws its faults", async () => {
  await using hall = await new Hall(SERIES).serve();
  const code = hall.enrol();
  await using tab = await Tab.open(browser, hall.url);
  await tab.sees(".peg");
  await tab.use("log-in");
  await tab.logIn("001", code);
  await tab.press("[aria-label='Start jumps']");
  for (const place of ["1 of 2", "2 of 2"]) {
    await tab.sees("#stakes", place);
    await tab.sees("#words", "Question: ");
    await tab.press("#offers button");
    await tab.page.type("dialog input", "illegal\n");
  }
  await tab.sees("#words", "jumps, attempt 1: 1 of 2 right.");

  const page = hall.write("report.html", hall.run(["report", "--format", "html"]));
  await using report = await Tab.open(browser, `file://${page}`);
  await report.sees("figcaption", "1 student refused a legal jump");
  await report.sees(".picture .peg");
  await report.isAccessible();
});
