/** Next-guess hints, from the ranking worker or from the stored strategy. */
import { loadJottoTree, loadJottoWords } from "../lib/store.js";
import { handleScriptError } from "../lib/version.js";

/** @import { Word } from "../lib/words.js" */
/** @import { GuessEvaluation } from "./guess-ranking.js" */
/** @import { Clue } from "./rules.js" */

/** @type {Worker | undefined} */
let worker;

/**
 * Run `rankGuesses` over the whole word list in a worker, and return the best `count` guesses.
 * @param {Word[]} candidates At least one word.
 * @param {number} count
 * @returns {Promise<GuessEvaluation[]>}
 */
export async function rankGuessesInWorker(candidates, count) {
  const words = await loadJottoWords();
  const activeWorker = (worker ??= new Worker(new URL("worker.js", import.meta.url), {
    type: "module",
  }));
  return new Promise((resolve, reject) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => resolve(data);
    activeWorker.addEventListener("error", (event) => {
      worker = undefined;
      handleScriptError(event).catch(reject);
    });
    activeWorker.postMessage({ words, candidates: candidates.map((word) => word.text), count }, [
      port2,
    ]);
  });
}

/** Terminate the worker. The promises of pending `rankGuessesInWorker` calls never settle. */
export function cancelRanking() {
  worker?.terminate();
  worker = undefined;
}

/**
 * Return the stored strategy's next guess, or undefined if `clues` deviate from the strategy.
 * @param {Clue[]} clues
 */
export async function findStrategyGuess(clues) {
  const tree = await loadJottoTree();
  const scores = clues.map((clue) => clue.score);
  const getGuess = (/** @type {number} */ turn) => tree.get(scores.slice(0, turn).join())?.guess;
  return clues.every((clue, turn) => clue.guess === getGuess(turn))
    ? getGuess(clues.length)
    : undefined;
}
