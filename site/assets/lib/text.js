/** String functions for encoded words, in which a letter is one code point: see letter-codec.js. */
import { encodeText } from "./letter-codec.js";

/** @param {string} text */
export const splitLetters = (text) => [...text];

/** @param {string} text */
export const countLetters = (text) =>
  /[\ud800-\udbff]/.test(text) ? splitLetters(text).length : text.length;

/** @param {string} text */
export const reverseText = (text) => splitLetters(text).reverse().join("");

/**
 * Return every non-empty substring of `text`, shortest first.
 * @param {string} text
 */
export function listSubstrings(text) {
  const letters = splitLetters(text);
  return letters.flatMap((_, span) =>
    letters.slice(span).map((_, start) => letters.slice(start, start + span + 1).join("")),
  );
}

/**
 * Compare by code point. The `<` operator compares UTF-16 units, which differs above U+FFFF.
 * @param {string} a
 * @param {string} b
 */
export function compareCodePoints(a, b) {
  let index = 0;
  while (index < a.length && a[index] === b[index]) index++;
  return (a.codePointAt(index) ?? -1) - (b.codePointAt(index) ?? -1);
}

/** @param {string} word */
export const sortLetters = (word) => splitLetters(word).sort(compareCodePoints).join("");

/**
 * Apply the list's case and accent folding to `text`, and encode its letters. Other characters are
 * unchanged.
 * @param {string} text Ordinary text. `folds` makes the codes of an encoded string invalid.
 * @param {Record<string, string>} folds
 */
export const foldText = (text, folds) =>
  encodeText([...text.trim().normalize("NFC")].map((symbol) => folds[symbol] ?? symbol).join(""));

/**
 * @param {string} text
 * @param {string} alphabet
 */
export const isInAlphabet = (text, alphabet) =>
  splitLetters(text).every((letter) => alphabet.includes(letter));

/**
 * @template T
 * @param {T[]} items
 */
export const pickRandom = (items) => items[Math.floor(Math.random() * items.length)];
