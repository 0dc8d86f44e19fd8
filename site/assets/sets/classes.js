/** Decodes the words of one shape into anagram classes, each with a bitmask of its letters. */
import { foldText, sortLetters, splitLetters } from "../lib/text.js";
import { unpackWords } from "../lib/words.js";

/** @import { Word } from "../lib/words.js" */

/**
 * A 64-bit set of letters as two 32-bit integers. Bit 0 of `low` is the least frequent letter.
 * @typedef {{low: number, high: number}} LetterMask
 */

/**
 * An anagram class. It is also a `LetterMask`.
 * @typedef {object} WordClass
 * @property {number} id From 1, most frequent first.
 * @property {number} rarity A dense rank: classes of equal frequency have the same value.
 * @property {(Word & {spelling: string})[]} words
 * @property {number} letterCount
 * @property {number} low
 * @property {number} high
 * @property {number} lowestBit The bit index of its least frequent letter.
 */

/**
 * @typedef {object} ShapeFile
 * @property {string} words The spellings, grouped by class.
 * @property {string} marks The tier code of each word.
 * @property {string} steps For each word, 1 if its rarity is greater than the previous word's.
 * @property {Record<string, Record<string, number>>} counts Sets by vocabulary and unused letter.
 * @property {Record<string, number[]>} uses By vocabulary, the number of sets with each class.
 */

/**
 * @param {ShapeFile} file
 * @param {Record<string, string>} folds
 * @returns {WordClass[]} Most frequent first.
 */
export function decodeClasses(file, folds) {
  /** @type {Map<string, WordClass>} */
  const classes = new Map();
  let rarity = 0;
  unpackWords(file).forEach((word, index) => {
    rarity += Number(file.steps[index]);
    const text = foldText(word.text, folds);
    const key = sortLetters(text);
    const emptyMask = { letterCount: 0, low: 0, high: 0, lowestBit: Infinity };
    if (!classes.has(key))
      classes.set(key, { id: classes.size + 1, rarity, words: [], ...emptyMask });
    classes.get(key)?.words.push({ ...word, text, spelling: word.text });
  });
  const bitIndexes = assignBitIndexes([...classes.keys()]);
  for (const [key, wordClass] of classes) {
    for (const bitIndex of splitLetters(key).map((letter) => bitIndexes.get(letter) ?? 0)) {
      wordClass[bitIndex < 32 ? "low" : "high"] |= 1 << bitIndex;
      wordClass.lowestBit = Math.min(wordClass.lowestBit, bitIndex);
      wordClass.letterCount++;
    }
  }
  return [...classes.values()];
}

/**
 * Return a bit index for each letter of `keys`, in order of ascending frequency.
 * @param {string[]} keys
 */
function assignBitIndexes(keys) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const key of keys)
    for (const letter of key) counts.set(letter, (counts.get(letter) ?? 0) + 1);
  return new Map([...counts].sort((a, b) => a[1] - b[1]).map(([letter], index) => [letter, index]));
}

/**
 * @param {LetterMask} a
 * @param {LetterMask} b
 */
export const areDisjoint = (a, b) => ((a.low & b.low) | (a.high & b.high)) === 0;
