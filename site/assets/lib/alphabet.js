/** Messages that explain how typed and displayed characters map to the list's alphabet. */
import { formatList, t } from "./i18n.js";
import {
  decodeLetters,
  encodeText,
  formatLetters,
  listMultiCharacterLetters,
} from "./letter-codec.js";
import { countLetters, isInAlphabet, splitLetters } from "./text.js";

/** @import { Index } from "./store.js" */

/**
 * Return the CLI's error message for letters outside `alphabet`, or undefined if there are none.
 * @param {string} text Already folded.
 * @param {string} alphabet
 */
export function describeInvalidLetters(text, alphabet) {
  const invalidLetters = [...new Set(splitLetters(text))].filter(
    (letter) => !alphabet.includes(letter),
  );
  if (!invalidLetters.length) return undefined;
  const quotedLetters = invalidLetters.map((letter) => t("“%(text)s”", { text: letter }));
  return t("This list's alphabet has no %(strangers)s. Use only these letters: %(alphabet)s", {
    strangers: formatList(quotedLetters, "or"),
    alphabet: formatLetters(alphabet),
  });
}

/**
 * Return a sentence that says that `text` counts as the encoded `letters`.
 * @param {string} text
 * @param {string} letters Two or more.
 */
export const describeLetterCount = (text, letters) =>
  t("%(symbol)s counts as %(count)s letters: %(letters)s.", {
    symbol: text,
    count: countLetters(letters),
    letters: formatLetters(letters),
  });

/**
 * Return one sentence for each of `symbols` that folds to several letters, such as œ.
 * @param {string[]} symbols
 * @param {Pick<Index, "alphabet" | "folds">} index
 */
export const describeLigatures = (symbols, { alphabet, folds }) =>
  [...new Set(symbols)].flatMap((symbol) => {
    const letters = encodeText(folds[symbol] ?? "");
    const isLigature = countLetters(letters) > 1 && isInAlphabet(letters, alphabet);
    return isLigature ? describeLetterCount(symbol, letters) : [];
  });

/**
 * Return a note on the multi-character letters, accents and ligatures, or "" if there are none.
 * @param {Index} index
 */
export function describeLetterRules({ accents, alphabet, folds }) {
  const symbol = accents.find((accent) => countLetters(folds[accent]) === 1);
  const accentedLetters = decodeLetters(alphabet).filter(
    (letter) => letter !== letter.normalize("NFD"),
  );
  const values = symbol && { symbol, letter: folds[symbol], kept: formatList(accentedLetters) };
  const accentNote =
    values &&
    (accentedLetters.length
      ? t("Accents are ignored, except in %(kept)s: %(symbol)s counts as %(letter)s.", values)
      : t("Accents are ignored: %(symbol)s counts as %(letter)s.", values));
  const longLetters = listMultiCharacterLetters().join(", ");
  const letterNote =
    longLetters && t("Counted as one letter: %(letters)s.", { letters: longLetters });
  return [letterNote, accentNote, ...describeLigatures(accents, { alphabet, folds })]
    .filter(Boolean)
    .join(" ");
}
