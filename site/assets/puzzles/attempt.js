/** A player's attempt at one puzzle, as plain data, and pure functions of it. */
import { scoreGuess } from "../jotto/rules.js";
import { countLetters, splitLetters } from "../lib/text.js";
import { addDays } from "./dates.js";

/** @import { GhostPuzzle, JottoPuzzle, Puzzle } from "./data.js" */

/**
 * It embeds its puzzle, so it stays valid if a rebuild assigns another puzzle to its date. It is
 * stored in localStorage: renaming a field, here or in `Puzzle`, needs a migration.
 * @typedef {object} Attempt
 * @property {string} date
 * @property {Puzzle} puzzle
 * @property {string} [begunOn] The player's local date at the first move.
 * @property {string[]} tries The submitted words or, in Ghost, letters.
 * @property {number} hints The number of hints used.
 * @property {boolean} hasGivenUp
 * @property {Record<string, "in" | "out" | undefined>} notes The notepad's state of each letter.
 */

/** The properties of an `Attempt`, at any depth, that hold words or letters. */
export const WORD_FIELDS = ["tries", "answer", "fragment", "ending", "traps", "clues"];

/**
 * Return an attempt with defaults for the fields that `fields` lacks.
 * @param {Pick<Attempt, "date" | "puzzle"> & Partial<Attempt>} fields
 * @returns {Attempt}
 */
export const createAttempt = (fields) => ({
  tries: [],
  hints: 0,
  hasGivenUp: false,
  notes: {},
  ...fields,
});

/** @param {Attempt} attempt */
export const isSolved = ({ puzzle, tries }) => tries.includes(puzzle.answer);

/** @param {Attempt} attempt */
export const isFinished = (attempt) => attempt.hasGivenUp || isSolved(attempt);

/**
 * Return `attempt` with `text` appended to its tries, unless it is finished or `text` is a repeat.
 * @param {Attempt} attempt
 * @param {string} text
 * @returns {Attempt}
 */
export const addTry = (attempt, text) =>
  isFinished(attempt) || attempt.tries.includes(text)
    ? attempt
    : { ...attempt, tries: [...attempt.tries, text] };

/**
 * Return the number of hints that `puzzle` offers. Hints reveal at most half of a word.
 * @param {Puzzle} puzzle
 */
export const getMaxHints = ({ kind, answer }) =>
  kind === "ghost" ? 2 : Math.floor(countLetters(answer) / 2);

/**
 * Return the letter of `word` that follows the puzzle's fragment.
 * @param {GhostPuzzle} puzzle
 * @param {string} word
 */
export const getNextLetter = ({ fragment }, word) => splitLetters(word)[countLetters(fragment)];

/**
 * Return the fragments from the winning move up to, but excluding, the word that ends the round.
 * @param {GhostPuzzle} puzzle
 */
export const getWinningLine = ({ fragment, ending }) =>
  splitLetters(ending)
    .map((_, length, letters) => letters.slice(0, length).join(""))
    .slice(countLetters(fragment) + 1);

/**
 * Return the first clue that contradicts `word`, with both scores, or undefined if none does.
 * @param {JottoPuzzle} puzzle
 * @param {string} word
 */
export const findViolatedClue = ({ clues, scores }, word) =>
  clues
    .map((clue, index) => ({
      clue,
      expectedScore: scores[index],
      actualScore: scoreGuess(clue, word),
    }))
    .find(({ expectedScore, actualScore }) => expectedScore !== actualScore);

/**
 * Return the number of consecutive days with a puzzle that was begun on its own date and solved.
 * The streak may end yesterday, because `today` can still be solved.
 * @param {Attempt[]} attempts
 * @param {string} today
 */
export function computeStreak(attempts, today) {
  const solvedDates = new Set(
    attempts
      .filter((attempt) => isSolved(attempt) && attempt.begunOn === attempt.date)
      .map((attempt) => attempt.date),
  );
  const lastDate = solvedDates.has(today) ? today : addDays(today, -1);
  let dayCount = 0;
  while (solvedDates.has(addDays(lastDate, -dayCount))) dayCount++;
  return dayCount;
}
