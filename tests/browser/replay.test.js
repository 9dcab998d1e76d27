// The exported page.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";

import { Hall, SCREENS, Tab, launch } from "./harness.js";

const browser = await launch();
after(() => browser.close());

const EXPORT = readFileSync(new URL("../fixtures/four-games.jsonl", import.meta.url), "utf8");

/** @param {Hall} hall @param {string} source A session, or `-` for `record`. */
function exported(hall, source, record = "") {
  return `file://${hall.write("page.html", hall.run(["export", source, "--format", "html"], record))}`;
}

test("it opens on a played game, draws a mistake on the position before, and keeps its place", async () => {
  await using hall = new Hall();
  await using tab = await Tab.open(browser, exported(hall, "-", EXPORT));
  await tab.sees("#games [aria-current=true]", "1. Peg english");
  assert.deepEqual([await tab.count("#marks .mistake"), await tab.count("#marks .help")], [1, 2]);
  await tab.keys("m");
  await tab.sees("#caption", "Move 5: 2 3 4 3 (mistake)");
  assert.equal(await tab.count(".peg.bad[data-cell='2,3'], .hole.bad[data-cell='4,3']"), 2);
  assert.equal(await tab.count(".sketch.good, .sketch.bad"), 2);
  await tab.isAccessible();
  await tab.press("#after");
  assert.equal(await tab.count(".peg[data-cell='4,3'], .sketch"), 1);

  await tab.keys("m", "ArrowRight");
  assert.equal(await tab.count(".wrong[data-cell='0,0']"), 1);
  await tab.page.waitForFunction(() => location.hash.startsWith("#game=2"));
  const caption = await tab.text("#caption");
  await tab.page.reload();
  await tab.sees("#caption", caption);
  await tab.press("#games :nth-child(4)");
  await tab.keys("End");
  await tab.sees("#caption", "The player quit.");
  assert.equal(await tab.page.evaluate(() => performance.getEntriesByType("resource").length), 0);
});

test("its list and its buttons work by keyboard, and Space plays only from elsewhere", async () => {
  await using hall = new Hall();
  await using tab = await Tab.open(browser, exported(hall, "-", EXPORT));
  await tab.page.focus("#next");
  await tab.keys(" ");
  assert.deepEqual([await tab.text("#caption"), await tab.text("#play")], ["Move 1: 3 3", "Play"]);
  await tab.page.focus("#steps");
  await tab.keys("ArrowDown");
  await tab.sees("[aria-selected=true]", "1 3 3 3");
  await tab.keys(" ");
  await tab.sees("#caption", "(mistake)");
  await tab.sees("#play", "Play");
});

test("on a phone either way up, the board is large and in view, and no word is cut off", async () => {
  await using hall = await new Hall().serve();
  await hall
    .terminal()
    .say("name Zebra\nsudoku 16\nhint\nhint\nhint apply\nsolve\nquit", "Goodbye");
  for (const screen of [SCREENS.phone, SCREENS.sideways]) {
    await using tab = await Tab.open(browser, exported(hall, "1"), screen);
    await tab.sees("h1", "Zebra");
    await tab.press("#step-2");
    assert.equal(await tab.count(".hint_target"), 1);
    await tab.page.$eval("#step-5", (row) => row.scrollIntoView({ block: "end" }));
    await tab.press("#step-5");
    await tab.sees("#words", "The solution");
    const found = await tab.page.evaluate(() => {
      const all = (/** @type {string} */ selector) => [...document.querySelectorAll(selector)];
      const board = all(".board")[0].getBoundingClientRect();
      return {
        isInView: board.width > 270 && board.top >= 0 && board.bottom <= innerHeight,
        isCutOff: all("#commentary, #words").some((it) => it.scrollHeight > it.clientHeight + 1),
        hasSmallLabels: all(".labels span").some(
          (it) => parseFloat(getComputedStyle(it).fontSize) < 11,
        ),
        hasSmallControls: all("#controls button, #games button, .step").some(
          (it) => it.clientHeight < 42,
        ),
      };
    });
    assert.deepEqual(found, {
      isInView: true,
      isCutOff: false,
      hasSmallLabels: false,
      hasSmallControls: false,
    });
    await tab.isAccessible();
  }
});

test("text in an edited export stays text", async () => {
  await using hall = new Hall();
  const markup = "</script><img src=x onerror=alert(1)><!--";
  const record = EXPORT.replaceAll("Not allowed", markup).replace("0222", markup);
  await using tab = await Tab.open(browser, exported(hall, "-", record));
  await tab.press("#step-4");
  await tab.sees("#words", markup);
  await tab.sees("[aria-selected=true]", markup);
  assert.equal(await tab.count("img"), 0);
});
