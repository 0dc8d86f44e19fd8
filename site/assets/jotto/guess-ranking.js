/**
 * Ranks guesses by the number of candidates that they would leave. tests/cases/jotto.json tests it
 * and the Python implementation alike.
 *
 * Each word is a bitset with a bit for each (letter, occurrence) pair, so a score is the population
 * count of two bitsets' intersection. Anagrams have equal scores, so each anagram class is scored
 * once.
 */
import { countLetters, sortLetters } from "../lib/text.js";
import { scoreGuess } from "./rules.js";

/** @import { Word } from "../lib/words.js" */

/**
 * @typedef {object} GuessEvaluation
 * @property {string} guess
 * @property {number} meanLeft The expected number of candidates after the guess.
 * @property {number} worstLeft The maximum number of candidates after the guess.
 * @property {boolean} isPossible Whether the guess is itself a candidate.
 */

/** @param {number} bits */
function popcount(bits) {
  bits -= (bits >>> 1) & 0x55555555;
  bits = (bits & 0x33333333) + ((bits >>> 2) & 0x33333333);
  return Math.imul((bits + (bits >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/**
 * Return a function from a guess's sorted letters to the number of `candidates` with each score.
 * @param {string[]} candidates
 */
function createScoreCounter(candidates) {
  /** @type {Map<string, number>} The size of each anagram class, by its sorted letters. */
  const classSizes = new Map();
  for (const key of candidates.map(sortLetters))
    classSizes.set(key, (classSizes.get(key) ?? 0) + 1);
  const weights = Int32Array.from(classSizes.values());

  /** @param {string} letters Sorted. "aab" has the features "a", "aa" and "b". */
  const listFeatures = (letters) => {
    let run = "";
    return [...letters].map((letter) => (run = run.endsWith(letter) ? run + letter : letter));
  };
  const features = new Set([...classSizes.keys()].flatMap(listFeatures));
  const bitIndexes = new Map([...features].map((feature, index) => [feature, index]));
  const blockCount = Math.ceil(bitIndexes.size / 32);
  /** @param {string} letters */
  const toBitset = (letters) => {
    const bitset = new Int32Array(blockCount);
    for (const bit of listFeatures(letters).flatMap((feature) => bitIndexes.get(feature) ?? [])) {
      bitset[bit >> 5] |= 1 << (bit & 31);
    }
    return bitset;
  };
  const classBitsets = new Int32Array(classSizes.size * blockCount);
  [...classSizes.keys()].forEach((letters, index) =>
    classBitsets.set(toBitset(letters), index * blockCount),
  );

  return (/** @type {string} */ letters) => {
    const guessBitset = toBitset(letters);
    const histogram = new Int32Array(countLetters(letters) + 1);
    for (let classIndex = 0, offset = 0; classIndex < weights.length; classIndex++) {
      let score = 0;
      for (let block = 0; block < blockCount; block++) {
        score += popcount(guessBitset[block] & classBitsets[offset++]);
      }
      histogram[score] += weights[classIndex];
    }
    return histogram;
  };
}

/**
 * Evaluate each of `guesses` against `candidates`. A correct guess leaves no candidates.
 * @param {string[]} guesses
 * @param {string[]} candidates At least one word.
 * @returns {GuessEvaluation[]}
 */
export function evaluateGuesses(guesses, candidates) {
  const countByScore = createScoreCounter(candidates);
  const candidateSet = new Set(candidates);
  /** @type {Map<string, Int32Array>} */
  const histogramCache = new Map();
  return guesses.map((guess) => {
    const letters = sortLetters(guess);
    const histogram = histogramCache.get(letters) ?? countByScore(letters);
    histogramCache.set(letters, histogram);
    const isPossible = candidateSet.has(guess);
    const partitionSizes = [...histogram];
    if (isPossible) partitionSizes[partitionSizes.length - 1]--;
    const meanLeft = partitionSizes.reduce((sum, size) => sum + size * size, 0) / candidates.length;
    return { guess, meanLeft, worstLeft: Math.max(...partitionSizes), isPossible };
  });
}

/**
 * Return the mean and maximum number of `targets` that match all the scores of a fixed sequence of
 * `guesses`. Openings are ranked by this mean.
 * @param {string[]} guesses
 * @param {string[]} targets At least one word.
 */
export function evaluateOpening(guesses, targets) {
  /** @type {Map<string, number>} */
  const sizesByScores = new Map();
  for (const target of targets) {
    const scores = guesses.map((guess) => scoreGuess(guess, target)).join();
    sizesByScores.set(scores, (sizesByScores.get(scores) ?? 0) + 1);
  }
  const partitionSizes = [...sizesByScores.values()];
  return {
    meanLeft: partitionSizes.reduce((sum, size) => sum + size * size, 0) / targets.length,
    worstLeft: partitionSizes.reduce((max, size) => Math.max(max, size)),
  };
}

/**
 * Return one of `words` for each anagram class: its first candidate, or else its first word.
 * @param {Word[]} words
 * @param {string[]} candidates
 */
function selectClassRepresentatives(words, candidates) {
  /** @type {Map<string, string>} */
  const representativesByLetters = new Map();
  for (const text of [...candidates, ...words.map((word) => word.text)]) {
    const letters = sortLetters(text);
    if (!representativesByLetters.has(letters)) representativesByLetters.set(letters, text);
  }
  const representatives = new Set(representativesByLetters.values());
  return words.map((word) => word.text).filter((text) => representatives.has(text));
}

/**
 * Return up to `count` guesses with the lowest `meanLeft`, at most one per anagram class.
 *
 * Ties go to a candidate, and then to the more preferred word. Guesses that give no information are
 * excluded. So are offensive ones, unless there is no other.
 * @param {Word[]} words In order of preference.
 * @param {string[]} candidates At least one word, in the same order.
 * @param {number} count
 */
export function rankGuesses(words, candidates, count) {
  const informative = evaluateGuesses(selectClassRepresentatives(words, candidates), candidates)
    .filter(({ worstLeft }) => worstLeft < candidates.length)
    .sort((a, b) => a.meanLeft - b.meanLeft || Number(b.isPossible) - Number(a.isPossible));
  const offensive = new Set(words.filter((word) => word.isOffensive).map((word) => word.text));
  const inoffensive = informative.filter(({ guess }) => !offensive.has(guess));
  return inoffensive.length ? inoffensive.slice(0, count) : informative.slice(0, 1);
}
