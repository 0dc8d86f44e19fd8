/** The words that may be the computer's secret, by the same rule as the CLI's. No DOM. */
import { t } from "../lib/i18n.js";
import { getVocabularyName, isInVocabulary } from "../lib/words.js";

/** @import { Index } from "../lib/store.js" */
/** @import { Secrets, Word } from "../lib/words.js" */

/**
 * Return the fair words of `vocabulary`. Include the other permitted secrets if there is no fair
 * word, or the player chose a harder game: the expert level, or a vocabulary that is neither the
 * strategy's nor the smallest.
 * @param {Word[]} words
 * @param {Secrets} vocabulary
 * @param {boolean} isExpert
 * @param {Pick<Index, "vocabularies" | "jotto">} index
 */
export function selectEligibleSecrets(words, vocabulary, isExpert, { vocabularies, jotto }) {
  const permitted = words.filter((word) => isInVocabulary(word, vocabulary) && word.canBeSecret);
  const smallestVocabulary = vocabularies.find((name) =>
    words.some((word) => isInVocabulary(word, name)),
  );
  const isLarger = vocabulary !== jotto.targets && vocabulary !== smallestVocabulary;
  const fairWords = permitted.filter((word) => word.isFair);
  return isExpert || isLarger || !fairWords.length ? permitted : fairWords;
}

/**
 * Return the display name of `vocabulary`. The value "own" denotes the custom target list.
 * @param {Secrets} vocabulary
 * @param {Index["jotto"]} jotto
 */
export function getSecretVocabularyName(vocabulary, { fairVocabulary }) {
  if (vocabulary !== "own") return getVocabularyName(vocabulary);
  return fairVocabulary ? t("fair words") : t("this game's answers");
}

/**
 * @param {Index} index
 * @returns {[vocabulary: Secrets, label: string][]} The menu options, smallest vocabulary first.
 */
export function listSecretVocabularyOptions({ vocabularies, jotto }) {
  /** @type {Secrets[]} */
  const names = jotto.targets === "own" ? ["own", ...vocabularies] : vocabularies;
  return names.map((name) => [name, getSecretVocabularyName(name, jotto)]);
}
