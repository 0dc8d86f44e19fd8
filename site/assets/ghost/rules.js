/** The rules of Ghost that need no word list: move generation and turn order. */
import { compareCodePoints, countLetters, reverseText, splitLetters } from "../lib/text.js";

/** @import { Vocabulary } from "../lib/words.js" */

/** @typedef {"classic" | "super" | "superduper"} Variant */
/** @typedef {"win" | "loss" | "open"} Outcome */
/** @typedef {{variant: Variant, minLength: number, vocabulary: Vocabulary, players: number}} Rules */
/** @typedef {"end" | "start" | "reversed-end" | "reversed-start"} MoveType Where a letter is added. */

/** @type {Record<Variant, MoveType[]>} */
export const MOVE_TYPES = {
  classic: ["end"],
  super: ["end", "start"],
  superduper: ["end", "start", "reversed-end", "reversed-start"],
};

/**
 * Return the fragment that a move of `moveType` makes from `fragment` and `letter`.
 * @param {string} fragment
 * @param {string} letter
 * @param {MoveType} moveType
 */
export function addLetter(fragment, letter, moveType) {
  const base = moveType.startsWith("reversed") ? reverseText(fragment) : fragment;
  return moveType.endsWith("end") ? base + letter : letter + base;
}

/**
 * Return the sorted fragments that one move can make from `fragment`, including those in no word.
 * @param {string} fragment
 * @param {Variant} variant
 * @param {string} alphabet
 */
export function listChildFragments(fragment, variant, alphabet) {
  const children = splitLetters(alphabet).flatMap((letter) =>
    MOVE_TYPES[variant].map((moveType) => addLetter(fragment, letter, moveType)),
  );
  return [...new Set(children)].sort(compareCodePoints);
}

/**
 * Return the fragments from which one move makes `fragment`.
 * @param {string} fragment
 * @param {Variant} variant
 */
export function listParentFragments(fragment, variant) {
  const letters = splitLetters(fragment);
  if (!letters.length) return [];
  const [prefix, suffix] = [letters.slice(0, -1).join(""), letters.slice(1).join("")];
  if (variant === "classic") return [prefix];
  return variant === "super"
    ? [prefix, suffix]
    : [prefix, suffix, reverseText(prefix), reverseText(suffix)];
}

/**
 * Return whether `fragment` is a prefix of `word` (classic) or a substring of it (other variants).
 * @param {string} fragment
 * @param {string} word
 * @param {Variant} variant
 */
export const isFragmentOf = (fragment, word, variant) =>
  variant === "classic" ? word.startsWith(fragment) : word.includes(fragment);

/**
 * Return a predicate for the strings that zero or more moves can make from `fragment`.
 * @param {string} fragment
 * @param {Variant} variant
 * @returns {(text: string) => boolean}
 */
export function createDescendantFilter(fragment, variant) {
  const orientations = variant === "superduper" ? [fragment, reverseText(fragment)] : [fragment];
  return (text) => orientations.some((orientation) => isFragmentOf(orientation, text, variant));
}

/**
 * Return the one-bit mask of the seat that moves after `ply` letters. Bit 0 is the first player.
 * @param {number} ply
 * @param {number} playerCount
 */
export const getSeatMask = (ply, playerCount) => 1 << (ply % playerCount);

/**
 * Return the outcome for the player who moves after `ply` letters.
 * @param {number} ply
 * @param {number} loserMask A bit for each seat that may lose.
 * @param {number} playerCount
 * @returns {Outcome}
 */
export function getOutcome(ply, loserMask, playerCount) {
  const seatMask = getSeatMask(ply, playerCount);
  return loserMask === seatMask ? "loss" : loserMask & seatMask ? "open" : "win";
}

/**
 * Return who completes `word`, as an offset in seats from the player to move at `fragment`.
 * @param {string} fragment
 * @param {string} word
 * @param {number} playerCount
 */
export const getFinisherOffset = (fragment, word, playerCount) =>
  (countLetters(word) - countLetters(fragment) - 1) % playerCount;
