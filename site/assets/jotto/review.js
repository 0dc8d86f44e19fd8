/** The post-game review: the candidates left by each guess, compared with the best guess. */
import { h, renderDeferred } from "../lib/dom.js";
import { formatNumber, t } from "../lib/i18n.js";
import { renderNote, renderTable, renderWordLink } from "../lib/widgets.js";
import { isInVocabulary } from "../lib/words.js";
import { evaluateGuesses } from "./guess-ranking.js";
import { rankGuessesInWorker } from "./hints.js";
import { filterByClues, scoreGuess } from "./rules.js";
import { formatMean } from "./views.js";

/** @import { Secrets, Word } from "../lib/words.js" */

/**
 * @param {string} title
 * @param {{guesses: string[], secret: string, vocabulary: Secrets}} game
 * @param {Word[]} words
 */
export function renderReview(title, { guesses, secret, vocabulary }, words) {
  // A later build of the site may have removed the secret from the list.
  if (!words.some((word) => word.text === secret)) return undefined;
  const targets = words.filter((word) => isInVocabulary(word, vocabulary));
  let remaining = targets.some((word) => word.text === secret) ? targets : words;
  const filterByGuess = (/** @type {Word[]} */ candidates, /** @type {string} */ guess) =>
    guess === secret
      ? []
      : filterByClues(candidates, [{ guess, score: scoreGuess(guess, secret) }]);

  const rows = guesses.map((guess) => {
    const candidates = remaining;
    remaining = filterByGuess(candidates, guess);
    /** @param {string} word */
    const renderRemainingCount = (word) => {
      const [{ meanLeft }] = evaluateGuesses(
        [word],
        candidates.map(({ text }) => text),
      );
      const count =
        word === secret ? t("the win") : formatNumber(filterByGuess(candidates, word).length);
      return [count, h("small", { class: "wl-muted" }, ` (${formatMean(meanLeft)})`)];
    };
    const renderBestGuess = async () => {
      const [best] = await rankGuessesInWorker(candidates, 1);
      return [renderWordLink(best.guess), ": ", renderRemainingCount(best.guess)];
    };
    return [
      renderWordLink(guess),
      scoreGuess(guess, secret),
      renderRemainingCount(guess),
      renderDeferred("…", renderBestGuess),
    ];
  });
  const note = t(
    "In brackets is what a guess leaves on average. The best guess is best by that measure, so a lucky one can beat it.",
  );
  const headers = [t("Guess"), t("Score"), t("Words left"), t("The best guess would have left")];
  return (
    rows.length > 0 && [h("h2", {}, title), renderTable(title, headers, rows), renderNote(note)]
  );
}
