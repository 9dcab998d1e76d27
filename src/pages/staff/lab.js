// All that the page has been told of the lab. The types are those of the server's dashboard folder.

import { setView } from "./connection.js";

/** @import { Picture } from "../shared/picture.js" */

/** @typedef {{id: string, name: string, short_name: string | null, sections: string[], has_connected: boolean}} Student */
/** @typedef {{name: string, points: number, zone: string | null, is_open: boolean, is_ever_due: boolean}} Assignment */
/** @typedef {{id: string, name: string, sections: string[]}} Assistant */
/**
 * @typedef {object} Class
 * @property {"class"} type
 * @property {string} who
 * @property {boolean} is_instructor
 * @property {Student[]} students
 * @property {Assignment[]} assignments
 * @property {Assistant[]} assistants
 * @property {string[]} races
 */
/**
 * @typedef {object} Card A player who is connected.
 * @property {number} session
 * @property {string | null} student
 * @property {string} name
 * @property {{Practice?: string, Assignment?: string} | "Race"} activity
 * @property {"none" | "invited" | "waiting" | "racing"} race
 * @property {boolean} is_won
 * @property {string | null} answers
 * @property {{raised: string, note: string | null} | null} hand
 * @property {{words: string, rank: number} | null} stuck
 */
/**
 * @typedef {object} Grade
 * @property {string} points
 * @property {string} status
 * @property {string | null} progress There is none without a game.
 * @property {boolean} is_won
 * @property {string | null} why
 * @property {string | null} due
 * @property {boolean} has_extension
 */
/** @typedef {Record<string, Grade | undefined>} GradeRow By the names of a student's assignments. */
/** @typedef {{number: number, name: string | null, left: number, time: string | null}} Leader */
/**
 * @typedef {object} Race
 * @property {string} name
 * @property {string | null} section
 * @property {"open" | "countdown" | "running" | "over"} phase
 * @property {string} since
 * @property {number} racers
 * @property {number} finished
 * @property {number} length
 * @property {Leader[]} leaders
 */
/**
 * @typedef {Class | {type: "grades", rows: [string, GradeRow][]}
 *   | {type: "room", now: string, cards: Card[], gone: number[], boards: [number, Picture][], race: Race | null}} News
 */
/** @typedef {"class" | "cards" | "grades" | "race"} Topic A change of section is one of class. */

const COLLATOR = new Intl.Collator(undefined, { numeric: true });

export const lab = {
  /** @type {Class} */
  class: {
    type: "class",
    who: "",
    is_instructor: false,
    students: [],
    assignments: [],
    assistants: [],
    races: [],
  },
  /** @type {Map<string, Student>} */
  students: new Map(),
  /** @type {Map<number, Card>} By session. */
  cards: new Map(),
  /** @type {Map<number, Picture>} Those that are on show, by session. */
  boards: new Map(),
  /** @type {Map<string, GradeRow>} By student. */
  grades: new Map(),
  /** @type {Race | undefined} */
  race: undefined,
  /** The one that is on show, if that is not all. */
  section: "",
  /** How far the server's clock is ahead of this machine's. */
  ahead: 0,
};

/** @type {Set<{topics: Topic[], listener: () => void}>} */
const listeners = new Set();
/** @type {Set<(session: number, picture: Picture) => void>} */
export const boardListeners = new Set();
/** @type {Map<string, {boards?: number[], hasGrades?: boolean}>} What each part of the page has on show. */
const shown = new Map();

/**
 * Calls `listener` after each change to one of these, and gives the way to stop that.
 * @param {Topic[]} topics
 * @param {() => void} listener
 */
export function on(topics, listener) {
  const entry = { topics, listener };
  listeners.add(entry);
  return () => listeners.delete(entry);
}

/** @param {Topic[]} changed */
export function tell(...changed) {
  for (const { topics, listener } of [...listeners]) {
    if (topics.some((topic) => changed.includes(topic))) listener();
  }
}

/**
 * Says what a part of the page needs. The server sends no other boards, and no grades unless some part does.
 * @param {string} part
 * @param {{boards?: number[], hasGrades?: boolean}} needs
 */
export function show(part, needs) {
  shown.set(part, needs);
  const all = [...shown.values()];
  // The server takes only so many, so the shortest lists come first.
  const lists = all.map(({ boards = [] }) => boards).sort((a, b) => a.length - b.length);
  const boards = new Set(lists.flat());
  for (const session of lab.boards.keys()) if (!boards.has(session)) lab.boards.delete(session);
  setView({ boards: [...boards], has_grades: all.some((it) => it.hasGrades) });
}

/** Forgets the players, whom a new connection is told of afresh. */
export function forget() {
  lab.cards.clear();
  lab.race = undefined;
  tell("cards", "race");
}

/** @param {News} news */
export function take(news) {
  if (news.type === "class") {
    lab.class = news;
    news.students.sort((a, b) => compare(a.name, b.name));
    lab.students = new Map(news.students.map((student) => [student.id, student]));
    for (const id of lab.grades.keys()) if (!lab.students.has(id)) lab.grades.delete(id);
    return tell("class");
  }
  if (news.type === "grades") {
    for (const [id, row] of news.rows) lab.grades.set(id, row);
    return tell("grades");
  }
  lab.ahead = Date.parse(news.now) - Date.now();
  for (const session of news.gone) lab.cards.delete(session);
  for (const card of news.cards) {
    lab.cards.set(card.session, card);
    const student = studentOf(card);
    if (student) student.has_connected = true;
  }
  if (news.cards.length + news.gone.length > 0) tell("cards");
  for (const [session, picture] of news.boards) {
    lab.boards.set(session, picture);
    for (const listener of boardListeners) listener(session, picture);
  }
  if (news.race) {
    lab.race = news.race;
    tell("race");
  }
}

export const { compare } = COLLATOR;

/** @param {Card} card */
export function studentOf({ student }) {
  return student === null ? undefined : lab.students.get(student);
}

/** @param {Card} card */
export function assignmentOf({ activity }) {
  return typeof activity === "object" ? activity.Assignment : undefined;
}

/** Whether a student, or else a guest, is in the section on show. @param {Student | undefined} student */
export function isInSection(student) {
  return !lab.section || (student?.sections.includes(lab.section) ?? false);
}

/** Every section's name. */
export function sections() {
  return [...new Set(lab.class.students.flatMap((student) => student.sections))].sort(compare);
}

/** By the server's clock. @param {string} time */
export function secondsSince(time) {
  return (Date.now() + lab.ahead - Date.parse(time)) / 1000;
}

/**
 * A test of whether some text has all the words in a search, whatever their case and accents.
 * @param {string} search
 */
export function matcher(search) {
  const folded = (/** @type {string} */ text) =>
    text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  const words = folded(search).split(/\s+/).filter(Boolean);
  return (/** @type {string} */ text) => words.every((word) => folded(text).includes(word));
}
