/** Word overrides: the words that the players ban or allow, whatever the word list says. */
import { compareCodePoints, countLetters, foldText, isInAlphabet } from "../lib/text.js";

/** @import { Index } from "../lib/store.js" */
/** @typedef {{banned: string[], allowed: string[]}} WordOverrides Both arrays are sorted. */

/** The same limit as the dataset's. */
export const MAX_WORD_LENGTH = 100;

/** @type {WordOverrides} */
export const NO_OVERRIDES = { banned: [], allowed: [] };

/**
 * Return a copy of `overrides` in which `action` replaces any earlier override of `word`.
 * @param {WordOverrides} overrides
 * @param {"ban" | "allow" | "clear"} action
 * @param {string} word
 * @returns {WordOverrides}
 */
export function updateOverrides({ banned, allowed }, action, word) {
  const updateList = (/** @type {string[]} */ words, /** @type {boolean} */ includesWord) =>
    [...words.filter((other) => other !== word), ...(includesWord ? [word] : [])].sort(
      compareCodePoints,
    );
  return {
    banned: updateList(banned, action === "ban"),
    allowed: updateList(allowed, action === "allow"),
  };
}

/**
 * Return the overrides in `query`, such as `ban=hmm,nth&allow=zzz`. Entries that are empty, too
 * long or outside the alphabet are ignored.
 * @param {URLSearchParams} query
 * @param {Pick<Index, "alphabet" | "folds">} index
 */
export function parseOverrides(query, { alphabet, folds }) {
  let overrides = NO_OVERRIDES;
  for (const action of /** @type {const} */ (["allow", "ban"])) {
    for (const rawText of query.getAll(action).flatMap((words) => words.split(","))) {
      const word = foldText(rawText, folds);
      const isValid = word && countLetters(word) <= MAX_WORD_LENGTH && isInAlphabet(word, alphabet);
      if (isValid) overrides = updateOverrides(overrides, action, word);
    }
  }
  return overrides;
}

/**
 * @param {WordOverrides} overrides
 * @returns {Record<string, string>} The `ban` and `allow` query parameters, where not empty.
 */
export const serialiseOverrides = ({ banned, allowed }) => ({
  ...(banned.length > 0 && { ban: banned.join() }),
  ...(allowed.length > 0 && { allow: allowed.join() }),
});
