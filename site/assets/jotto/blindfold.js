/** Entry point of Blindfold Jotto: the visitor scores fixed guesses, and the page names the word. */
import { h, replaceContent } from "../lib/dom.js";
import { t, tn, translateRich } from "../lib/i18n.js";
import { getInputSpelling, renderSpelling } from "../lib/spelling.js";
import { loadIndex, loadJottoWords } from "../lib/store.js";
import { getQueryParameter, replaceUrl } from "../lib/url-state.js";
import {
  joinContent,
  renderButton,
  renderLinkedTiles,
  renderNote,
  renderParagraph,
  renderRow,
  renderWordLink,
  renderWordLinks,
  renderWordTiles,
} from "../lib/widgets.js";
import { compareByPreference, isInVocabulary } from "../lib/words.js";
import { loadBlindfoldGuesses } from "./data.js";
import { findNearMatches, parseClues, scoreGuess } from "./rules.js";
import { listScores, renderEmptyListNotice } from "./views.js";

/** @import { Secrets, Word } from "../lib/words.js" */
/** @import { Clue } from "./rules.js" */

/** The most wrong scores that a suggested correction may assume. */
const MAX_ERRORS = 2;
const MAX_CORRECTIONS = 8;

/** @param {HTMLElement} container */
export async function start(container) {
  const [index, words, guesses] = await Promise.all([
    loadIndex(),
    loadJottoWords(),
    loadBlindfoldGuesses(),
  ]);
  const { length, targets, targetCount } = index.jotto;
  if (!targetCount) return replaceContent(container, renderEmptyListNotice(length));

  const savedClues = parseClues(getQueryParameter("clues"), index).clues;
  const scores = new Map(savedClues.map(({ guess, score }) => [guess, score]));
  const result = h("div", { role: "status" });
  const buttons = guesses.map((guess) =>
    listScores(length).map((score) =>
      renderButton(score, () => {
        scores.set(guess, score);
        update();
        if (guess === guesses.at(-1)) result.scrollIntoView({ block: "nearest" });
      }),
    ),
  );
  const update = () => {
    const clues = guesses.flatMap((guess) => {
      const score = scores.get(guess);
      return score === undefined ? [] : [{ guess, score }];
    });
    for (const [turn, guess] of guesses.entries()) {
      for (const [score, button] of buttons[turn].entries())
        button.setAttribute("aria-pressed", String(scores.get(guess) === score));
    }
    const tokens = clues.map(({ guess, score }) => `${getInputSpelling(guess)}-${score}`);
    replaceUrl((url) => {
      if (tokens.length) url.searchParams.set("clues", tokens.join(" "));
      else url.searchParams.delete("clues");
    });
    const remainingCount = guesses.length - clues.length;
    replaceContent(
      result,
      remainingCount
        ? renderNote(
            tn("%(num)s guess left to score.", "%(num)s guesses left to score.", remainingCount),
          )
        : renderResult(words, clues, targets),
    );
  };
  const clearScores = () => {
    scores.clear();
    update();
    buttons[0][0].focus();
  };
  const renderGuess = (/** @type {string} */ guess, /** @type {number} */ turn) =>
    h(
      "div",
      {
        class: "wl-blindfold-guess",
        role: "group",
        "aria-label": t("Score of %(word)s", { word: guess }),
      },
      renderWordTiles(guess),
      renderRow(buttons[turn]),
    );
  update();
  return replaceContent(
    container,
    guesses.map(renderGuess),
    result,
    guesses.length > 0 && renderRow(renderButton(t("Clear all"), clearScores)),
  );
}

/**
 * Return the word that fits all `clues`, and the words that fit if a score is wrong.
 * @param {Word[]} words
 * @param {Clue[]} clues
 * @param {Secrets} vocabulary The targets, which take precedence over the other words.
 */
function renderResult(words, clues, vocabulary) {
  const isTarget = (/** @type {Word} */ word) => isInVocabulary(word, vocabulary);
  const orderedWords = words.toSorted(
    (a, b) => Number(isTarget(b)) - Number(isTarget(a)) || compareByPreference(a, b),
  );
  const nearMatches = findNearMatches(orderedWords, clues, MAX_ERRORS);
  const matches = nearMatches.filter(({ errors }) => !errors.length).map(({ word }) => word);
  const corrections = nearMatches
    .filter(({ word, errors }) => errors.length && isTarget(word) && !word.isOffensive)
    .slice(0, MAX_CORRECTIONS)
    .map(({ word, errors }) => renderCorrection(word.text, errors));
  const correctionList = corrections.length > 0 && h("ul", {}, corrections);
  if (!matches.length) {
    const message = correctionList
      ? t("No word fits those scores. One of these may be wrong:")
      : t("No word fits those scores. Several are wrong, or the secret is not in the list.");
    return [h("p", { class: "wl-message" }, message), correctionList];
  }
  return [
    renderMatches(matches.filter((word) => !word.isOffensive).map((word) => word.text)),
    correctionList &&
      h("details", { class: "wl-more" }, h("summary", {}, t("Not your word?")), correctionList),
  ];
}

/** @param {string[]} matches The inoffensive words that fit every score, likeliest first. */
function renderMatches([word, ...otherWords]) {
  if (!word) return renderParagraph(t("The word that fits those scores is hidden as offensive."));
  const isAnagram = (/** @type {string} */ other) =>
    scoreGuess(word, other) === scoreGuess(word, word);
  const anagrams = otherWords.filter(isAnagram);
  const unrelatedWords = otherWords.filter((other) => !isAnagram(other));
  return [
    renderParagraph(t("Your word is:")),
    h("p", { class: "wl-hero" }, renderLinkedTiles(word)),
    anagrams.length > 0 &&
      renderParagraph(
        translateRich("Or an anagram, which no score can tell from it: %(words)s.", {
          words: renderWordLinks(anagrams),
        }),
      ),
    unrelatedWords.length > 0 &&
      renderParagraph(
        translateRich("These words have the same scores: %(words)s.", {
          words: renderWordLinks(unrelatedWords),
        }),
      ),
  ];
}

/**
 * Return a list item that says which scores must change for `word` to fit.
 * @param {string} word
 * @param {Clue[]} errors
 */
function renderCorrection(word, errors) {
  const changes = errors.map(({ guess, score }) =>
    translateRich("%(guess)s scores %(expected)s, not %(score)s", {
      guess: h("b", {}, renderSpelling(guess)),
      expected: scoreGuess(guess, word),
      score,
    }),
  );
  return h(
    "li",
    {},
    translateRich("If your word is %(word)s: %(changes)s.", {
      word: renderWordLink(word),
      changes: joinContent(changes, "; "),
    }),
  );
}
