/**
 * The computer's levels, as in games/jotto/. tests/cases/jotto.json tests easy and medium in both.
 *
 * - easy: guesses any word that matches its last four clues.
 * - medium: guesses any word that matches all its clues.
 * - hard: follows the published strategy or, for another vocabulary, plays the top-ranked guess.
 * - expert: samples its tree and its secret from the mixture, so the published data is of little
 *   help to the player. It is offered only for the mixture's vocabulary; a saved game with another
 *   vocabulary continues as at hard.
 */
import { loadIndex, loadJottoWords } from "../lib/store.js";
import { pickRandom } from "../lib/text.js";
import { filterOffensive, isInVocabulary } from "../lib/words.js";
import { loadAllSecretStats, loadMixtureTree } from "./data.js";
import { findStrategyGuess, rankGuessesInWorker } from "./hints.js";
import { filterByClues } from "./rules.js";
import { selectEligibleSecrets } from "./secrets.js";

/** @import { JottoIndex } from "../lib/store.js" */
/** @import { Secrets, Word } from "../lib/words.js" */
/** @import { StrategyTree } from "./data.js" */
/** @import { Clue } from "./rules.js" */

/** @typedef {"easy" | "medium" | "hard" | "expert"} Level */

/**
 * @typedef {object} Opponent
 * @property {Level} level
 * @property {number} tree At easy and medium, a random seed. At expert, the one-based number of a
 *   tree of the mixture. At hard, 0.
 * @property {string} secret Empty if no word of the vocabulary may be a secret.
 */

/** @type {Level[]} Easiest first. */
export const LEVELS = ["easy", "medium", "hard", "expert"];
const SEED_RANGE = 1_000_000;
/** The number of most recent clues that each of the easier levels uses. */
const CLUE_WINDOW_SIZES = { easy: 4, medium: Infinity };

/**
 * Return the levels that can play with secrets from `vocabulary`.
 * @param {JottoIndex} jotto
 * @param {string} vocabulary
 */
export const getAvailableLevels = ({ targets, weights }, vocabulary) =>
  LEVELS.filter((level) => level !== "expert" || (vocabulary === targets && weights.length > 0));

/**
 * Return a random index into `weights`, with probability proportional to its weight.
 * @param {number[]} weights
 */
function sampleIndex(weights) {
  let remaining = Math.random() * weights.reduce((sum, weight) => sum + weight, 0);
  const index = weights.findIndex((weight) => (remaining -= weight) < 0);
  return Math.max(0, index);
}

/**
 * Return an opponent of `level` with a random tree and a random secret from `vocabulary`.
 * @param {Level} level
 * @param {Secrets} vocabulary
 * @returns {Promise<Opponent>}
 */
export async function createOpponent(level, vocabulary) {
  const [index, words] = await Promise.all([loadIndex(), loadJottoWords()]);
  const { jotto } = index;
  const isExpert = level === "expert" && getAvailableLevels(jotto, vocabulary).includes(level);
  const secrets = selectEligibleSecrets(words, vocabulary, isExpert, index).map(
    (word) => word.text,
  );
  if (isExpert) {
    const stats = await loadAllSecretStats();
    const probabilities = secrets.map((word) => stats.get(word)?.[2] ?? 0);
    return {
      level,
      tree: 1 + sampleIndex(jotto.weights),
      secret: secrets[sampleIndex(probabilities)] ?? "",
    };
  }
  const isSeeded = level === "easy" || level === "medium";
  const tree = isSeeded ? Math.floor(Math.random() * SEED_RANGE) : 0;
  return { level, tree, secret: pickRandom(secrets) ?? "" };
}

/**
 * Return a word that has not been guessed and matches the clues in the window of `level`.
 * @param {"easy" | "medium"} level
 * @param {number} seed Selects among such words, so that the same clues always give the same guess.
 * @param {Word[]} targets In order of preference. At least one matches every clue.
 * @param {Clue[]} clues
 */
export function chooseConsistentGuess(level, seed, targets, clues) {
  const unguessed = targets.filter(({ text }) => clues.every((clue) => clue.guess !== text));
  const matches = filterOffensive(filterByClues(unguessed, clues.slice(-CLUE_WINDOW_SIZES[level])));
  return matches[seed % matches.length].text;
}

/**
 * Return the next guess of `tree`, or undefined if `clues` deviate from it.
 * @param {StrategyTree | undefined} tree
 * @param {Clue[]} clues
 */
function findTreeGuess(tree, clues) {
  for (const { guess, score } of clues) tree = tree?.[0] === guess ? tree[1]?.[score] : undefined;
  return tree?.[0];
}

/**
 * Return the computer's next guess, which is deterministic; undefined if no word matches `clues`.
 * @param {Partial<Opponent>} opponent Without a `level`, it plays as at hard.
 * @param {Clue[]} clues
 * @param {Secrets} vocabulary
 * @returns {Promise<string | undefined>}
 */
export async function chooseGuess({ level, tree = 0 }, clues, vocabulary) {
  const [{ jotto }, words] = await Promise.all([loadIndex(), loadJottoWords()]);
  const vocabularyWords = words.filter((word) => isInVocabulary(word, vocabulary));
  const targets = filterByClues(vocabularyWords, clues).length ? vocabularyWords : words;
  const candidates = filterByClues(targets, clues);
  if (!candidates.length) return undefined;
  if (level === "easy" || level === "medium")
    return chooseConsistentGuess(level, tree, targets, clues);

  // A game saved on an earlier build of the site may refer to a tree that no longer exists.
  const usesMixture = level === "expert" && tree > 0 && tree <= jotto.weights.length;
  const strategyGuess =
    vocabulary === jotto.targets &&
    (usesMixture
      ? findTreeGuess(await loadMixtureTree(tree), clues)
      : await findStrategyGuess(clues));
  return strategyGuess || (await rankGuessesInWorker(candidates, 1))[0].guess;
}
