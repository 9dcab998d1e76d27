// The dashboard, and a student's page beside it.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { after, test } from "node:test";
import { CLASS, Hall, PUZZLE, SCREENS, Tab, launch } from "./harness.js";

/** @import { Browser, Viewport } from "puppeteer-core" */

const browser = await launch();
after(() => browser.close());

const ROSTER = `id,name,section
001,Ada Byron,Lab A
002,<img src=x> Bo,Lab A
003,Cy Young,Lab B
004,Di Never,Lab B
`;

/** A server with the roster, and a way to log a student in at the telnet door. @param {Hall} hall */
async function openLab(hall) {
  const rows = hall.run(["roster", "import", "-"], ROSTER).trim().split("\n");
  const codes = Object.fromEntries(rows.map((row) => [row.split(",")[0], row.split(",")[2]]));
  await hall.serve();
  /** @param {string} id @param {string} lines @param {string} expected */
  const student = async (id, lines, expected) => {
    const terminal = hall.terminal();
    await terminal.say(`login ${id} ${codes[id]}\n${lines}`, expected);
    return terminal;
  };
  return { codes, student };
}

/** @param {Hall} hall @param {Viewport} screen @param {Browser} own */
function dashboard(hall, screen, own = browser) {
  return Tab.open(own, hall.run(["dashboard"]).trim(), screen);
}

/** Types in a form's fields, and sends it. @param {Tab} tab @param {Record<string, string>} fields */
async function submit(tab, fields) {
  for (const [selector, text] of Object.entries(fields))
    await tab.page.locator(selector).fill(text);
  await tab.keys("Enter");
}

for (const screen of /** @type {const} */ (["phone", "laptop"])) {
  test(`on a ${screen}, the room puts a raised hand first, and its student can be helped`, async () => {
    await using hall = new Hall(CLASS);
    const { codes, student } = await openLab(hall);
    await using tab = await dashboard(hall, SCREENS[screen]);
    const cy = await student("003", `sudoku load ${PUZZLE}\n1 3 1`, "50 squares left");
    await student("001", "assignment row\n0 1", "3 pegs left");
    await using bo = await Tab.open(
      browser,
      `${hall.url}#id=002&code=${codes["002"]}`,
      SCREENS[screen],
    );
    await bo.press("#dialog-close");
    await bo.use("hand");
    await bo.sees("dialog input:focus");
    await bo.page.keyboard.type("<b>help</b>\n");
    await bo.sees("#words", "Your hand is up");
    await bo.isAccessible();

    await tab.page.bringToFront();
    await tab.sees(".needy li:nth-child(1)", "<img src=x> Bo");
    await tab.sees(".needy li:nth-child(2)", "Wrong digit");
    await tab.sees(".group h2", "Lab A · row (1)");
    await tab.sees("#absent", "Never connected (1)Di Never");
    assert.equal(await tab.count("main img, main b"), 0);
    assert.deepEqual(await tab.page.evaluate(() => [document.cookie, location.hash]), ["", ""]);
    await tab.isAccessible();

    await tab.press(".needy li:nth-child(2) button");
    await tab.sees("dialog .steps:has(.mistake)", "Move 1: 1 3 1 (mistake)");
    await tab.sees("dialog .board .wrong", "1");
    await cy.say("1 4 6", "49 squares left");
    await tab.sees("dialog .steps", "The live boardMove 2: 1 4 6");
    await tab.page.select("dialog .steps", "1");
    await tab.sees("dialog .stack:has(.stage)", "The 1 at");
    await tab.isAccessible();
    await tab.keys("Escape");

    await tab.press(".needy li:nth-child(1) button");
    await tab.sees(".hand", "<b>help</b>");
    await submit(tab, { "[name=message]": "Take out <i>any</i> peg." });
    await bo.sees("#news", "To you alone, from the instructor: Take out <i>any</i> peg.");
    await tab.press(".hand button");
    await bo.page.waitForFunction(
      () => document.querySelector("#hand")?.textContent === "Raise hand",
      { polling: 20 },
    );
    await tab.press("#new-code summary");
    await tab.press("#new-code button");
    await tab.sees("#new-code code", "002 ");
    await hall.terminal().say(`login ${await tab.text("#new-code code")}`, "You are logged in");
  });
}

test("the gradebook is live, leads to replays, takes grades by keyboard and gives the upload file", async () => {
  await using hall = new Hall(CLASS);
  const { student } = await openLab(hall);
  await using tab = await dashboard(hall, SCREENS.laptop);
  await tab.press("[href='#gradebook']");
  await tab.sees("#grades td", "Not started");
  await student("001", "assignment row\n0 1\n0 3 0 1\n0 0 0 2", "Recorded");
  await tab.sees("#grades td a", "10 Won");
  await tab.isAccessible();

  await tab.press("#grades td a");
  const opened = await tab.page
    .browserContext()
    .waitForTarget((it) => it.url().includes("/replay"));
  const replay = new Tab(await opened.asPage());
  await replay.sees("h1", "Ada Byron");
  await replay.keys("End");
  await replay.sees("#steps [aria-selected=true]");
  await replay.page.waitForFunction(() => /step=[1-9]/.test(location.hash));
  assert.deepEqual(replay.errors, []);
  await replay.page.close();

  await tab.page.focus("#grades-search");
  await tab.page.keyboard.type("young");
  await tab.keys("Tab", "Tab", "Tab", "Enter");
  await tab.sees("dialog", "Not connected");
  await tab.press("#grade summary");
  await submit(tab, { "[name=mark]": "12", "[name=why]": "Oral exam" });
  await tab.sees("#grade [role=alert]", "is worth 10 points");
  await submit(tab, { "[name=mark]": "8" });
  await tab.sees("dialog .rows", "8 of 10");
  await tab.press("#extension summary");
  await tab.page.$eval("input[name=day]", (it) => (it.value = "2099-03-01"));
  await tab.press("#extension .primary");
  await tab.sees("dialog .rows", "extended to Sun 1 Mar 2099 23:59 UTC");
  await tab.isAccessible();
  await tab.keys("Escape");

  const context = await browser.target().createCDPSession();
  const browserContextId = tab.page.browserContext().id;
  await context.send("Browser.setDownloadBehavior", {
    behavior: "allow",
    browserContextId,
    downloadPath: hall.folder,
    eventsEnabled: true,
  });
  const saved = new Promise((resolve) =>
    context.on("Browser.downloadProgress", ({ state }) => state === "completed" && resolve(state)),
  );
  await tab.press("#upload");
  await (
    await tab.page.$("input[type=file]")
  )?.uploadFile(hall.write("export.csv", "id,name,row\n001,Ada Byron,\n003,Cy Young,\n"));
  await tab.press("dialog .primary");
  await tab.sees("dialog .said", "2 cells filled");
  await saved;
  assert.equal(
    readFileSync(join(hall.folder, "grades.csv"), "utf8"),
    "id,name,row\n001,Ada Byron,10\n003,Cy Young,8\n",
  );
});

test("the projector shows how to join and names no one, and then a race and its winner's game", async () => {
  await using hall = new Hall(`web_url = 'http://lab.example.edu/'\n${CLASS}hints = true`);
  const { student } = await openLab(hall);
  await using tab = await dashboard(hall, SCREENS.projector);
  await student("001", "assignment row\n0 1\n0 3 0 1\n0 0 0 2", "Recorded");
  for (const id of ["002", "003"]) await student(id, "assignment row\n0 0", "3 pegs left");
  await tab.press("[href='#projector']");
  await tab.sees("#progress", "1 finished2 under way1 yet to begin");
  await tab.sees(".mistake-shown:has(.board)", "2 students took out a first peg");
  assert.doesNotMatch(await tab.page.evaluate(() => document.body.innerText), /Ada|Bo|Cy/);
  await tab.isAccessible();
  assert.equal(await tab.scan("#join .qr"), "http://lab.example.edu/");
  await tab.press("#names");
  await tab.sees("#finishers", "Finished: Ada B.");
  await tab.press("#names");

  await using racer = await Tab.open(browser, hall.url, SCREENS.phone);
  await tab.page.select("#race-puzzle", "sudoku 4");
  await tab.press("#open-race");
  await racer.press("#news button");
  await tab.sees("#race", "1 joined");
  // A phone's page is often cut off while it waits.
  await racer.page.reload();
  await racer.sees("#table");
  await tab.sees("#race", "1 joined");
  await tab.isAccessible();
  await tab.press("#start-race");
  await racer.sees("#stakes", "Race: you are racer 1");
  await racer.page.reload();
  await racer.sees("#stakes", "Race: you are racer 1");
  assert.equal(await racer.count("#news .notice"), 0);
  await tab.sees(".standings", "Racer 1");
  await tab.isAccessible();

  const puzzle = await racer.page.$$eval("#stage .cell", (cells) =>
    cells.map((it) => it.textContent || ".").join(""),
  );
  const solution = hall.run(["sudoku", "solve"], puzzle);
  for (const [at, given] of [...puzzle].entries()) {
    if (given !== ".") continue;
    const cell = `${Math.floor(at / 4)},${at % 4}`;
    await racer.tap(cell);
    await racer.page.keyboard.type(solution[at]);
    await racer.sees(`[data-cell="${cell}"].entered`);
  }
  await racer.sees("#stakes", "The race is over");
  await racer.sees("#words", "Racer 1 won");
  await tab.sees("#race", "Racer 1 won! 1 of 1 racer finished.");
  await tab.sees(".winner .entered");
  await tab.isAccessible();
});

test("an assistant's link shows their section alone, comes back after a restart, and ends with them", async () => {
  await using hall = new Hall(CLASS);
  const { student } = await openLab(hall);
  await using tab = await dashboard(hall, SCREENS.phone);
  await tab.press("#staff-tab");
  await tab.press("#add-assistant");
  await tab.press("input[value='Lab B']");
  await submit(tab, { "[name=id]": "kim" });
  await tab.sees("#dialog-title", "A link for kim");
  await tab.press("dialog .primary");
  await tab.sees("[name=link]");
  await tab.isAccessible();
  const link = await tab.page.$eval("input[name=link]", (it) => it.value);
  await tab.keys("Escape");
  await tab.sees("#log", "made kim an assistant for Lab B");
  await tab.isAccessible();

  // A preview spends nothing.
  await fetch(link);
  await using kim = await Tab.open(browser, link, SCREENS.phone);
  await kim.sees("#headcount", "0 of 2 students here");
  assert.equal(await kim.count("#staff-tab[hidden]"), 1);
  await hall.stop("SIGTERM");
  await kim.sees("#break", "Cut off");
  await hall.serve();
  await student("003", "hand", "hand is up");
  await kim.press(".tile.hand-up");
  await kim.sees("dialog .rows", "row");
  assert.equal(await kim.count("#grade, #extension"), 0);

  hall.run(["staff", "add", "kim", "--section", "Lab A"]);
  await kim.page.waitForFunction(() => !/Cy|Lab B/.test(document.body.innerText), {
    polling: 20,
  });
  await tab.press("[aria-label='Remove: kim']");
  await tab.press("dialog .primary");
  await kim.sees("h1", "Not signed in");
  await kim.isAccessible();
  await tab.press("#sign-out");
  await tab.sees("h1", "Not signed in");
});

test("a link that is followed from another site signs in, and that site can then use nothing", async () => {
  await using hall = new Hall(CLASS);
  await openLab(hall);
  const link = hall.run(["dashboard"]).trim();
  await using other = createServer((_, response) =>
    response.end(`<!doctype html><a href="${link}">Open</a>`),
  ).listen(0, "127.0.0.1");
  await once(other, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (other.address());
  await using tab = await Tab.open(browser, `http://localhost:${port}/`);
  await tab.press("a");
  await tab.sees("#headcount", "0 of 4 students here");
  const key = await tab.page.evaluate(() => localStorage.getItem("gridhall-staff-key"));

  for (const host of ["localhost", "127.0.0.1"]) {
    await tab.page.goto(`http://${host}:${port}/`);
    const outcome = await tab.page.evaluate((address) => {
      const socket = new WebSocket(address);
      return new Promise(
        (resolve) => (socket.onopen = socket.onerror = ({ type }) => resolve(type)),
      );
    }, `${hall.url}staff/live?key=${key}`);
    assert.equal(outcome, "error");
  }
});

test("in Firefox too, a move shows in the room and in its student's dialog", async () => {
  await using firefox = await launch("firefox");
  await using hall = new Hall(CLASS);
  const { student } = await openLab(hall);
  await using tab = await dashboard(hall, SCREENS.laptop, firefox);
  const ada = await student("001", "3 1", "15 pegs left");
  await tab.sees(".tile:has(.peg)", "15 pegs left");
  await tab.press(".tile");
  await ada.say("1 3 3 1", "14 pegs left");
  await tab.sees("dialog .steps", "Move 2: 1 3 3 1");
});
