// The puzzle calendar, the streak, and the puzzle history in localStorage.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { SaveStore } from "../../site/assets/play/save-store.js";
import {
  addTry,
  computeStreak,
  createAttempt,
  getWinningLine,
} from "../../site/assets/puzzles/attempt.js";
import { createCalendar } from "../../site/assets/puzzles/data.js";
import { addDays, isValidDate } from "../../site/assets/puzzles/dates.js";
import { PuzzleHistory } from "../../site/assets/puzzles/history.js";
import { MemoryStorage } from "./support.js";

const readCases = (name) => JSON.parse(readFileSync(new URL(`../cases/${name}`, import.meta.url)));

/** Return a history in which every new puzzle has the answer "ghost". */
function createHistory(localStorage) {
  const saves = new SaveStore("wordlore /dataset/site/ puzzles", createAttempt, { localStorage });
  return new PuzzleHistory(saves, (_, kind) => ({ kind, answer: "ghost" }));
}

function submitGuess(history, date, guess, today = date) {
  history.saveAttempt(addTry(history.getAttempt(date, "secret"), guess), today);
}

/** Return a history with a solved puzzle on each of the 40 days up to 2027-01-01. */
function createStreakHistory() {
  const history = createHistory(new MemoryStorage());
  for (let offset = 0; offset < 40; offset++)
    submitGuess(history, addDays("2026-11-23", offset), "ghost");
  return history;
}

const computeStreaks = (history, dates) =>
  dates.map((today) => computeStreak(history.listAttempts(), today));

test("the calendar is cyclic, except for pinned days outside the cycle", () => {
  const calendar = createCalendar({
    firstDate: "2026-01-01",
    secret: { puzzles: [{ answer: "a" }, { answer: "b" }], cycle: [0, 0, 1], extraDays: { 4: 1 } },
    ghost: { puzzles: [], cycle: [null, null, null], extraDays: {} },
  });
  const dates = [-1, 0, 1, 2, 3, 4].map((offset) => addDays("2026-01-01", offset));
  assert.equal(dates.map((date) => calendar(date, "secret").answer).join(""), "baabab");
  assert.equal(calendar("2026-01-01", "ghost"), undefined);
});

test("isValidDate accepts only existing ISO dates", () => {
  const texts = ["2028-02-29", "2027-02-29", "2027-13-01", "2027-1-1", "today", ""];
  assert.deepEqual(texts.filter(isValidDate), ["2028-02-29"]);
});

test("addDays handles a leap day", () => {
  assert.equal(addDays("2028-03-01", -1), "2028-02-29");
});

test("a streak lasts until a day ends without a solved puzzle", () => {
  const history = createStreakHistory();
  const dates = ["2027-01-01", "2027-01-02", "2027-01-03"];
  assert.deepEqual(computeStreaks(history, dates), [40, 40, 0]);
  submitGuess(history, "2027-01-02", "crane");
  assert.deepEqual(computeStreaks(history, ["2027-01-03"]), [0]);
});

test("a streak counts a puzzle only if it was begun on its own date", () => {
  const history = createStreakHistory();
  submitGuess(history, "2027-01-02", "crane");
  submitGuess(history, "2027-01-02", "ghost", "2027-01-03"); // Solved after midnight.
  submitGuess(history, "2027-01-03", "ghost", "2027-01-04"); // Begun a day late.
  assert.deepEqual(computeStreaks(history, ["2027-01-03", "2027-01-04"]), [41, 0]);
});

test("attempts are held in memory if localStorage is unavailable", () => {
  const history = createHistory(undefined);
  submitGuess(history, "2027-01-01", "crane");
  assert.equal(history.isPersisted, false);
  assert.deepEqual(history.getAttempt("2027-01-01", "secret").tries, ["crane"]);
});

test("a history saved by release 0.4 loads with every field", () => {
  const items = readCases("puzzle_history_0.4.json");
  const history = createHistory(Object.assign(new MemoryStorage(), items));
  const attempts = Object.values(items).map((json) => JSON.parse(json).value);
  assert.equal(history.listAttempts().length, 5);
  for (const expected of attempts)
    assert.deepEqual(history.getAttempt(expected.date, expected.puzzle.kind), expected);
  assert.deepEqual(computeStreaks(history, ["2027-03-14"]), [2]);
});

test("getWinningLine splits by code point", () => {
  assert.deepEqual(getWinningLine({ fragment: "𐐀", ending: "𐐀𐐁ab" }), ["𐐀𐐁", "𐐀𐐁a"]);
});
