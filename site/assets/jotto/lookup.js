/** The Jotto section of a word's lookup entry. */
import { formatNumber, t, translateRichPlural } from "../lib/i18n.js";
import { joinContent, renderParagraph, renderWordLink } from "../lib/widgets.js";
import { loadSecretStats } from "./data.js";
import { scoreGuess } from "./rules.js";

/** @import { AnagramClass, Index } from "../lib/store.js" */

/**
 * Return the guesses with which the strategy finds `text`, and its difficulty.
 * @param {string} text
 * @param {AnagramClass} anagramClass
 * @param {Index["jotto"]} jotto
 */
export async function renderJottoEntry(text, { games = [] }, jotto) {
  const guesses = games.find((game) => game.at(-1) === text);
  if (!guesses)
    return renderParagraph(t("A legal guess, but not a secret that the strategy expects."));
  const turns = guesses.map((guess) => [
    renderWordLink(guess),
    guess !== text && ` (${scoreGuess(guess, text)})`,
  ]);
  return [
    renderParagraph(
      translateRichPlural(
        "The strategy finds it in %(num)s guess: %(guesses)s.",
        "The strategy finds it in %(num)s guesses: %(guesses)s.",
        guesses.length,
        { guesses: joinContent(turns, " → ") },
      ),
    ),
    await renderDifficulty(text, jotto),
  ];
}

/**
 * Return the mixture's expected guess count for the secret `text`, and its rank; undefined if the
 * dataset has neither.
 * @param {string} text
 * @param {Index["jotto"]} jotto
 */
export async function renderDifficulty(text, { targetCount }) {
  const stats = await loadSecretStats(text);
  if (!stats) return undefined;
  const [expectedGuesses, harderCount] = stats;
  return renderParagraph(
    t("The expert needs %(mean)s guesses on average. Harder secrets: %(harder)s of %(all)s.", {
      mean: formatNumber(expectedGuesses, 2),
      harder: harderCount,
      all: targetCount,
    }),
  );
}
