/** The notepad, on which a player marks letters as in the secret word or not in it. */
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { splitLetters } from "../lib/text.js";
import { renderNote, renderParagraph } from "../lib/widgets.js";
import { getPlayerClues } from "./game.js";
import { findCandidates } from "./rules.js";
import { renderDeducedLetters } from "./views.js";

/** @import { Game } from "./game.js" */
/** @import { PlayContext } from "./play.js" */

/** @typedef {"in" | "out" | undefined} LetterMark */
/** @typedef {{notes: Record<string, LetterMark>}} NotepadState A game, or an attempt at a puzzle. */

const NEXT_MARK = /** @type {const} */ ({ unmarked: "out", out: "in", in: undefined });

/**
 * Return a function from a letter to the CSS class of its mark in `state`.
 * @param {NotepadState} state
 */
export const createMarkClassifier = (state) => (/** @type {string} */ letter) =>
  state.notes[letter] ? `wl-${state.notes[letter]}` : "";

/**
 * Return a button for each letter of `alphabet`, which cycles through the marks.
 * @param {NotepadState} state
 * @param {string} alphabet
 * @param {(letter: string, mark: LetterMark) => void} onChange
 */
export function renderNotepadKeys(state, alphabet, onChange) {
  const getMarkClass = createMarkClassifier(state);
  const buttons = splitLetters(alphabet).map((letter) => {
    const mark = state.notes[letter] ?? "unmarked";
    const labels = {
      unmarked: t("%(letter)s: unmarked", { letter }),
      out: t("%(letter)s: out", { letter }),
      in: t("%(letter)s: in", { letter }),
    };
    const attributes = {
      type: "button",
      "data-stays": `note ${letter}`,
      class: getMarkClass(letter),
      "aria-label": labels[mark],
      click: () => onChange(letter, NEXT_MARK[mark]),
    };
    return h("button", attributes, letter);
  });
  return [
    renderNote(t("Notepad: press a letter to cross it out, and again to mark it in.")),
    h("div", { class: "wl-tiles wl-keys", role: "group", "aria-label": t("Notepad") }, buttons),
  ];
}

/**
 * Return the notepad's keys, with an option to list the letters that the clues imply.
 * @param {Game} game
 * @param {PlayContext} context
 */
export function renderNotepad(game, { index, words, updateNotes }) {
  const checkbox = h("input", {
    type: "checkbox",
    "data-stays": "deductions",
    checked: Boolean(game.showsDeductions),
    change: () => updateNotes({ showsDeductions: !game.showsDeductions }),
  });
  const getCandidates = () =>
    findCandidates(words, getPlayerClues(game), game.vocabulary).candidates;
  return [
    ...renderNotepadKeys(game, index.alphabet, (letter, mark) =>
      updateNotes({ notes: { ...game.notes, [letter]: mark } }),
    ),
    renderParagraph(h("label", {}, checkbox, " ", t("Work out the letters for me"))),
    game.showsDeductions && renderDeducedLetters(getCandidates(), index.alphabet),
  ];
}
