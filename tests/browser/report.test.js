// The report's page.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { CLASS, Hall, SCREENS, Tab, launch } from "./harness.js";

const browser = await launch();
after(() => browser.close());

/** The width of A4 paper inside the page's margins, in CSS pixels. */
const PAPER = { width: 703, height: 1000 };

/** 45 students of one name, who are all stuck on the first of 12 assignments. @param {Hall} hall */
async function reportOfAStuckClass(hall) {
  const table = CLASS.slice(CLASS.indexOf("[["));
  const others = Array.from({ length: 11 }, (_, index) =>
    table.replace("row", `a_very_long_name_for_the_lab_${index}`),
  );
  hall.write("settings.toml", CLASS + others.join(""));
  const roster = Array.from({ length: 45 }, (_, index) => `s${index},Ada <b>Byron,Lab A`);
  const codes = hall.run(["roster", "import", "-"], ["id,name,section", ...roster].join("\n"));
  await hall.serve();
  for (const [id, , code] of codes
    .trim()
    .split("\n")
    .slice(1)
    .map((row) => row.split(","))) {
    await hall.terminal().say(`login ${id} ${code}\nassignment row\n0 0\n0 2 0 0`, "What next?");
  }
  return `file://${hall.write("report.html", hall.run(["report", "--format", "html"]))}`;
}

test("it names who is stuck, draws their mistake, and loses nothing on paper", async () => {
  await using hall = new Hall();
  await using tab = await Tab.open(browser, await reportOfAStuckClass(hall), SCREENS.phone);
  await tab.sees("section:first-of-type tbody tr:last-child", "Ada <b>Byron s44");
  await tab.sees("#help code", "gridhall replay s44 row");
  await tab.sees("figcaption", "45 students went wrong at the same place");
  assert.equal(await tab.count("figure .board .peg"), 4);
  await tab.isAccessible();

  const isLastRowShown = () =>
    tab.page.$eval("#assignment-1 details tbody tr:last-child", (it) => it.checkVisibility());
  assert.equal(await isLastRowShown(), false);
  await tab.page.setViewport(PAPER);
  await tab.page.emulateMediaType("print");
  assert.equal(await isLastRowShown(), true);
  const rightEdges = await tab.page.$$eval("table, .board", (all) =>
    all.map((it) => it.getBoundingClientRect().right),
  );
  assert.ok(Math.max(...rightEdges) <= PAPER.width + 1, `${rightEdges}`);
  assert.equal(await tab.count(".points thead a"), 12);
});
