/** The card of one puzzle: its title, hints and give-up button, around a view for its kind. */
import { h, replaceContent } from "../lib/dom.js";
import { t, tn } from "../lib/i18n.js";
import { renderButton, renderParagraph, renderRow } from "../lib/widgets.js";
import { renderConfirmButton } from "../play/dialog.js";
import { suppressRepeat } from "../play/debounce.js";
import { addTry, getMaxHints, isFinished, isSolved } from "./attempt.js";
import { bindGhostKeys, createGhostView } from "./ghost-view.js";
import { renderDifficulty, TITLES, UNAVAILABLE_MESSAGES } from "./labels.js";
import { createJottoView, createSecretView, renderGuessForm } from "./word-views.js";

/** @import { Content } from "../lib/dom.js" */
/** @import { Index } from "../lib/store.js" */
/** @import { Attempt } from "./attempt.js" */
/** @import { Kind } from "./data.js" */

/**
 * The parts of a card that depend on the kind of puzzle.
 * @typedef {object} PuzzleView
 * @property {string} question
 * @property {Content} [board]
 * @property {Content} feedback The response to the last try, if it was wrong.
 * @property {string[]} hints The hints used so far.
 * @property {Content} [history] The tries so far.
 * @property {Content} [notepad]
 * @property {() => Content} renderSolution
 */

/**
 * A view's interface for reading and changing the attempt.
 * @typedef {object} Controller
 * @property {Index} index
 * @property {() => Attempt} getAttempt
 * @property {(update: (attempt: Attempt) => Attempt) => void} updateAttempt
 * @property {(text: string) => void} submitTry
 */

/**
 * @param {Attempt} attempt
 * @param {Controller} controller
 */
function createView(attempt, controller) {
  const { puzzle } = attempt;
  if (puzzle.kind === "ghost") return createGhostView(puzzle, attempt, controller);
  if (puzzle.kind === "jotto") return createJottoView(puzzle, attempt, controller);
  return createSecretView(puzzle, attempt, controller);
}

/** @param {Attempt} attempt A finished attempt. */
function renderOutcome(attempt) {
  const text = isSolved(attempt)
    ? tn("Solved in %(num)s try.", "Solved in %(num)s tries.", attempt.tries.length)
    : t("The solution:");
  return renderParagraph(h("b", {}, text));
}

/**
 * @param {Attempt} attempt
 * @param {Controller} controller
 */
function renderToolbar({ puzzle, hints }, { updateAttempt }) {
  const maxHints = getMaxHints(puzzle);
  const useHint = () => {
    suppressRepeat();
    updateAttempt((attempt) => ({ ...attempt, hints: Math.min(attempt.hints + 1, maxHints) }));
  };
  const giveUp = () => updateAttempt((attempt) => ({ ...attempt, hasGivenUp: !isSolved(attempt) }));
  return renderRow(
    renderButton(t("Hint"), useHint, { disabled: hints >= maxHints, "data-stays": "hint" }),
    renderConfirmButton(t("Show the solution"), t("Give up, and see the solution?"), giveUp),
  );
}

/**
 * @param {Kind} kind
 * @param {Content} subtitle
 * @param {Content[]} content
 */
const renderCardElement = (kind, subtitle, ...content) =>
  h(
    "section",
    { class: "wl-card wl-puzzle", "aria-label": TITLES[kind], "data-kind": kind, tabindex: -1 },
    h("header", {}, h("h2", {}, TITLES[kind]), subtitle),
    content,
  );

/**
 * Return the card for a kind of puzzle that the word list is too small for.
 * @param {Kind} kind
 */
export const createEmptyCard = (kind) => ({
  element: renderCardElement(kind, null, renderParagraph(UNAVAILABLE_MESSAGES[kind])),
  render() {},
});

/**
 * Return a card's element, and a function that updates it from the stored attempt.
 * @param {Index} index
 * @param {() => Attempt} getAttempt Returns the latest state, including changes from other tabs.
 * @param {(attempt: Attempt) => void} saveAttempt
 */
export function createPuzzleCard(index, getAttempt, saveAttempt) {
  /** @type {Controller} */
  const controller = {
    index,
    getAttempt,
    updateAttempt(update) {
      saveAttempt(update(getAttempt()));
      render();
    },
    submitTry(text) {
      if (text === getAttempt().puzzle.answer) suppressRepeat();
      controller.updateAttempt((attempt) => addTry(attempt, text));
    },
  };
  const { kind } = getAttempt().puzzle;
  const [difficulty, board, toolbar, sidebar] = [h("span"), h("div"), h("div"), h("div")];
  const status = h("div", { role: "status", class: "wl-status" });
  const guessForm = h("div", {}, kind !== "ghost" && renderGuessForm(controller));
  const mainColumn = h("div", {}, board, guessForm, status, toolbar);
  const element = renderCardElement(kind, difficulty, mainColumn, sidebar);
  if (kind === "ghost") bindGhostKeys(board, index.folds);

  function render() {
    const attempt = getAttempt();
    const [view, isDone] = [createView(attempt, controller), isFinished(attempt)];
    const focusedElement = element.contains(document.activeElement) && document.activeElement;
    replaceContent(difficulty, renderDifficulty(attempt.puzzle));
    replaceContent(board, renderParagraph(view.question), view.board);
    guessForm.hidden = isDone;
    const messages = [view.feedback, ...view.hints].map((line) => line && renderParagraph(line));
    replaceContent(status, isDone ? [renderOutcome(attempt), view.renderSolution()] : messages);
    replaceContent(toolbar, !isDone && renderToolbar(attempt, controller));
    replaceContent(sidebar, view.history, !isDone && view.notepad);
    if (focusedElement && (isDone || !focusedElement.isConnected))
      restoreFocus(focusedElement, element);
  }
  render();
  return { element, render };
}

/**
 * Focus the control that has replaced `oldElement`, or `card` if there is none.
 * @param {Element} oldElement
 * @param {HTMLElement} card
 */
function restoreFocus(oldElement, card) {
  const focusKey = CSS.escape(oldElement.getAttribute("data-stays") ?? "");
  const replacement = card.querySelector(`[data-stays="${focusKey}"]:enabled`);
  (replacement instanceof HTMLElement ? replacement : card).focus({ preventScroll: true });
}
