// Reloads, restarts, a lost network, HTTPS and a proxy.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { after, test } from "node:test";

import { CLASS, Hall, Tab, launch, onPath } from "./harness.js";

const browser = await launch();
after(() => browser.close());

const MANUAL = readFileSync(new URL("../../docs/web.md", import.meta.url), "utf8");

/** The last block of the manual that is fenced as `language`. @param {string} language */
const fenced = (language) => MANUAL.split(`\`\`\`${language}\n`).at(-1)?.split("```")[0] ?? "";

/** @param {import("node:net").Server} server */
async function listen(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  return /** @type {import("node:net").AddressInfo} */ (server.address()).port;
}

/** A way to a server that can go silent, as a lost network does, in the server's direction alone. @param {Hall} hall */
async function unreliableWayTo(hall) {
  /** @type {[near: import("node:net").Socket, far: import("node:net").Socket][]} */
  const pairs = [];
  const server = createServer((near) => {
    const far = connect(Number(new URL(hall.url).port), "127.0.0.1");
    near
      .on("error", () => {})
      .pipe(far)
      .on("error", () => {})
      .pipe(near);
    pairs.push([near, far]);
  });
  return {
    url: `http://127.0.0.1:${await listen(server)}/`,
    loseReplies: () => pairs.forEach(([near, far]) => far.unpipe(near)),
    [Symbol.dispose]() {
      server.close();
      for (const socket of pairs.flat()) socket.destroy();
    },
  };
}

test("a guest's game, name and privacy come back after a reload and after a crash", async () => {
  await using hall = await new Hall().serve();
  await using tab = await Tab.open(browser, hall.url);
  await tab.tap("3,1");
  await tab.use("account");
  await tab.page.locator("dialog form input").fill("Zebra");
  await tab.keys("Enter");
  await tab.press("[type=checkbox]");
  await tab.sees("dialog", "No other player can watch");
  await tab.isAccessible();
  await tab.page.reload();
  await tab.sees("#progress", "15 pegs left");

  await hall.stop("SIGKILL");
  await tab.sees("#link", "Cut off");
  await tab.drag("1,3", "3,1");
  assert.equal(await tab.count(".peg"), 15);
  await tab.isAccessible();
  await hall.serve();
  await tab.sees("#link[hidden] ~ #table");
  await tab.sees("#account", "Zebra");
  assert.match(await hall.terminal().say("who", "watch"), /Zebra.*private/);
  await tab.drag("1,3", "3,1");
  await tab.sees("#progress", "14 pegs left");
  assert.deepEqual(hall.moves(), ["3 1", "1 3 3 1"]);
});

test("a student's hand is up again after a crash", async () => {
  await using hall = new Hall(CLASS);
  const code = hall.enrol();
  await hall.serve();
  await using tab = await Tab.open(browser, `${hall.url}#id=001&code=${code}`);
  await tab.press("#dialog-close");
  await tab.use("hand");
  await tab.sees("dialog input:focus");
  await tab.keys("Enter");
  await tab.sees("#news", "Your hand is up");
  await hall.stop("SIGKILL");
  await tab.sees("#link", "Cut off");
  await hall.serve();
  await tab.sees("#link[hidden] ~ #table");
  assert.match(hall.run(["who"]), /hand/);
});

test("a move whose reply is lost is not shown until the page is back, and is made once", async () => {
  await using hall = new Hall(CLASS);
  const code = hall.enrol();
  using way = await unreliableWayTo(await hall.serve());
  await using tab = await Tab.open(browser, `${way.url}#id=001&code=${code}`);
  await tab.press("[aria-label='Start row']");
  await tab.sees("#stakes", "row");
  await tab.tap("0,1");
  await tab.sees("#progress", "3 pegs left");
  way.loseReplies();
  await tab.drag("0,3", "0,1");
  await tab.sees("#message.busy");
  assert.equal(await tab.count(".peg"), 3);
  await tab.sees("#words", "cut off before your last move was answered");
  assert.equal(await tab.count(".peg"), 2);
  await tab.sees("#account", "Ada Byron");
  assert.deepEqual(hall.moves(), ["0 1", "0 3 0 1"]);
});

test("an idle or kicked player is told, and comes back only by asking", async () => {
  await using hall = await new Hall("idle_seconds = 3").serve();
  await using tab = await Tab.open(browser, hall.url);
  await tab.tap("3,1");
  await tab.sees("#news", "Still there?");
  await tab.sees("#link", "idle");
  hall.write("settings.toml", "");
  hall.run(["reload"]);
  await tab.press("#link button");
  await tab.sees("#link[hidden] ~ #table", "15 pegs left");
  hall.run(["kick", "2"]);
  await tab.sees("#link", "Your instructor has ended this session");
  await tab.isAccessible();
});

test("the page plays over HTTPS", async () => {
  await using hall = new Hall("tls_certificate = 'both.pem'");
  const request = "req -x509 -newkey rsa:2048 -noenc -subj /CN=localhost -keyout - -out -";
  hall.write(
    "both.pem",
    execFileSync("openssl", request.split(" "), { encoding: "utf8", stdio: "pipe" }),
  );
  await using tab = await Tab.open(browser, (await hall.serve()).url.replace("https", "http"));
  await tab.tap("3,1");
  await tab.sees("#progress", "15 pegs left");
  assert.equal(tab.page.url(), hall.url);
});

test("the manual's settings and nginx block serve the pages under a path, with real addresses", async (t) => {
  const spare = createServer();
  const port = await listen(spare);
  spare.close();
  const url = `http://127.0.0.1:${port}/hall/`;
  // The proxy gets an address of its own, so that it can be told from the browser.
  const settings = fenced("toml")
    .replace(/https.*\//, url)
    .replace('"127.0.0.1"', '"127.0.0.2"');
  await using hall = await new Hall(settings).serve();
  const location = fenced("nginx").replace(
    "http://127.0.0.1:8023/;",
    `${hall.url}; proxy_bind 127.0.0.2;`,
  );
  // This one says that it has come over HTTPS.
  const secure = location.replace("/hall/", "/secure/").replace("$scheme", "https");
  const paths = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
    (kind) => `${kind}_temp_path ${kind};`,
  );
  const site = `access_log off; ${paths.join(" ")} server { listen 127.0.0.1:${port}; ${location} ${secure} }`;
  const file = hall.write(
    "nginx.conf",
    `daemon off; master_process off; pid nginx.pid; events {} http { ${site} }`,
  );
  const nginx = spawn(onPath("nginx", "../sbin/nginx"), [
    "-p",
    hall.folder,
    "-c",
    file,
    "-e",
    "stderr",
  ]);
  t.after(() => nginx.kill());
  await t.waitFor(() => fetch(url), { timeout: 20_000 });

  await using tab = await Tab.open(browser, url);
  await tab.tap("3,1");
  await tab.sees("#progress", "15 pegs left");
  assert.match(hall.run(["sessions", "--json"]), /127\.0\.0\.1/);
  assert.doesNotMatch(hall.run(["sessions", "--json"]), /127\.0\.0\.2/);

  const link = hall.run(["dashboard"]).trim().replace(hall.url, url);
  assert.match(await (await fetch(link)).text(), /only over HTTPS/);
  await using staff = await Tab.open(browser, link.replace("/hall/", "/secure/"));
  await staff.sees(".tile", "15 pegs left");
});

test("a page from another port of this machine opens no session", async () => {
  await using hall = await new Hall().serve();
  await using other = await new Hall().serve();
  await using tab = await Tab.open(browser, "about:blank");
  await tab.page.setBypassCSP(true);
  await tab.page.goto(other.url);
  const open = (/** @type {string} */ url) =>
    new Promise((resolve) => {
      Object.assign(new WebSocket(`${url.replace("http", "ws")}play`), {
        onopen: () => resolve(true),
        onerror: () => resolve(false),
      });
    });
  assert.deepEqual(
    [await tab.page.evaluate(open, other.url), await tab.page.evaluate(open, hall.url)],
    [true, false],
  );
});

test("the manual's script plays over the WebSocket", async () => {
  await using hall = await new Hall().serve();
  const script = fenced("js").replace("localhost:8023", new URL(hall.url).host);
  assert.match(
    execFileSync(process.execPath, ["-e", script], { encoding: "utf8" }),
    /XXXX\/XXXO\/XXOX\/XXXX\n.*saved/,
  );
});
