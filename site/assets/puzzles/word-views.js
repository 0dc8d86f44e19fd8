/** Renders the two puzzles whose answer is a word: the secret word, and the Jotto clues. */
import { renderDefinitionLine } from "../definitions/views.js";
import { renderNotepadKeys, createMarkClassifier } from "../jotto/notepad.js";
import { scoreGuess } from "../jotto/rules.js";
import { renderClueTable, parseGuess } from "../jotto/views.js";
import { h } from "../lib/dom.js";
import { t, translateRich } from "../lib/i18n.js";
import { renderSpelling } from "../lib/spelling.js";
import { findWord } from "../lib/store.js";
import { countLetters, splitLetters } from "../lib/text.js";
import {
  renderField,
  renderForm,
  renderLinkedTiles,
  renderSubmitButton,
  renderTable,
  renderWordInput,
  renderWordTiles,
} from "../lib/widgets.js";
import { findViolatedClue, isFinished } from "./attempt.js";
import { formatSecretQuestion, JOTTO_QUESTION } from "./labels.js";

/** @import { Attempt } from "./attempt.js" */
/** @import { Controller, PuzzleView } from "./card.js" */
/** @import { JottoPuzzle, SecretPuzzle } from "./data.js" */

/** @param {string} word */
const renderBoldWord = (word) => h("b", {}, renderSpelling(word));

/**
 * Return a stateful `getTileClass` function for one word. It highlights the letters that match
 * those of `answer`, one to one.
 * @param {string} answer
 */
function createMatchHighlighter(answer) {
  const unmatched = splitLetters(answer);
  return (/** @type {string} */ letter) =>
    unmatched.includes(letter) && unmatched.splice(unmatched.indexOf(letter), 1) ? "wl-in" : "";
}

/**
 * Return the guess form. Reuse it between guesses, so that a phone's keyboard stays open.
 * @param {Controller} controller
 */
export function renderGuessForm({ index, getAttempt, submitTry }) {
  const input = renderWordInput({ autocorrect: "off", enterkeyhint: "send" });
  const handleSubmit = async () => {
    const { puzzle, tries } = getAttempt();
    const word = input.value.trim();
    // After a rebuild, the list may lack a stored puzzle's answer, or have another Jotto length.
    const jotto = { ...index.jotto, length: countLetters(puzzle.answer) };
    const { text, error } = parseGuess(word, { ...index, jotto });
    if (tries.includes(text)) return t("You have already tried “%(word)s”.", { word });
    if (text !== puzzle.answer && (error || !(await findWord(text))))
      return error ?? t("“%(word)s” is not in the word list.", { word });
    input.value = "";
    return submitTry(text);
  };
  return renderForm(
    handleSubmit,
    renderField(t("Your guess"), input),
    renderSubmitButton(t("Guess")),
  );
}

/**
 * @param {Attempt} attempt
 * @param {Controller} controller
 */
const renderPuzzleNotepad = (attempt, { index, updateAttempt }) =>
  renderNotepadKeys(attempt, index.alphabet, (letter, state) =>
    updateAttempt((latest) => ({ ...latest, notes: { ...latest.notes, [letter]: state } })),
  );

/**
 * Return the parts of a `PuzzleView` that both kinds share.
 * @param {Attempt} attempt
 * @param {Controller} controller
 */
function createBaseView(attempt, controller) {
  const { answer } = attempt.puzzle;
  const letters = splitLetters(answer).slice(0, attempt.hints).join("");
  return {
    hints: letters ? [t("It starts with “%(letters)s”.", { letters })] : [],
    notepad: renderPuzzleNotepad(attempt, controller),
    renderSolution: () => [
      h("p", { class: "wl-hero" }, renderLinkedTiles(answer)),
      renderDefinitionLine(answer),
    ],
  };
}

/**
 * @param {SecretPuzzle} puzzle
 * @param {Attempt} attempt
 * @param {Controller} controller
 * @returns {PuzzleView}
 */
export function createSecretView({ answer }, attempt, controller) {
  const clues = attempt.tries.map((guess) => ({ guess, score: scoreGuess(guess, answer) }));
  const lastClue = clues.at(-1);
  const values = lastClue && {
    word: renderBoldWord(lastClue.guess),
    score: h("b", {}, lastClue.score),
  };
  return {
    ...createBaseView(attempt, controller),
    question: formatSecretQuestion(countLetters(answer)),
    feedback:
      values &&
      (lastClue.score === countLetters(answer)
        ? translateRich("%(word)s scores %(score)s: an anagram, but not the word.", values)
        : translateRich("%(word)s scores %(score)s.", values)),
    history: renderClueTable(
      t("Your guesses"),
      clues,
      isFinished(attempt) ? undefined : createMarkClassifier(attempt),
    ),
  };
}

/**
 * @param {JottoPuzzle} puzzle
 * @param {string} word A wrong answer.
 */
function renderFeedback(puzzle, word) {
  const violation = findViolatedClue(puzzle, word);
  if (!violation)
    return translateRich("%(word)s fits the clues, but the list lacked it when they were made.", {
      word: renderBoldWord(word),
    });
  return translateRich(
    "Not %(word)s: against it, %(clue)s would score %(found)s, not %(wanted)s.",
    {
      word: renderBoldWord(word),
      clue: renderBoldWord(violation.clue),
      found: violation.actualScore,
      wanted: violation.expectedScore,
    },
  );
}

/**
 * @param {JottoPuzzle} puzzle
 * @param {Attempt} attempt
 * @param {Controller} controller
 * @returns {PuzzleView}
 */
export function createJottoView(puzzle, attempt, controller) {
  const lastTry = attempt.tries.at(-1);
  const rows = puzzle.clues.map((clue, index) => [
    renderWordTiles(
      clue,
      isFinished(attempt) ? createMatchHighlighter(puzzle.answer) : createMarkClassifier(attempt),
    ),
    puzzle.scores[index],
  ]);
  return {
    ...createBaseView(attempt, controller),
    question: JOTTO_QUESTION,
    board: renderTable(t("Clues"), [t("Clue"), t("Score")], rows),
    feedback: lastTry && renderFeedback(puzzle, lastTry),
  };
}
