/** A printable sheet of a week's puzzles. A checkbox adds the answers, on a separate page. */
import { describeLetterRules } from "../lib/alphabet.js";
import { h, replaceContent } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { renderSpelling } from "../lib/spelling.js";
import { countLetters } from "../lib/text.js";
import {
  renderNote,
  renderParagraph,
  renderPrimaryButton,
  renderTable,
  renderTiles,
  renderWordTiles,
} from "../lib/widgets.js";
import { KINDS } from "./data.js";
import { addDays, formatDate } from "./dates.js";
import { renderFragment, renderWinningLine } from "./ghost-view.js";
import * as labels from "./labels.js";

/** @import { Content } from "../lib/dom.js" */
/** @import { Index } from "../lib/store.js" */
/** @import { Calendar, Kind, Puzzle } from "./data.js" */

export const DAYS_PER_WEEK = 7;

/** @param {Puzzle} puzzle */
function renderInstructions(puzzle) {
  if (puzzle.kind === "ghost") return labels.formatGhostQuestion(puzzle.minLength);
  if (puzzle.kind === "jotto") return labels.JOTTO_QUESTION;
  const scoringNote = t("On paper, someone who has the answers must score your guesses.");
  return [labels.formatSecretQuestion(countLetters(puzzle.answer)), " ", scoringNote];
}

/** @param {Puzzle} puzzle */
function renderQuestion(puzzle) {
  const difficulty = labels.renderDifficulty(puzzle);
  if (puzzle.kind === "ghost") return [renderFragment(puzzle, false), difficulty];
  const clues =
    puzzle.kind === "jotto" &&
    puzzle.clues.map((clue, index) =>
      h("span", { class: "wl-clue" }, renderWordTiles(clue), " ", h("b", {}, puzzle.scores[index])),
    );
  const blankTiles = renderTiles(" ".repeat(countLetters(puzzle.answer)), () => "wl-blank");
  return [clues, blankTiles, difficulty];
}

/** @param {Puzzle} puzzle */
const renderAnswer = (puzzle) =>
  puzzle.kind === "ghost"
    ? renderWinningLine(puzzle)
    : h("b", { class: "wl-word" }, renderSpelling(puzzle.answer));

/** @type {(puzzles: Puzzle[], kind: Kind) => Puzzle | undefined} */
const findPuzzle = (puzzles, kind) => puzzles.find((puzzle) => puzzle.kind === kind);

/**
 * Return a table with a row for each day and a column for each kind, or false if it has no puzzle.
 * @param {string} label
 * @param {{date: string, puzzles: Puzzle[]}[]} week
 * @param {(puzzle: Puzzle) => Content} renderPuzzle
 */
function renderWeekTable(label, week, renderPuzzle) {
  const kinds = KINDS.filter((kind) => week.some(({ puzzles }) => findPuzzle(puzzles, kind)));
  const titles = kinds.map((kind) => labels.TITLES[kind]);
  /** @type {(puzzle: Puzzle | undefined) => Content} */
  const renderCell = (puzzle) =>
    puzzle && [
      h("span", { class: "wl-muted wl-cell-label" }, labels.TITLES[puzzle.kind]),
      renderPuzzle(puzzle),
    ];
  const rows = week.map(({ date, puzzles }) => [
    formatDate(date),
    ...kinds.map((kind) => renderCell(findPuzzle(puzzles, kind))),
  ]);
  return titles.length > 0 && renderTable(label, [t("Day"), ...titles], rows);
}

/**
 * @param {string} startDate
 * @param {Calendar} calendar
 * @param {Index} index
 * @param {Content} navigation
 */
export function renderWeeklySheet(startDate, calendar, index, navigation) {
  const dates = Array.from({ length: DAYS_PER_WEEK }, (_, offset) => addDays(startDate, offset));
  const getWeek = (/** @type {Kind[]} */ kinds) =>
    dates.map((date) => ({ date, puzzles: kinds.flatMap((kind) => calendar(date, kind) ?? []) }));
  const instructions = KINDS.map((kind) => {
    const puzzle = calendar(startDate, kind);
    return renderParagraph(
      h("b", {}, labels.TITLES[kind], ". "),
      puzzle ? renderInstructions(puzzle) : labels.UNAVAILABLE_MESSAGES[kind],
    );
  });
  const answers = h("div", { class: "wl-answers" });
  const toggleAnswers = () =>
    replaceContent(
      answers,
      checkbox.checked && [
        h("h2", {}, t("Answers")),
        renderWeekTable(t("Answers"), getWeek(KINDS), renderAnswer),
      ],
    );
  const checkbox = h("input", { type: "checkbox", change: toggleAnswers });
  return h(
    "div",
    { class: "wl-sheet" },
    h(
      "div",
      { class: "wl-row wl-screen-only" },
      renderPrimaryButton(t("Print"), () => window.print()),
      h("label", {}, checkbox, " ", t("With the answers")),
    ),
    h("div", { class: "wl-row wl-screen-only" }, navigation),
    instructions,
    renderParagraph(
      t(
        "Letters are matched one to one: a repeated letter scores twice only if both words have it twice.",
      ),
    ),
    renderNote(describeLetterRules(index)),
    // The secret word has no clues to print.
    renderWeekTable(t("Puzzles"), getWeek(["ghost", "jotto"]), renderQuestion),
    answers,
  );
}
