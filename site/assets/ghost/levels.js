/** Move selection for the computer's four levels. */
import { pickRandom } from "../lib/text.js";
import { findFinalWord } from "./best-line.js";
import { getFinisherOffset } from "./rules.js";

/** @import { GameTree } from "./game-tree.js" */
/** @import { Label, Position } from "./minimax.js" */
/** @typedef {keyof typeof MOVE_FILTERS} Level */

/** @satisfies {Record<string, (move: Label, position: Position, tree: GameTree, playerCount: number) => boolean | Promise<boolean>>} */
const MOVE_FILTERS = {
  random: () => true,
  lookahead: (move) => !move.isWord,
  "first-word": async (move, position, tree, playerCount) =>
    getFinisherOffset(position.fragment, await tree.findFirstWord(move.fragment), playerCount) !==
    0,
  perfect: (move, position) =>
    position.bestMoves.includes(move.fragment) &&
    (position.outcome !== "loss" || move.plies === position.plies - 1),
};

/**
 * Return the moves that pass the filter of `level`, or every legal move if none does.
 * @param {Level} level
 * @param {Position} position
 * @param {GameTree} tree
 * @param {number} playerCount The active players, which may differ from `tree.rules.players`.
 */
export async function findCandidateMoves(level, position, tree, playerCount) {
  const { moves } = position;
  const isAccepted = await Promise.all(
    moves.map((move) => MOVE_FILTERS[level](move, position, tree, playerCount)),
  );
  const accepted = moves.filter((_, index) => isAccepted[index]);
  return accepted.length ? accepted : moves;
}

/**
 * Return the fragment of a random candidate move. A move that leads to an offensive word is chosen
 * only if all of them do.
 * @param {Level} level
 * @param {Position} position
 * @param {GameTree} tree
 * @param {number} playerCount
 */
export async function chooseMove(level, position, tree, playerCount) {
  let remaining = await findCandidateMoves(level, position, tree, playerCount);
  for (;;) {
    const move = pickRandom(remaining);
    remaining = remaining.filter((other) => other !== move);
    if (!remaining.length || !(await findFinalWord(move, tree)).isOffensive) return move.fragment;
  }
}
