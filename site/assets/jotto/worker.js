/** Ranks guesses off the main thread, which a long word list would block for seconds. */
import { rankGuesses } from "./guess-ranking.js";

addEventListener("message", ({ data: { words, candidates, count }, ports }) => {
  ports[0].postMessage(rankGuesses(words, candidates, count));
});
