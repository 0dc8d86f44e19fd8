/** Text shared by the puzzle cards, the printable sheet and the shareable result. */
import { h } from "../lib/dom.js";
import { t, tn } from "../lib/i18n.js";

/** @import { Kind, Puzzle } from "./data.js" */

const MAX_DIFFICULTY = 5;

/** @type {Record<Kind, string>} */
export const TITLES = { secret: t("The secret word"), ghost: "Ghost", jotto: "Jotto" };

/** @type {Record<Kind, string>} */
export const UNAVAILABLE_MESSAGES = {
  secret: t("This list has no fair word of Jotto's length, so there is no secret of the day."),
  ghost: t("This list is too small for a puzzle of Ghost."),
  jotto: t("This list is too small for a puzzle of Jotto."),
};

/** @param {number} length */
export const formatSecretQuestion = (length) =>
  tn(
    "Find the word of %(num)s letter. Each guess scores the letters that it shares with the word, wherever they stand.",
    "Find the word of %(num)s letters. Each guess scores the letters that it shares with the word, wherever they stand.",
    length,
  );

/** @param {number} length */
export const formatGhostQuestion = (length) =>
  t(
    "Two players add a letter in turn, and whoever completes a word of %(length)s letters or more loses. It is your turn. Which one letter wins?",
    { length },
  );

export const JOTTO_QUESTION = t(
  "Each clue scores the letters that it shares with a hidden word, wherever they stand. Only one word fits them all. Which?",
);

/** @param {Puzzle} puzzle */
export function renderDifficulty(puzzle) {
  if (puzzle.kind === "secret") return undefined;
  const text = t("Difficulty %(level)s of %(most)s", {
    level: puzzle.difficulty,
    most: MAX_DIFFICULTY,
  });
  return h("span", { class: "wl-muted wl-difficulty" }, text);
}
