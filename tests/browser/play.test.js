// Playing on the page, by touch, mouse and keyboard.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { Hall, PUZZLE, SCREENS, Tab, launch } from "./harness.js";

const browser = await launch();
after(() => browser.close());

/** A won game on the first board, after the peg at 3,1 is taken out. */
const JUMPS = "1131 0321 0103 3012 0321 1030 2303 3012 0321 3111 3212 0022 1232 3331".split(" ");

/** Plays that game, by drags and by pairs of taps in turn. @param {Tab} tab */
async function win(tab) {
  await tab.tap("3,1");
  await tab.sees("#progress", "15 pegs left");
  for (const [index, [a, b, c, d]] of JUMPS.entries()) {
    if (index % 2 === 0) await tab.drag(`${a},${b}`, `${c},${d}`);
    else await tab.tap(`${a},${b}`, `${c},${d}`);
    await tab.sees("#progress", `${14 - index} peg`);
  }
  await tab.sees("#verdict", "You win");
}

for (const screen of /** @type {const} */ (["phone", "laptop"])) {
  test(`pegs are won on a ${screen}, with no request to another site`, async () => {
    await using hall = await new Hall().serve();
    await using tab = await Tab.open(browser, hall.url, SCREENS[screen]);
    await tab.sees(".peg");
    await tab.isAccessible();
    await win(tab);
    await tab.isAccessible();
    assert.deepEqual(hall.moves(), ["3 1", ...JUMPS.map((jump) => [...jump].join(" "))]);
    const asked = await tab.page.evaluate(() =>
      performance.getEntriesByType("resource").map((it) => it.name),
    );
    assert.deepEqual(
      asked.filter((url) => !url.startsWith(hall.url)),
      [],
    );
  });
}

test("pegs are won in Firefox, and are still there after a reload", async () => {
  await using firefox = await launch("firefox");
  await using hall = await new Hall().serve();
  await using tab = await Tab.open(firefox, hall.url);
  await win(tab);
  await tab.page.reload();
  await tab.sees("#verdict", "You win");
});

test("a peg is played by keyboard, with its landings shown and spoken and its jump animated", async () => {
  await using hall = await new Hall().serve();
  await using tab = await Tab.open(browser, hall.url);
  await tab.sees(".peg");
  await tab.keys("ArrowDown", "Enter");
  await tab.sees("#speech", "Row 0, column 0: hole. 15 pegs left.");
  await tab.keys("ArrowRight", "ArrowRight", "Enter");
  await tab.sees("#speech", "It can land at row 0, column 0.");
  assert.equal(await tab.count("[role=gridcell].landing[aria-label*='can land here']"), 1);
  await tab.page.evaluate(
    "Element.prototype.animate = (frames) => (window.frames_ = frames.length)",
  );
  await tab.keys("Home", " ");
  await tab.sees("#progress", "14 pegs left");
  assert.equal(await tab.page.evaluate("window.frames_"), 3);
  await tab.drag("3,3", "0,1");
  await tab.sees(".refused", "Not allowed");
});

test("a Sudoku takes digits and notes from keys and from the pad, and explains a clash", async () => {
  await using hall = await new Hall().serve();
  await using tab = await Tab.open(browser, hall.url, SCREENS.phone);
  await tab.use("new-game");
  await tab.press(".tabs :last-child");
  await tab.isAccessible();

  await tab.press("[aria-label='classic: Your own']");
  await tab.page.locator("textarea").fill(PUZZLE.replace(/.{9}/g, "$&\n\n"));
  await tab.press("dialog .primary");
  await tab.sees("#progress", "51 squares left");

  await tab.tap("0,2");
  assert.equal(await tab.count(".peer"), 21);
  assert.equal(await tab.count(".selected[aria-label='row 1, column 3: empty, box 1']"), 1);
  await tab.keys("5");
  await tab.sees(".refused", "row 1 already has its 5, at r1c1");
  assert.equal(await tab.count(".clash[data-cell='0,0']"), 1);
  await tab.isAccessible();
  await tab.keys("4", "ArrowRight", "n", "2", "6", "n");
  await tab.sees("[data-cell='0,3']", "26");
  await tab.keys("Delete", "Escape");
  await tab.press("#symbols :nth-child(7)");
  assert.equal(await tab.count(".same"), 3);
  await tab.tap("1,1");
  await tab.sees("#progress", "49 squares left");
  await tab.use("undo");
  await tab.sees("#progress", "50 squares left");
  await tab.press("#symbols :nth-child(7)");
  await tab.drag("0,6", "0,8");
  await tab.keys("8");
  await tab.sees("[data-cell='0,8']", "8");
  await tab.tap("4,4");
  await tab.keys("r", "5", "r");
  await tab.sees("[data-cell='4,4'][aria-label*='not 5'] .struck");
  await tab.keys("h");
  await tab.press("#offers button");
  await tab.sees(".wrong[data-cell='4,4']");
  assert.deepEqual(hall.moves(), [
    "1 3 4",
    "note 1 4 2",
    "note 1 4 6",
    "unnote 1 4 2 6",
    "2 2 7",
    "note 1 7 8",
    "note 1 9 8",
    "off 5 5 5",
  ]);
});

test("every kind of board fits every screen, and draws its hint", async () => {
  await using hall = await new Hall().serve();
  await using tab = await Tab.open(browser, hall.url);
  const boards = [
    "peg triangle5",
    "peg cross",
    "sudoku 16",
    "sudoku diagonal",
    "sudoku jigsaw",
    "sudoku sixy",
  ];
  for (const line of boards) {
    await tab.type(line, line);
    await tab.use("hint");
    await tab.press("#offers button");
    await tab.sees("#offers", "Make that move");
    assert.ok((await tab.count(".hint_target")) > 0);
    for (const { width, height } of [...Object.values(SCREENS), SCREENS.laptop]) {
      await tab.page.setViewport({ width, height });
      const box = await tab.page.$eval("#stage .board", (it) =>
        it.getBoundingClientRect().toJSON(),
      );
      assert.ok(box.left >= 0 && box.right <= width && box.width > 230, `${line} at ${width}`);
    }
    await tab.isAccessible();
  }
});

test("a game is reviewed, replayed, solved and shared by buttons alone", async () => {
  await using hall = await new Hall().serve();
  await using tab = await Tab.open(browser, hall.url);
  await tab.type("peg 1x4", "4 pegs");
  await tab.use("solve");
  await tab.press("dialog .primary");
  await tab.sees("dialog", "Move 2 of 3");
  await tab.keys("Escape");
  await tab.tap("0,0");
  await tab.sees(".hole");
  await tab.drag("0,2", "0,0");
  await tab.sees("#verdict", "Dead end");
  await tab.press("#offers :last-child");
  await tab.sees("dialog", "Move 1 (0 0) was a mistake");
  assert.equal(await tab.count("dialog .sketch"), 2);
  await tab.isAccessible();
  await tab.keys("Escape");

  await tab.use("history");
  await tab.sees("dialog", "Stuck");
  await tab.isAccessible();
  await tab.press("[aria-label='Replay game 1']");
  await tab.sees("#progress", "4 pegs");
  await tab.press("#view-play");
  await tab.sees("#words", "Step 2 of 2. Row 0, column 2 to row 0, column 0.");
  await tab.keys("ArrowRight", "ArrowLeft");
  await tab.sees("#progress", "3 pegs");
  await tab.isAccessible();
  await tab.press("#view-stop");
  await tab.sees("#verdict", "Dead end");

  await tab.use("share");
  await tab.sees("dialog input");
  await using friend = await Tab.open(
    browser,
    await tab.page.$eval("input[readonly]", (it) => it.value),
  );
  await friend.sees("#title", "1×4");
});

test("a terminal's player is watched, ranked and named, and notices stay text", async () => {
  await using hall = await new Hall().serve();
  const terminal = hall.terminal();
  await terminal.say("name Zebra\npeg 1x4\n0 1", "3 pegs left");
  await using tab = await Tab.open(browser, hall.url);
  await tab.use("players");
  await tab.sees("dialog", "Zebra");
  await tab.isAccessible();
  await tab.press("[aria-label^='Watch Zebra']");
  await tab.sees("#stakes", "Watching");
  await terminal.say("0 3 0 1\n0 0 0 2", "You win");
  await tab.sees("#verdict", "You win");
  await terminal.say("private", "No other player");
  await tab.sees("#title", "4×4");
  await tab.use("scores");
  await tab.sees("dialog td", "Zebra");
  await tab.isAccessible();
  await tab.keys("Escape");

  const markup = "Type <img src=x> here.";
  hall.run(["announce", markup]);
  await tab.sees("#news", markup);
  await tab.press("#transcript-toggle");
  await tab.sees("#lines", markup);
  await tab.isAccessible();
});
