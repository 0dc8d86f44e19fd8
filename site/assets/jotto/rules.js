/** Jotto's scoring and deductions. tests/cases/jotto.json tests it and the Python code alike. */
import { describeInvalidLetters } from "../lib/alphabet.js";
import { tn } from "../lib/i18n.js";
import { parseWordInput } from "../lib/spelling.js";
import { compareCodePoints, countLetters, splitLetters } from "../lib/text.js";
import { isInVocabulary } from "../lib/words.js";

/** @import { Secrets, Word } from "../lib/words.js" */
/** @typedef {{guess: string, score: number}} Clue An incorrect guess and its score. */

/**
 * Return the multiset intersection of `letters` and the letters of `word`.
 * @param {string[]} letters
 * @param {string} word
 */
function intersectLetters(letters, word) {
  const unmatched = splitLetters(word);
  return letters.filter((letter) => {
    const index = unmatched.indexOf(letter);
    if (index >= 0) unmatched[index] = "";
    return index >= 0;
  });
}

/**
 * Return the number of letters that `guess` and `target` share, matched one to one.
 * @param {string} guess
 * @param {string} target
 */
export const scoreGuess = (guess, target) => intersectLetters(splitLetters(guess), target).length;

/**
 * Return the `words` that match every clue. A guessed word never does.
 * @param {Word[]} words
 * @param {Clue[]} clues
 */
export const filterByClues = (words, clues) =>
  words.filter(({ text }) =>
    clues.every((clue) => clue.guess !== text && scoreGuess(clue.guess, text) === clue.score),
  );

/**
 * Return as `candidates` the words of `vocabulary` that match `clues`, and as `otherMatches` the
 * matches outside it. If `vocabulary` has no match, all matches are candidates and `isFallback` is
 * true.
 * @param {Word[]} words
 * @param {Clue[]} clues
 * @param {Secrets} vocabulary
 */
export function findCandidates(words, clues, vocabulary) {
  const matches = filterByClues(words, clues);
  const inVocabulary = matches.filter((word) => isInVocabulary(word, vocabulary));
  return {
    candidates: inVocabulary.length ? inVocabulary : matches,
    isFallback: !inVocabulary.length && matches.length > 0,
    otherMatches: inVocabulary.length
      ? matches.filter((word) => !isInVocabulary(word, vocabulary))
      : [],
  };
}

/**
 * Return the letters that all `candidates` have, with multiplicity, and those that none has.
 * @param {Word[]} candidates
 * @param {string} alphabet
 */
export function deduceLetters(candidates, alphabet) {
  if (!candidates.length) return { lettersIn: "", lettersOut: "" };
  const texts = candidates.map((word) => word.text);
  const usedLetters = new Set(texts.join(""));
  const unusedLetters = splitLetters(alphabet).filter((letter) => !usedLetters.has(letter));
  return {
    lettersIn: texts
      .reduce(intersectLetters, splitLetters(texts[0]))
      .sort(compareCodePoints)
      .join(""),
    lettersOut: unusedLetters.sort(compareCodePoints).join(""),
  };
}

/**
 * For `clues` that no word matches, return each clue whose score alone could be wrong, with the
 * scores under which a word would match.
 * @param {Word[]} words
 * @param {Clue[]} clues
 */
export const findSuspectClues = (words, clues) =>
  clues.flatMap((clue, index) => {
    const matches = filterByClues(words, clues.toSpliced(index, 1)).filter(
      ({ text }) => text !== clue.guess,
    );
    const scores = new Set(matches.map(({ text }) => scoreGuess(clue.guess, text)));
    return scores.size ? [{ ...clue, alternativeScores: [...scores].sort((a, b) => a - b) }] : [];
  });

/**
 * Return the `words` that contradict at most `maxErrors` of `clues`, fewest first, each with the
 * clues that it contradicts. Unlike in `filterByClues`, a guessed word may be the secret.
 * @param {Word[]} words
 * @param {Clue[]} clues
 * @param {number} maxErrors
 */
export const findNearMatches = (words, clues, maxErrors) =>
  words
    .map((word) => ({
      word,
      errors: clues.filter(({ guess, score }) => scoreGuess(guess, word.text) !== score),
    }))
    .filter(({ errors }) => errors.length <= maxErrors)
    .sort((a, b) => a.errors.length - b.errors.length);

/**
 * Return the guess that has a full score and matches every other clue, if any: it may be the secret.
 * @param {Clue[]} clues
 */
export const findFullScoreMatch = (clues) =>
  clues.find(({ guess }) => clues.every((clue) => scoreGuess(clue.guess, guess) === clue.score))
    ?.guess;

/**
 * Return an error message unless `text` consists of `wordLength` letters of `alphabet`.
 * @param {string} text
 * @param {number} wordLength
 * @param {string} alphabet
 */
export function validateGuess(text, wordLength, alphabet) {
  const lengthError = tn(
    "A word must have %(num)s letter.",
    "A word must have %(num)s letters.",
    wordLength,
  );
  return (
    describeInvalidLetters(text, alphabet) ??
    (countLetters(text) === wordLength ? undefined : lengthError)
  );
}

/**
 * Parse a query parameter such as "crane-2 ghost=1". Return its clues and its invalid tokens.
 * @param {string} text
 * @param {import("../lib/store.js").Index} index
 */
export function parseClues(text, { alphabet, folds, jotto }) {
  const items = (text.match(/[^\s,+]+/g) ?? []).map((token) => {
    const [, word = "", score] = /^(.+)[-=:](\d+)$/.exec(token) ?? [];
    const clue = { guess: parseWordInput(word, folds), score: Number(score) };
    const isValid =
      clue.score <= jotto.length && !validateGuess(clue.guess, jotto.length, alphabet);
    return isValid ? clue : token;
  });
  return {
    clues: items.filter((item) => typeof item !== "string"),
    invalidTokens: items.filter((item) => typeof item === "string"),
  };
}
