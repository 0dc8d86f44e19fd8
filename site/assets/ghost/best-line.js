/** The principal variation from a position to the word that ends the round, as the CLI chooses it. */
import { countLetters } from "../lib/text.js";
import { compareByPreference } from "../lib/words.js";

/** @import { GameTree } from "./game-tree.js" */
/** @import { Label, Position } from "./minimax.js" */

/** @param {Position} position */
const getBestMoves = ({ moves, bestMoves }) =>
  moves.filter((move) => bestMoves.includes(move.fragment));

/**
 * Return the best moves that end the round in exactly `position.plies` plies.
 * @param {Position} position
 */
const getPrincipalMoves = (position) =>
  getBestMoves(position).filter((move) => move.plies === position.plies - 1);

/**
 * Return the word that ends the best line from `start`. It is offensive only if unavoidable.
 * @param {Label} start
 * @param {GameTree} tree
 */
export const findFinalWord = async (start, tree) =>
  ((await findInoffensiveLine(start, tree))?.at(-1) ?? start).finalWord;

/**
 * Return the fragments of the best line from `start`, excluding `start`.
 * @param {Label} start
 * @param {GameTree} tree
 */
export async function findBestLine(start, tree) {
  const line = (await findInoffensiveLine(start, tree)) ?? [];
  for (let last = line.at(-1) ?? start; !last.isWord; line.push(last)) {
    [last] = getPrincipalMoves(await tree.requirePosition(last.fragment)).sort(compareByFinalWord);
  }
  return line.map((label) => label.fragment);
}

/**
 * @param {Label} a
 * @param {Label} b
 */
const compareByFinalWord = (a, b) => compareByPreference(a.finalWord, b.finalWord);

/**
 * If `start.finalWord` is offensive, search breadth-first for the shortest line to an inoffensive
 * word that the same player completes. Every move preserves its player's outcome, but winners need
 * not minimise the plies, nor losers maximise them.
 * @param {Label} start
 * @param {GameTree} tree
 * @returns {Promise<Label[] | undefined>} Undefined if no such line is needed, or none exists.
 */
async function findInoffensiveLine(start, tree) {
  if (start.isWord || !start.finalWord.isOffensive) return undefined;
  /** @type {Map<string, Label[]>} The line that leads to each fragment at the current depth. */
  let frontier = new Map([[start.fragment, []]]);
  while (frontier.size) {
    /** @type {Map<string, Label[]>} */
    const nextFrontier = new Map();
    const completedWords = [];
    const positions = await Promise.all(
      [...frontier.keys()].map((fragment) => tree.requirePosition(fragment)),
    );
    for (const position of positions) {
      for (const move of position.outcome === "loss" ? position.moves : getBestMoves(position)) {
        if (nextFrontier.has(move.fragment)) continue;
        nextFrontier.set(move.fragment, [...(frontier.get(position.fragment) ?? []), move]);
        if (move.isWord) completedWords.push(move);
      }
    }
    const [word] = completedWords.sort(compareByFinalWord);
    const extraPlies = word && countLetters(word.fragment) - countLetters(start.finalWord.text);
    if (word && !word.finalWord.isOffensive && extraPlies % tree.rules.players === 0) {
      return nextFrontier.get(word.fragment);
    }
    for (const { fragment } of completedWords) nextFrontier.delete(fragment);
    frontier = nextFrontier;
  }
  return undefined;
}
