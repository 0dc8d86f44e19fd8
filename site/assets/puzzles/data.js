/** Loads the calendar that the build computed. */
import { loadData } from "../lib/store.js";
import { countDaysBetween } from "./dates.js";

/**
 * The fields of Ghost and Jotto puzzles are the columns of the table `puzzles`.
 * @typedef {{kind: "secret", answer: string}} SecretPuzzle
 * @typedef {{kind: "ghost", answer: string, difficulty: number, fragment: string, ending: string,
 *   traps: string[], minLength: number}} GhostPuzzle
 * @typedef {{kind: "jotto", answer: string, difficulty: number, clues: string[],
 *   scores: number[]}} JottoPuzzle
 * @typedef {SecretPuzzle | GhostPuzzle | JottoPuzzle} Puzzle
 * @typedef {Puzzle["kind"]} Kind
 */

/**
 * The calendar of one kind. A day is a number of days since `firstDate`.
 * @typedef {object} KindCalendar
 * @property {object[]} puzzles The distinct puzzles, without their `kind` and `minLength`.
 * @property {(number | null)[]} cycle Each day's index in `puzzles`. Other days repeat this cycle.
 * @property {Record<number, number>} extraDays The same for the pinned days outside the cycle.
 */

/**
 * `minLength` is the minimum length of a word that ends a round of Ghost.
 * @typedef {{firstDate: string, minLength: number} & Record<Kind, KindCalendar>} PuzzleFile
 */

/** @typedef {(date: string, kind: Kind) => Puzzle | undefined} Calendar */

/** @type {Kind[]} */
export const KINDS = ["secret", "ghost", "jotto"];

/**
 * @param {PuzzleFile} file
 * @returns {Calendar} It returns undefined for a kind that the word list is too small for.
 */
export const createCalendar = (file) => (date, kind) => {
  const { puzzles, cycle, extraDays } = file[kind];
  const day = countDaysBetween(file.firstDate, date);
  const fields = puzzles[extraDays[day] ?? cycle.at(day % cycle.length)];
  const rules = kind === "ghost" ? { minLength: file.minLength } : {};
  return /** @type {Puzzle | undefined} */ (fields && { kind, ...fields, ...rules });
};

export const loadCalendar = () => loadData("puzzles", createCalendar);
