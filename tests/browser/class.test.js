// Logins, assignments, slips and the report.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { CLASS, Hall, SCREENS, Tab, launch } from "./harness.js";

const browser = await launch();
after(() => browser.close());

test("a slip's QR code logs in, no request has the code, and a win is graded", async () => {
  await using hall = await new Hall(CLASS).serve();
  const code = hall.enrol("--slips", "slips.html", "--address", "127.0.0.1");
  const printer = { ...SCREENS.laptop, deviceScaleFactor: 3 };
  await using slips = await Tab.open(browser, `file://${hall.folder}/slips.html`, printer);
  await using tab = await Tab.open(browser, "about:blank", SCREENS.phone);
  /** @type {string[]} */
  const sent = [];
  tab.page.on("request", (request) =>
    sent.push(request.url().split("#")[0], ...Object.values(request.headers())),
  );
  await slips.page.bringToFront();
  const link = await slips.scan("svg");
  await tab.page.goto(link);
  await tab.sees("dialog", "due Sun 1 Feb 2099 17:00 UTC");
  await tab.isAccessible();
  assert.equal(await tab.page.evaluate(() => location.href), hall.url);
  assert.ok(sent.length > 0 && !sent.join().includes(code));

  await tab.press("[aria-label='Start row']");
  await tab.sees("#stakes", "Assignment row");
  await tab.use("hint");
  await tab.sees("#words", "allows no hints");
  await tab.tap("0,1");
  await tab.sees(".hole");
  await tab.drag("0,3", "0,1");
  await tab.sees("#progress", "2 pegs");
  await tab.drag("0,0", "0,2");
  await tab.sees("#words", "Recorded: assignment row is won, for 10 points.");
  await tab.use("assignments");
  await tab.sees("dialog", "10 of 10 points recorded");

  await using report = await Tab.open(
    browser,
    `file://${hall.write("report.html", hall.run(["report", "--format", "html"]))}`,
  );
  await report.sees(".points tr", "Ada Byron");
});

test("a slip breaks no line that is to be typed, however long its host and its id", async () => {
  await using hall = new Hall();
  const host = "teaching-lab-server-07.computer-science.university.example.edu";
  for (const [index, id] of [
    "s1",
    "maria.del-carmen.fernandez-lopez@students.university.example.edu",
  ].entries()) {
    hall.run(
      [
        "roster",
        "import",
        "-",
        "--slips",
        `${index}.html`,
        "--address",
        index ? host : "lab.example.edu",
      ],
      `id\n${id}\n`,
    );
    await using tab = await Tab.open(browser, `file://${hall.folder}/${index}.html`, {
      width: 700,
      height: 900,
    });
    const misfits = await tab.page.$$eval("code", (lines) =>
      lines
        .filter((line) => {
          const size = parseFloat(getComputedStyle(line).fontSize);
          return size < 10 || line.clientHeight > 2 * size || line.scrollWidth > line.clientWidth;
        })
        .map((line) => line.textContent),
    );
    assert.deepEqual(misfits, []);
    await tab.isAccessible();
  }
});

test("a required login hides the board, says when it is wrong, and shows its code nowhere", async () => {
  await using hall = new Hall("require_login = true");
  const code = hall.enrol();
  await hall.serve();
  await using tab = await Tab.open(browser, hall.url);
  await tab.logIn("001", "bcdf-bcdf-bcdf");
  await tab.sees("[role=alert]", "do not match");
  assert.equal(await tab.count(".cell"), 0);
  await tab.isAccessible();
  await tab.logIn("001", code);
  await tab.sees("#account", "Ada Byron");
  await tab.type(`lgoin 001 ${code}`, "••••");
  await tab.page.reload();
  await tab.sees("#account", "Ada Byron");
  const kept =
    "(dispatchEvent(new Event('pagehide')), JSON.stringify([sessionStorage, localStorage, document.cookie]))";
  const stored = String(await tab.page.evaluate(kept));
  assert.ok(stored.includes("Ada Byron") && !stored.includes(code));
  assert.match(hall.run(["export", "1"]), /"ending":"left"/);
});

test("a tab that is reopened and reloaded at once has lost its login", async () => {
  await using hall = new Hall();
  const code = hall.enrol();
  await using tab = await Tab.open(browser, `${(await hall.serve()).url}#id=001&code=${code}`);
  await tab.sees("#account", "Ada Byron");
  // Its storage is then as a tab left it a second before this reload began.
  await tab.page.evaluateOnNewDocument(() => {
    const kept = JSON.parse(sessionStorage["gridhall /"]);
    sessionStorage["gridhall /"] = JSON.stringify({
      ...kept,
      leftAt: performance.timeOrigin - 1000,
    });
  });
  await tab.page.reload();
  await tab.sees("#log-in");
});

test("a hidden page stores a login only on a phone, which brings it back after a sleep", async () => {
  await using hall = new Hall();
  const code = hall.enrol();
  const link = `${(await hall.serve()).url}#id=001&code=${code}`;
  const hide = () => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
    return JSON.stringify(sessionStorage);
  };
  await using computer = await Tab.open(browser, link);
  await computer.sees("#account", "Ada Byron");
  assert.equal(await computer.page.evaluate(hide), "{}");
  await computer.page.reload();
  await computer.sees("#account", "Ada Byron");

  await using phone = await Tab.open(browser, link, SCREENS.phone);
  await phone.sees("#assignments");
  const stored = await phone.page.evaluate(hide);
  // A page that is ended in its sleep leaves only that, and comes back with no reload.
  await using woken = await Tab.open(browser, "about:blank", SCREENS.phone);
  await woken.page.evaluateOnNewDocument(
    (it) => Object.assign(sessionStorage, JSON.parse(it)),
    stored,
  );
  await woken.page.goto(hall.url);
  await woken.sees("#assignments");
  assert.equal(await woken.text("#account-name"), "Ada Byron");
});

test("a login ends with Sign out, with leaving the page, and with a login at another door", async () => {
  await using hall = new Hall();
  const code = hall.enrol();
  await hall.serve();
  await using tab = await Tab.open(browser, hall.url);
  const endings = [
    () => tab.use("sign-out"),
    async () => {
      await tab.page.goto(`${hall.url}play/icon.svg`);
      await tab.page.evaluate(() => history.back());
    },
    async () => {
      await hall.terminal().say(`login 001 ${code}`, "logged in");
      await tab.sees("#link", "another connection");
      await tab.press("#link button");
      await tab.sees("#words", "no longer logged in");
    },
  ];
  for (const end of endings) {
    await tab.use("log-in");
    await tab.logIn("001", code);
    await tab.sees("#account", "Ada Byron");
    await end();
    await tab.sees("#log-in");
    await tab.sees("#account", "guest");
  }
});

test("where codes are refused, the page says where to log in and sends none", async () => {
  const settings = "plain_logins = false\nweb_proxies = ['127.0.0.1']\n";
  await using hall = await new Hall(settings + CLASS).serve();
  const code = hall.enrol();
  await using tab = await Tab.open(browser, "about:blank");
  const devtools = await tab.page.createCDPSession();
  await devtools.send("Network.enable");
  await devtools.send("Network.setExtraHTTPHeaders", {
    headers: { "X-Forwarded-For": "192.0.2.7" },
  });
  /** @type {string[]} */
  const sent = [];
  devtools.on("Network.webSocketFrameSent", ({ response }) => sent.push(response.payloadData));
  await tab.page.goto(`${hall.url}#id=001&code=${code}`);
  await tab.sees("#words", "This connection is not encrypted");
  assert.ok(sent.length > 0 && !sent.join().includes(code));
  await tab.use("log-in");
  await tab.sees("dialog", "do not type your code here");
  assert.equal(await tab.count("dialog input"), 0);
});
