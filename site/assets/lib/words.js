/** The `Word` type, its tiers and vocabularies, and its encoding in the data files. */
import { t } from "./i18n.js";
import { compareCodePoints } from "./text.js";

/** @typedef {"common" | "familiar" | "all"} Vocabulary */
/** @typedef {Vocabulary | "own"} Secrets The source of Jotto's secrets; "own" is a custom list. */

/**
 * @typedef {object} Word
 * @property {string} text
 * @property {number} tier An index into TIERS. In a list without tiers, it is the last.
 * @property {boolean} isOffensive
 * @property {number} preference A sort key: lower is better to display. Ties sort by code point.
 * @property {boolean} [isCustomTarget] Whether it is in the custom list of Jotto targets.
 * @property {boolean} [isFair] Set only on Jotto's words, as is `canBeSecret`.
 * @property {boolean} [canBeSecret] Whether the computer may pick it as its secret in a harder game.
 */

export const TIERS = ["common", "familiar", "rare"];

/** @param {number} tier */
export const getTierName = (tier) => [t("common"), t("familiar"), t("rare")][tier];

/** @param {Vocabulary} vocabulary */
export const getVocabularyName = (vocabulary) =>
  ({ common: t("common words"), familiar: t("familiar words"), all: t("all words") })[vocabulary];

/**
 * @param {Word} word
 * @param {Secrets} vocabulary
 */
export const isInVocabulary = (word, vocabulary) =>
  vocabulary === "own"
    ? Boolean(word.isCustomTarget)
    : vocabulary === "all" || word.tier <= TIERS.indexOf(vocabulary);

/**
 * Compare words in the order of the dataset's `words.preference` column.
 * @param {Pick<Word, "text" | "preference">} a
 * @param {Pick<Word, "text" | "preference">} b
 */
export const compareByPreference = (a, b) =>
  a.preference - b.preference || compareCodePoints(a.text, b.text);

/**
 * Return `words` without the offensive ones, unless all of them are offensive.
 * @template {Word} T
 * @param {T[]} words
 */
export function filterOffensive(words) {
  const inoffensiveWords = words.filter((word) => !word.isOffensive);
  return inoffensiveWords.length ? inoffensiveWords : words;
}

/** Greater than any frequency rank. */
const UNKNOWN_RANK = 1e8;

/**
 * Return a `Word` from its encoded fields. Banning or adding another word changes none of them,
 * which keeps the shards stable across builds.
 * @param {string} text
 * @param {number} tierCode The tier, plus `TIERS.length` if the word is offensive.
 * @param {number} [frequencyRank] Lower for a more frequent word; 0 if unknown.
 * @returns {Word}
 */
export const decodeWord = (text, tierCode, frequencyRank) => ({
  text,
  tier: tierCode % TIERS.length,
  isOffensive: tierCode >= TIERS.length,
  preference: tierCode * UNKNOWN_RANK + (frequencyRank || UNKNOWN_RANK),
});

/**
 * Decode the columnar form in which the data files store a list of words.
 * @param {object} packed
 * @param {string} packed.words Separated by spaces.
 * @param {string} packed.marks The tier code of each word, as one digit.
 * @param {number[]} [packed.places] The frequency rank of each word.
 * @param {string} [packed.hiding] For Jotto, one digit a word: 1 if it can be a secret, 2 if fair.
 * @param {string} [packed.own] For Jotto, one digit a word: 1 if it is a custom target.
 * @returns {Word[]}
 */
export const unpackWords = ({
  words,
  marks: tierCodes,
  places: frequencyRanks,
  hiding: secretCodes,
  own: customFlags,
}) =>
  (words ? words.split(" ") : []).map((text, index) => {
    const word = decodeWord(text, Number(tierCodes[index]), frequencyRanks?.[index]);
    if (!secretCodes) return word;
    return {
      ...word,
      canBeSecret: secretCodes[index] !== "0",
      isFair: secretCodes[index] === "2",
      isCustomTarget: customFlags?.[index] === "1",
    };
  });
