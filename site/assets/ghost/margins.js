/** Margins in two-player classic Ghost: the smallest sets of bans that change a position's outcome. */

/** @import { GameTree } from "./game-tree.js" */
/** @import { Label, Position, ValidWord } from "./minimax.js" */

/** @param {Label} label */
const getMarginCounts = (label) => label.margin ?? { wordCount: 0, bansToWin: 0, bansToLose: 0 };

/**
 * Return the minimum number of bans that flips the outcome of `label` or removes it from the game;
 * 0 if the rule set has no margins.
 * @param {Label} label
 */
export function getMargin(label) {
  const { bansToWin, bansToLose } = getMarginCounts(label);
  return Math.max(bansToWin, bansToLose);
}

/**
 * Return a minimum set of words to ban for `fragment`: the first with no offensive word, or else
 * the first.
 * @param {string} fragment
 * @param {GameTree} tree
 * @returns {Promise<ValidWord[]>}
 */
export async function findMarginBans(fragment, tree) {
  const position = await tree.requirePosition(fragment);
  let firstResult;
  for (const moves of listCheapestMoveSets(position)) {
    const childBans = await Promise.all(moves.map((move) => findMarginBans(move.fragment, tree)));
    const words = [...(position.isWord ? [position.finalWord] : []), ...childBans.flat()];
    if (!words.some((word) => word.isOffensive)) return words;
    firstResult ??= words;
  }
  return firstResult ?? [];
}

/**
 * Return each set of moves whose outcomes must all flip to flip `position` with the fewest bans.
 * @param {Position} position
 */
function listCheapestMoveSets(position) {
  const { bansToWin, bansToLose } = getMarginCounts(position);
  if (bansToLose) return [position.moves.filter((move) => getMarginCounts(move).bansToWin)];
  const cheapestMoves = position.moves.filter((move) => {
    const counts = getMarginCounts(move);
    return counts.bansToLose === bansToWin && bansToWin < counts.wordCount;
  });
  return cheapestMoves.length ? cheapestMoves.map((move) => [move]) : [position.moves];
}
