/** Renders a Ghost puzzle. */
import { renderDefinitionLine } from "../definitions/views.js";
import { h } from "../lib/dom.js";
import { formatList, t, translateRich } from "../lib/i18n.js";
import { compareCodePoints, countLetters, splitLetters } from "../lib/text.js";
import { joinContent, renderParagraph, renderTiles, renderWordLink } from "../lib/widgets.js";
import { createShortcutListener, renderTypingHint } from "../play/shortcuts.js";
import { getNextLetter, getWinningLine, isFinished } from "./attempt.js";
import { formatGhostQuestion } from "./labels.js";

/** @import { Attempt } from "./attempt.js" */
/** @import { Controller, PuzzleView } from "./card.js" */
/** @import { GhostPuzzle } from "./data.js" */

/** @param {string} letter */
const renderLetter = (letter) => h("b", { class: "wl-letter" }, letter);

/**
 * Return tiles for the fragment, followed by one for the answer.
 * @param {GhostPuzzle} puzzle
 * @param {boolean} isRevealed If false, the last tile is a question mark.
 */
export function renderFragment({ fragment, answer }, isRevealed) {
  const element = renderTiles(fragment);
  element.append(
    h("span", { class: isRevealed ? "wl-in" : "wl-blank" }, isRevealed ? answer : "?"),
  );
  return element;
}

/**
 * @param {GhostPuzzle} puzzle
 * @param {string} trap The word that the player has to complete after a losing letter.
 */
const renderTrap = (puzzle, trap) =>
  translateRich("After %(letter)s, you are left to complete %(word)s.", {
    letter: renderLetter(getNextLetter(puzzle, trap)),
    word: renderWordLink(trap),
  });

/**
 * @param {GhostPuzzle} puzzle
 * @param {string} letter A wrong answer.
 */
function renderFeedback(puzzle, letter) {
  const trap = puzzle.traps.find((word) => getNextLetter(puzzle, word) === letter);
  const message = translateRich("%(letter)s does not win.", { letter: renderLetter(letter) });
  return [message, trap && [" ", renderTrap(puzzle, trap)]];
}

/** @param {GhostPuzzle} puzzle */
export const renderWinningLine = (puzzle) =>
  translateRich("%(letter)s wins. Play runs %(line)s, which the other player completes.", {
    letter: renderLetter(puzzle.answer),
    line: joinContent(
      [
        ...getWinningLine(puzzle).map((fragment) => h("span", { class: "wl-word" }, fragment)),
        renderWordLink(puzzle.ending),
      ],
      " → ",
    ),
  });

/** @param {GhostPuzzle} puzzle */
function listHints(puzzle) {
  const letters = [puzzle.ending, ...puzzle.traps].map((word) => getNextLetter(puzzle, word));
  return [
    t("The letter is %(letters)s.", { letters: formatList(letters.sort(compareCodePoints), "or") }),
    t("The other player ends up completing a word of %(length)s letters.", {
      length: countLetters(puzzle.ending),
    }),
  ];
}

/**
 * Let physical keys press the on-screen keyboard in `container`. They do so only while it has the
 * focus, because the page has two other puzzles.
 * @param {HTMLElement} container It must outlive the keyboard, which each try replaces.
 * @param {Record<string, string>} folds
 */
export function bindGhostKeys(container, folds) {
  const listener = createShortcutListener(container, folds, (button) => {
    button.focus();
    button.click();
  });
  container.addEventListener("keydown", listener);
}

/**
 * Return the on-screen keyboard.
 * @param {GhostPuzzle} puzzle
 * @param {string[]} tries
 * @param {Controller} controller
 */
function renderKeyboard(puzzle, tries, { index, submitTry }) {
  // After a rebuild, the alphabet may lack a stored puzzle's answer.
  const letters = [...new Set([...splitLetters(index.alphabet), puzzle.answer])];
  const buttons = letters.map((letter) => {
    const isTried = tries.includes(letter);
    const attributes = {
      type: "button",
      "data-keys": letter,
      "data-stays": `key ${letter}`,
      class: isTried && "wl-out",
      "aria-disabled": String(isTried),
      click: () => submitTry(letter),
    };
    return h("button", attributes, letter);
  });
  const attributes = {
    class: "wl-tiles wl-keys",
    role: "group",
    "aria-label": t("Type or choose a letter"),
  };
  return [h("div", attributes, buttons), renderTypingHint()];
}

/**
 * @param {GhostPuzzle} puzzle
 * @param {Attempt} attempt
 * @param {Controller} controller
 * @returns {PuzzleView}
 */
export function createGhostView(puzzle, attempt, controller) {
  const lastTry = attempt.tries.at(-1);
  const style = `--tiles: ${countLetters(puzzle.fragment) + 1}`;
  return {
    question: formatGhostQuestion(puzzle.minLength),
    board: [
      h("p", { class: "wl-hero", style }, renderFragment(puzzle, isFinished(attempt))),
      !isFinished(attempt) && renderKeyboard(puzzle, attempt.tries, controller),
    ],
    feedback: lastTry && renderFeedback(puzzle, lastTry),
    hints: listHints(puzzle).slice(0, attempt.hints),
    renderSolution: () => [
      renderParagraph(renderWinningLine(puzzle)),
      renderDefinitionLine(puzzle.ending),
      h(
        "ul",
        {},
        puzzle.traps.map((trap) => h("li", {}, renderTrap(puzzle, trap))),
      ),
    ],
  };
}
