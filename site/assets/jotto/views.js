/** Components and input parsing that the Jotto pages share. */
import { describeLetterCount, describeLigatures } from "../lib/alphabet.js";
import { h, replaceContent } from "../lib/dom.js";
import { formatList, formatNumber, t, tn, translateRich } from "../lib/i18n.js";
import { decodeLetters } from "../lib/letter-codec.js";
import { parseWordInput, renderSpelling } from "../lib/spelling.js";
import { countLetters, isInAlphabet } from "../lib/text.js";
import {
  renderField,
  renderForm,
  renderParagraph,
  renderSubmitButton,
  renderTable,
  renderTiles,
  renderWordInput,
  renderWordLinks,
  renderWordTiles,
} from "../lib/widgets.js";
import { filterOffensive } from "../lib/words.js";
import { deduceLetters, findFullScoreMatch, findSuspectClues, validateGuess } from "./rules.js";

/** @import { Attributes, Content } from "../lib/dom.js" */
/** @import { Word } from "../lib/words.js" */
/** @import { PlayContext } from "./play.js" */
/** @import { Clue } from "./rules.js" */

const MAX_VISIBLE_WORDS = 40;

/**
 * Return every score from 0 to `wordLength`.
 * @param {number} wordLength
 */
export const listScores = (wordLength) =>
  Array.from({ length: wordLength + 1 }, (_, score) => score);

/** @param {number} mean */
export const formatMean = (mean) => formatNumber(mean, 2);

/** @param {number} wordLength */
export const renderEmptyListNotice = (wordLength) =>
  renderParagraph(
    tn(
      "This list has no word of %(num)s letter.",
      "This list has no word of %(num)s letters.",
      wordLength,
    ),
  );

/**
 * Return `rawText` normalised as `text`, with an `error` message if it is not a valid guess.
 * @param {string} rawText
 * @param {import("../lib/store.js").Index} index
 */
export function parseGuess(rawText, { alphabet, folds, jotto }) {
  const text = parseWordInput(rawText, folds);
  const error = validateGuess(text, jotto.length, alphabet);
  const letterCount = countLetters(text);
  const notes =
    letterCount > jotto.length ? describeLigatures([...rawText], { alphabet, folds }) : [];
  const hasLongLetter = decodeLetters(text).some((letter) => [...letter].length > 1);
  if (hasLongLetter && letterCount > 1 && isInAlphabet(text, alphabet))
    notes.push(describeLetterCount(t("“%(text)s”", { text }), text));
  return { text, error: error && [error, ...notes].join(" ") };
}

/**
 * Return a form for one word, which calls `onSubmit` if `parseWord` reports no error.
 * @param {string} inputLabel
 * @param {string} submitLabel
 * @param {PlayContext["parseWord"]} parseWord
 * @param {(word: string) => void} onSubmit
 * @param {Attributes} [inputAttributes]
 */
export function renderWordForm(inputLabel, submitLabel, parseWord, onSubmit, inputAttributes) {
  const input = renderWordInput(inputAttributes);
  const submit = () => {
    const { text, error } = parseWord(input.value);
    return error ?? onSubmit(text);
  };
  return renderForm(submit, renderField(inputLabel, input), renderSubmitButton(submitLabel));
}

/**
 * @param {string} label
 * @param {Clue[]} clues
 * @param {(letter: string) => string} [getTileClass]
 * @param {(turn: number) => Content} renderScore
 */
export const renderClueTable = (
  label,
  clues,
  getTileClass,
  renderScore = (turn) => clues[turn].score,
) =>
  clues.length > 0 &&
  renderTable(
    label,
    [t("Turn"), t("Guess"), t("Score")],
    clues.map(({ guess }, turn) => [
      turn + 1,
      renderWordTiles(guess, getTileClass),
      renderScore(turn),
    ]),
  );

/**
 * Return a `<details>` element that renders `words` only when it is expanded.
 * @param {string} summary
 * @param {Word[]} words
 */
function renderCollapsedWords(summary, words) {
  const list = renderParagraph();
  const toggle = () => replaceContent(list, renderWordLinks(words.map((word) => word.text)));
  return (
    words.length > 0 && h("details", { class: "wl-more", toggle }, h("summary", {}, summary), list)
  );
}

/**
 * Return all `candidates`. Offensive words, and those beyond `MAX_VISIBLE_WORDS`, are collapsed.
 * @param {Word[]} candidates
 */
export function renderCandidates(candidates) {
  const displayable = new Set(filterOffensive(candidates));
  const visible = [...displayable].slice(0, MAX_VISIBLE_WORDS);
  const overflow = [...displayable].slice(MAX_VISIBLE_WORDS);
  const offensive = candidates.filter((word) => !displayable.has(word));
  return [
    renderParagraph(renderWordLinks(visible.map((word) => word.text))),
    renderCollapsedWords(tn("And %(num)s more", "And %(num)s more", overflow.length), overflow),
    renderCollapsedWords(
      tn(
        "And %(num)s word that is hidden as offensive",
        "And %(num)s words that are hidden as offensive",
        offensive.length,
      ),
      offensive,
    ),
  ];
}

/**
 * Return the letters that all `candidates` have, and those that none has.
 * @param {Word[]} candidates
 * @param {string} alphabet
 */
export function renderDeducedLetters(candidates, alphabet) {
  const { lettersIn, lettersOut } = deduceLetters(candidates, alphabet);
  const renderLetters = (/** @type {string} */ letters, /** @type {string} */ className) =>
    letters ? renderTiles(letters, () => className) : t("none yet");
  return [
    renderParagraph(
      translateRich("Certainly in: %(letters)s", { letters: renderLetters(lettersIn, "wl-in") }),
    ),
    renderParagraph(
      translateRich("Certainly out: %(letters)s", { letters: renderLetters(lettersOut, "wl-out") }),
    ),
  ];
}

/**
 * Return the likely reasons why none of `words` matches `clues`.
 * @param {Word[]} words
 * @param {Clue[]} clues
 */
export function renderInconsistentClues(words, clues) {
  const match = findFullScoreMatch(clues);
  if (match) {
    const question = translateRich(
      "Was %(word)s the word? If not, a score is wrong, or the secret is not in the list.",
      { word: h("b", {}, renderSpelling(match)) },
    );
    return renderParagraph(question);
  }
  const items = findSuspectClues(words, clues).map(({ guess, score, alternativeScores }) => {
    const values = {
      word: h("b", {}, renderSpelling(guess)),
      score,
      others: formatList(alternativeScores.map(String), "or"),
    };
    return h(
      "li",
      {},
      translateRich("%(word)s was scored %(score)s, and %(others)s would fit.", values),
    );
  });
  const message = items.length
    ? t("No word fits those scores. One of these may be wrong:")
    : t("No word fits those scores. Several are wrong, or the secret is not in the list.");
  return [h("p", { class: "wl-message" }, message), items.length > 0 && h("ul", {}, items)];
}
