// What the play page costs on the wire, and how soon it paints a move.

import { once } from "node:events";
import { connect, createServer } from "node:net";

import { Hall, SCREENS, Tab, launch } from "./harness.js";

const TRIES = 100;

await using browser = await launch();
await using hall = await new Hall().serve();

/** Every byte in both directions, and the time, from an empty cache to the first board. */
async function firstBoard() {
  let bytes = 0;
  const meter = createServer((near) => {
    const far = connect(Number(new URL(hall.url).port), "127.0.0.1");
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      from
        .setNoDelay()
        .on("data", (data) => (bytes += data.length))
        .on("error", () => {})
        .pipe(to);
    }
  });
  await once(meter.listen(0, "127.0.0.1").unref(), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (meter.address());
  await using tab = await Tab.open(browser, `http://127.0.0.1:${port}/`);
  await tab.sees(".peg");
  const ms = await tab.page.evaluate(() => performance.now());
  console.log(`The first board: ${(bytes / 1024).toFixed(1)} KiB, and ${ms.toFixed(0)} ms\n`);
}

/** In the page: the time from the next release of a pointer to the end of the frame with its result. */
function timeNextClick() {
  const timing = new Promise((resolve) => {
    let start = 0;
    addEventListener("pointerup", (event) => (start = event.timeStamp), {
      once: true,
      capture: true,
    });
    const changes = new MutationObserver(() => {
      changes.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
    });
    changes.observe(document.querySelector("#progress") ?? document, { childList: true });
  });
  Object.assign(window, { timing });
}

/**
 * @param {string} line What starts the game.
 * @param {(tab: Tab) => Promise<string>} prepare Gives the selector whose click makes a move.
 */
async function clicks(line, prepare) {
  await using tab = await Tab.open(browser, hall.url, SCREENS.laptop);
  await tab.type(line, line);
  /** @type {number[]} */
  const times = [];
  while (times.length < TRIES) {
    const target = await prepare(tab);
    await tab.page.evaluate(timeNextClick);
    await tab.page.click(target);
    times.push(Number(await tab.page.evaluate("timing")));
    await tab.page.click("#undo");
    await tab.sees("#undo[aria-disabled=true]");
    await tab.page.evaluate(() =>
      Promise.allSettled(document.getAnimations().map((it) => it.finished)),
    );
  }
  times.sort((a, b) => a - b);
  const [median, p99] = [50, 99].map((percent) => times[(TRIES * percent) / 100 - 1].toFixed(1));
  console.log(`| ${line} | ${median} | ${p99} |`);
}

/** @param {Tab} tab */
async function jump(tab) {
  await tab.page.click(".movable");
  return ".landing";
}

/** @param {Tab} tab */
async function write(tab) {
  await tab.page.click(".blank");
  const shown = await tab.page.$$eval(".peer", (cells) => cells.map((cell) => cell.textContent));
  const pad = await tab.page.$$eval("#symbols button", (keys) =>
    keys.map((key) => key.textContent),
  );
  return `#symbols :nth-child(${pad.findIndex((symbol) => !shown.includes(symbol)) + 1})`;
}

await firstBoard();
console.log("| a click is painted, ms | median | p99 |\n|---|---|---|");
await clicks("peg pyramid", jump);
await clicks("peg 10x10 start 4 4", jump);
await clicks("sudoku", write);
await clicks("sudoku 16", write);
