// A real server on a folder of its own, and real browsers to play on it.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

import jsQR from "jsqr";
import puppeteer from "puppeteer-core";

/** @import { Browser, Page, Viewport } from "puppeteer-core" */

const GRIDHALL = process.env.GRIDHALL ?? join(import.meta.dirname, "../../target/debug/gridhall");
const AXE = readFileSync(fileURLToPath(import.meta.resolve("axe-core/axe.min.js")), "utf8");

/** @satisfies {Record<string, Viewport>} */
export const SCREENS = {
  phone: { width: 390, height: 700, isMobile: true, hasTouch: true, deviceScaleFactor: 2 },
  sideways: { width: 780, height: 340, isMobile: true, hasTouch: true, deviceScaleFactor: 2 },
  laptop: { width: 1366, height: 680 },
  projector: { width: 1920, height: 1080 },
};

/** A 9x9 Sudoku whose r1c3 is 4. */
export const PUZZLE =
  "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";

/** A class whose one assignment is won by taking out 0 1, and then jumping 0 3 0 1 and 0 0 0 2. */
export const CLASS = `time_zone = 'UTC'
[[assignment]]
name = 'row'
game = 'peg'
puzzle = '1x4'
points = 10
due = '2099-02-01 17:00'
`;

/** @param {string[]} names */
export function onPath(...names) {
  const paths = names.flatMap((name) =>
    (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name)),
  );
  return paths.find(existsSync) ?? assert.fail(`${names[0]} should be installed`);
}

/** @param {"chrome" | "firefox"} browser */
export function launch(browser = "chrome") {
  if (browser === "firefox")
    return puppeteer.launch({ browser, executablePath: onPath("firefox", "firefox-esr") });
  // Chromium will not start as root inside its sandbox.
  const args = [
    "--disable-gpu",
    "--disable-quic",
    ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
  ];
  return puppeteer.launch({ executablePath: onPath("chromium"), args, acceptInsecureCerts: true });
}

/** A scratch folder, and any server that runs on it. */
export class Hall {
  folder = mkdtempSync(join(tmpdir(), "gridhall-"));
  url = "";
  #telnet = "127.0.0.1:0";
  /** @type {import("node:child_process").ChildProcess | undefined} */
  #server;

  constructor(settings = "") {
    this.write("settings.toml", settings);
  }

  /** @param {string} name @param {string} text */
  write(name, text) {
    writeFileSync(join(this.folder, name), text);
    return join(this.folder, name);
  }

  /** The stdout of a command. @param {string[]} args */
  run(args, input = "") {
    return execFileSync(GRIDHALL, args, {
      cwd: this.folder,
      input,
      encoding: "utf8",
      stdio: "pipe",
      maxBuffer: 1 << 28,
    });
  }

  /** Puts Ada on the roster, and gives her code. @param {string[]} flags */
  enrol(...flags) {
    return (
      this.run(["roster", "import", "-", ...flags], "id,name\n001,Ada Byron\n")
        .trim()
        .split(",")
        .at(-1) ?? ""
    );
  }

  /** Starts the server, on the ports that it had before if it has run. */
  async serve() {
    const web = this.url ? new URL(this.url).host : "127.0.0.1:0";
    const args = ["serve", "--config", "settings.toml", "--listen", this.#telnet, "--web", web];
    const server = spawn(GRIDHALL, args, { cwd: this.folder, stdio: ["ignore", "pipe", "ignore"] });
    this.#server = server;
    for await (const line of createInterface(server.stdout)) {
      if (line.startsWith("listening on ")) this.#telnet = line.slice("listening on ".length);
      if (line.startsWith("web on ")) {
        this.url = line.slice("web on ".length);
        return this;
      }
    }
    return assert.fail("the server did not start");
  }

  /** @param {NodeJS.Signals} signal */
  signal(signal) {
    this.#server?.kill(signal);
  }

  /** @param {NodeJS.Signals} signal */
  async stop(signal) {
    const server = this.#server;
    this.#server = undefined;
    if (server?.kill(signal)) await once(server, "exit");
  }

  /** A player at the telnet door. */
  terminal() {
    const socket = connect(Number(this.#telnet.split(":")[1]), "127.0.0.1")
      .setEncoding("utf8")
      .on("error", () => {});
    let heard = "";
    socket.on("data", (text) => (heard += text));
    return {
      /** Sends lines, and gives all that is heard until `expected` is. @param {string} lines @param {string} expected */
      async say(lines, expected) {
        heard = "";
        socket.write(`${lines}\n`);
        while (!heard.includes(expected))
          await once(socket, "data", { signal: AbortSignal.timeout(20_000) });
        return heard;
      },
    };
  }

  /** Each move in the journal, by session. */
  moves() {
    const ids = this.run(["sessions", "--json"])
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line).id)
      .reverse();
    const events = ids.flatMap((id) =>
      this.run(["export", `${id}`])
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line)),
    );
    return events
      .filter((event) => event.kind === "move" && !event.session)
      .map((event) => event.text);
  }

  async [Symbol.asyncDispose]() {
    await this.stop("SIGKILL");
    rmSync(this.folder, { recursive: true });
  }
}

/** A page, as a player uses it. Closing it checks that its scripts and its content policy raised no error. */
export class Tab {
  /** @type {string[]} */
  errors = [];

  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    page.setDefaultTimeout(20_000);
    page.on("pageerror", (error) => this.errors.push(`${error}`));
    page.on("console", (message) => {
      const isCutOff = /WebSocket connection|Failed to load resource/.test(message.text());
      if (message.type() === "error" && !isCutOff) this.errors.push(message.text());
    });
  }

  /** @param {Browser} browser @param {string} url @param {Viewport} screen */
  static async open(browser, url, screen = SCREENS.laptop) {
    const tab = new Tab(await (await browser.createBrowserContext()).newPage());
    await tab.page.setViewport(screen);
    await tab.page.goto(url);
    return tab;
  }

  /** Waits until an element that is on show has some text. @param {string} selector @param {string} text */
  async sees(selector, text = "") {
    const has = (/** @type {string} */ selector, /** @type {string} */ text) => {
      return [...document.querySelectorAll(selector)].some(
        (it) => it.checkVisibility() && it.textContent.includes(text),
      );
    };
    await this.page.waitForFunction(has, { polling: 20 }, selector, text).catch(async () => {
      assert.fail(
        `${selector} never had "${text}":\n${await this.page.evaluate(() => document.body.innerText)}`,
      );
    });
  }

  /** @param {string} selector */
  count(selector) {
    return this.page.$$eval(selector, (found) => found.length);
  }

  /** @param {string} selector */
  text(selector) {
    return this.page.$eval(selector, (found) => found.textContent);
  }

  /** Clicks, or on a touch screen taps. @param {string} selector */
  async press(selector) {
    await this.sees(selector);
    await (this.page.viewport()?.hasTouch ? this.page.tap(selector) : this.page.click(selector));
  }

  /** Presses a button that may be in a drawer. @param {string} id */
  async use(id) {
    await this.sees("#table");
    const isShut = await this.page.$eval(`#${id}`, (it) => !it.checkVisibility());
    if (isShut) await this.press(`.opener:has(+ .drawer #${id})`);
    await this.press(`#${id}`);
  }

  /** Presses cells in turn. @param {string[]} cells Each is a row and a column, from 0: `1,3`. */
  async tap(...cells) {
    for (const cell of cells) await this.press(`#stage [data-cell="${cell}"]`);
  }

  /** @param {string} from @param {string} to */
  async drag(from, to) {
    const { mouse, touchscreen } = this.page;
    const [start, end] = await Promise.all(
      [from, to].map((cell) =>
        this.page.$eval(`[data-cell="${cell}"]`, (it) => {
          const { x, y, width, height } = it.getBoundingClientRect();
          return /** @type {[number, number]} */ ([x + width / 2, y + height / 2]);
        }),
      ),
    );
    if (this.page.viewport()?.hasTouch) {
      await touchscreen.touchStart(...start);
      await touchscreen.touchMove((start[0] + end[0]) / 2, (start[1] + end[1]) / 2);
      await touchscreen.touchMove(...end);
      await touchscreen.touchEnd();
    } else {
      await mouse.move(...start);
      await mouse.down();
      await mouse.move(...end, { steps: 4 });
      await mouse.up();
    }
  }

  /** @param {import("puppeteer-core").KeyInput[]} keys */
  async keys(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Types a line in the transcript, and waits for some of its answer. @param {string} line @param {string} expected */
  async type(line, expected) {
    await this.press("#transcript-toggle");
    await this.page.keyboard.type(`${line}\n`);
    await this.sees("#lines > :last-child", expected);
    await this.press("#transcript-toggle");
  }

  /** @param {string} id @param {string} code */
  async logIn(id, code) {
    await this.sees("input[name=id]");
    await this.page.locator("input[name=id]").fill(id);
    await this.page.locator("input[name=code]").fill(code);
    await this.keys("Enter");
  }

  /** The text of a QR code. @param {string} selector */
  async scan(selector) {
    const png = await (await this.page.$(selector))?.screenshot();
    const { data, width, height } = await this.page.evaluate(
      async (bytes) => {
        const image = await createImageBitmap(new Blob([Uint8Array.from(bytes)]));
        const { width, height } = image;
        const context = new OffscreenCanvas(width, height).getContext("2d");
        context?.drawImage(image, 0, 0);
        return {
          data: [...(context?.getImageData(0, 0, width, height).data ?? [])],
          width,
          height,
        };
      },
      [...(png ?? [])],
    );
    return (
      jsQR(Uint8ClampedArray.from(data), width, height)?.data ?? assert.fail("it does not scan")
    );
  }

  /** Checks that axe-core finds nothing, in light or in dark, and that nothing is too wide. */
  async isAccessible() {
    if (!(await this.page.evaluate("'axe' in window"))) await this.page.evaluate(AXE);
    for (const value of ["dark", "light"]) {
      await this.page.emulateMediaFeatures([{ name: "prefers-color-scheme", value }]);
      const { violations } = /** @type {import("axe-core").AxeResults} */ (
        await this.page.evaluate("axe.run()")
      );
      assert.deepEqual(
        violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`),
        [],
      );
    }
    assert.equal(
      await this.page.evaluate(() => document.documentElement.scrollWidth),
      this.page.viewport()?.width,
    );
  }

  async [Symbol.asyncDispose]() {
    await this.page.browserContext().close();
    assert.deepEqual(this.errors, []);
  }
}
