/** Loads the best openings and the mixture from the data files that site/games/jotto.py writes. */
import { loadData, loadIndexedFile, withIndex } from "../lib/store.js";
import { compareCodePoints } from "../lib/text.js";

/** @typedef {[guess: string, childrenByScore?: Record<number, StrategyTree>]} StrategyTree */

/**
 * A target's figures under the mixture. `harderCount` counts the targets with more expected guesses,
 * and `probability` is the target's weight as the expert's secret.
 * @typedef {[expectedGuesses: number, harderCount: number, probability: number]} SecretStats
 */

/** @param {string} name */
const loadJottoFile = (name) => loadData(`jotto/${name}`);

/**
 * Return the best opening of each vocabulary and length: with repeated letters, then without them.
 * @returns {Promise<[vocabulary: "common" | "all", words: string[], allowsRepeats: boolean][]>}
 */
export const loadBestOpenings = () => loadJottoFile("openings");

/** @returns {Promise<string[]>} The inoffensive guesses of the blindfold series. */
export const loadBlindfoldGuesses = () => loadJottoFile("blindfold");

/**
 * @param {number} treeNumber One-based.
 * @returns {Promise<StrategyTree>}
 */
export const loadMixtureTree = (treeNumber) => loadJottoFile(`trees/${treeNumber}`);

/** @returns {Promise<Map<string, SecretStats>>} By target; empty if the dataset has no mixture. */
export const loadAllSecretStats = () =>
  withIndex(async (index) => {
    const shards = await Promise.all(
      index.jotto.secrets.map((_, shardIndex) =>
        loadIndexedFile(index, `jotto/secrets/${shardIndex}`),
      ),
    );
    return new Map(shards.flatMap(Object.entries));
  });

/**
 * @param {string} word
 * @returns {Promise<SecretStats | undefined>} Undefined if `word` is not a target of the mixture.
 */
export const loadSecretStats = (word) =>
  withIndex(async (index) => {
    const shardIndex = index.jotto.secrets.findLastIndex(
      (key) => compareCodePoints(key, word) <= 0,
    );
    const shard = shardIndex < 0 ? {} : await loadIndexedFile(index, `jotto/secrets/${shardIndex}`);
    return Object.hasOwn(shard, word) ? shard[word] : undefined;
  });
