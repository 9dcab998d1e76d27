// A race on the projector: who has joined, the standings, and then the winner's game.

import { capitalized, counted, minutes } from "../shared/basics.js";
import { Board } from "../shared/board.js";
import { button, byId, html, setChildren } from "../shared/dom.js";
import { pictureAt } from "../shared/slideshow.js";
import { ask } from "./connection.js";
import { sentence, setOptions } from "./forms.js";
import { lab, on, secondsSince, studentOf } from "./lab.js";

/** @import { Slideshow } from "../shared/slideshow.js" */
/** @import { Answer } from "./connection.js" */
/** @import { Leader, Race } from "./lab.js" */

const LISTED = 10;
const MOST_JOINED = 40;
const CLOCK_MS = 200;
/** The winner's game takes about this long, within the bounds on one step. */
const REPLAY_MS = 20000;
const [QUICKEST_STEP_MS, SLOWEST_STEP_MS] = [300, 900];
/** A race that ended before the page was opened is shown only if it began this lately. */
const RECENT_SECONDS = 30 * 60;

const [headline, clock, count] = [
  html("h1"),
  html("p", { class: "race-clock", role: "timer" }),
  html("p"),
];
const [standings, replay] = [html("ol", { class: "standings" }), html("div", { class: "winner" })];
const joined = html("p", { class: "joined soft" });
const names = byId("names", HTMLInputElement);
const problem = html("p", { role: "alert", class: "problem" });
const puzzle = html("select", { id: "race-puzzle", "aria-label": "The race's puzzle" });

/** When the latest race that has been put away began. */
let putAway = "";
/** What the controls and the replay were last made for. */
let stage = "";
/** @type {ReturnType<typeof setTimeout> | undefined} */
let replayTimer;

export function runRace() {
  const top = html("div", { class: "race-top" }, html("div", {}, headline, count, joined), clock);
  setChildren(byId("race"), top, html("div", { class: "race-body" }, standings, replay));
  on(["race"], showRace);
  on(["cards"], showJoined);
  setInterval(showClock, CLOCK_MS);
}

/** The race that is on show, if one is. */
function current() {
  const { race } = lab;
  if (race?.phase !== "over") return race;
  const isFresh = stage.includes(race.since) || secondsSince(race.since) < RECENT_SECONDS;
  return race.racers > 0 && race.since !== putAway && isFresh ? race : undefined;
}

export function showRace() {
  if (byId("projector-view").hidden) return;
  const race = current();
  byId("race").hidden = !race;
  byId("progress").hidden = Boolean(race);
  byId("screen").classList.toggle("racing", race?.phase === "running" || race?.phase === "over");
  const key = JSON.stringify([race?.since, race?.phase, lab.class.is_instructor, lab.section]);
  if (key !== stage) {
    stage = key;
    showControls(race);
    showWinner(race);
  }
  if (!race) return;
  headline.textContent = `Race: ${race.name}`;
  const finished = `${race.finished} of ${counted(race.racers, "racer")} finished`;
  count.textContent = {
    open: `${race.racers} joined${race.section ? ` from ${race.section}` : ""}. Type race, or press Join.`,
    countdown: `${counted(race.racers, "racer")}. Get ready!`,
    running: finished,
    over:
      race.finished > 0
        ? `${nameOf(race.leaders[0])} won! ${finished}.`
        : "It is over, and no one finished.",
  }[race.phase];
  setChildren(standings, ...race.leaders.slice(0, LISTED).map((leader) => lane(leader, race)));
  showJoined();
  showClock();
}

function showClock() {
  const { phase, since = "" } = lab.race ?? {};
  const seconds = secondsSince(since);
  const words =
    phase === "running"
      ? minutes(Math.max(0, seconds))
      : phase === "countdown"
        ? `${Math.max(1, Math.ceil(-seconds))}`
        : "";
  if (clock.textContent !== words) clock.textContent = words;
}

/** @param {Leader} leader */
function nameOf({ number, name }) {
  return (names.checked && name) || `Racer ${number}`;
}

/** Those who are waiting for the start, as their classmates know them. */
function showJoined() {
  const waiting = names.checked
    ? [...lab.cards.values()].filter((card) => card.race === "waiting")
    : [];
  const known = waiting.flatMap((card) =>
    card.student === null ? card.name : (studentOf(card)?.short_name ?? []),
  );
  joined.textContent = known.slice(-MOST_JOINED).join(" · ");
}

/** @param {Leader} leader @param {Race} race */
function lane(leader, { length }) {
  const { left, time } = leader;
  const bar = html("span", { class: "track", "aria-hidden": true });
  bar.style.setProperty("--done", `${time ? 1 : 1 - left / length}`);
  return html(
    "li",
    { class: time !== null && "finished" },
    html("strong", {}, nameOf(leader)),
    bar,
    html("span", {}, time ?? `${left} left`),
  );
}

/** @param {Race | undefined} race */
function showControls(race) {
  const controls = byId("race-controls");
  const hadFocus = controls.contains(document.activeElement);
  /** @param {string} label @param {string} name @param {() => unknown} operation */
  const offer = (label, name, operation = () => null) => {
    const send = async () => {
      problem.textContent = "";
      const { error } = await ask(name, operation());
      problem.textContent = error === null ? "" : sentence(error);
    };
    return lab.class.is_instructor && button(label, send, { id: name });
  };
  const back = button("Back to the class", () => {
    putAway = race?.since ?? "";
    showRace();
  });
  const opening = [
    lab.class.is_instructor &&
      setOptions(
        puzzle,
        lab.class.races.map((it) => [it, capitalized(it)]),
      ),
    offer(lab.section ? `Open a race for ${lab.section}` : "Open a race", "open-race", () => ({
      puzzle: puzzle.value,
      section: lab.section || null,
    })),
  ];
  const choices = {
    none: opening,
    open: [offer("Start the race", "start-race"), offer("Call it off", "end-race")],
    countdown: [],
    running: [offer("End the race", "end-race")],
    over: [back, ...opening],
  }[race?.phase ?? "none"];
  setChildren(controls, ...choices, problem);
  // A key that is pressed twice must not take the next step too.
  if (hadFocus) controls.focus();
}

/** @param {Race | undefined} race */
async function showWinner(race) {
  clearTimeout(replayTimer);
  setChildren(replay);
  const asked = stage;
  if (race?.phase !== "over" || race.finished === 0) return;
  /** @type {Answer<Slideshow>} */
  const { output: slideshow } = await ask("show-game", "race_winner");
  if (!slideshow || asked !== stage) return;

  const pictures = [...new Set(slideshow.games[0].slides.map((slide) => slide.picture))];
  const pause = Math.min(Math.max(REPLAY_MS / pictures.length, QUICKEST_STEP_MS), SLOWEST_STEP_MS);
  const place = html("div");
  const board = new Board(place, "table");
  /** @param {number} step */
  const play = (step) => {
    clearTimeout(replayTimer);
    board.draw(pictureAt(slideshow, pictures[step]), step > 0 ? 1 : 0);
    if (step + 1 < pictures.length) replayTimer = setTimeout(play, pause, step + 1);
  };
  setChildren(
    replay,
    html(
      "div",
      { class: "race-top" },
      html("h2", {}, "The winner's game"),
      button("Play it again", () => play(0)),
    ),
    place,
  );
  play(0);
}
