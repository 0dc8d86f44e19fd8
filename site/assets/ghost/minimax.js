/** Minimax for Ghost. tests/cases/ghost.json tests it and the SQL and Python solvers alike. */
import { compareCodePoints, countLetters } from "../lib/text.js";
import { compareByPreference } from "../lib/words.js";
import { createDescendantFilter, getOutcome, getSeatMask, listParentFragments } from "./rules.js";

/** @import { Word } from "../lib/words.js" */
/** @import { Outcome, Rules } from "./rules.js" */

/** @typedef {Omit<Word, "tier">} ValidWord A word that ends a round. An allowed word has no tier. */

/**
 * The number of words that start with a position, and the minimum numbers of bans that make it a
 * win or a loss. Removing the position from the game counts as either.
 * @typedef {{wordCount: number, bansToWin: number, bansToLose: number}} Margin
 */

/**
 * The minimax value of a fragment.
 * @typedef {object} Label
 * @property {string} fragment
 * @property {boolean} isWord
 * @property {number} loserMask A bit for each seat that may lose. Bit 0 is the first player.
 * @property {Outcome} outcome For the player about to move.
 * @property {number} plies The number of letters still to be added under best play.
 * @property {ValidWord} finalWord The most preferred word that best play completes after `plies`.
 * @property {Margin} [margin] Only in two-player classic Ghost.
 */

/**
 * A label with those of its moves. A word has `moves` too, but they are never played.
 * @typedef {Label & {moves: Label[], bestMoves: string[]}} Position
 */

/** A completed word wins for the next player. Model it as an extra move that only its ban removes. */
const COMPLETED_WORD_MARGIN = { wordCount: 1, bansToWin: 1, bansToLose: 0 };

/**
 * Return the position of `fragment`, computed from the labels of its moves.
 * @param {string} fragment
 * @param {Label[]} moves Sorted by fragment.
 * @param {ValidWord | undefined} word Set if `fragment` is a valid word.
 * @param {Rules} rules
 * @returns {Position}
 */
export function evaluatePosition(fragment, moves, word, { variant, players }) {
  const ply = countLetters(fragment);
  // Rest and spread syntax are slow in this inner loop.
  const { bestMoves, loserMask, plies, finalWord } = word
    ? { bestMoves: [], loserMask: getSeatMask(ply - 1, players), plies: 0, finalWord: word }
    : evaluateMoves(moves, ply, players);
  const hasMargin = variant === "classic" && players === 2;
  const margins = hasMargin ? moves.flatMap((move) => move.margin ?? []) : [];
  return {
    fragment,
    isWord: Boolean(word),
    loserMask,
    outcome: getOutcome(ply, loserMask, players),
    plies,
    finalWord,
    margin: hasMargin
      ? combineMargins(word ? [...margins, COMPLETED_WORD_MARGIN] : margins)
      : undefined,
    moves,
    bestMoves: bestMoves.map((move) => move.fragment),
  };
}

/**
 * Return the best moves and their combined value. The mover prefers the moves after which they
 * cannot lose, and minimises the plies. Otherwise they take those after which they are not the
 * certain loser, or else all moves, and maximise the plies.
 * @param {Label[]} moves
 * @param {number} ply The number of letters so far.
 * @param {number} playerCount
 */
function evaluateMoves(moves, ply, playerCount) {
  const moverMask = getSeatMask(ply, playerCount);
  const winningMoves = moves.filter((move) => !(move.loserMask & moverMask));
  const nonLosingMoves = moves.filter((move) => move.loserMask !== moverMask);
  const preferredMoves = [winningMoves, nonLosingMoves].find((group) => group.length) ?? moves;
  const remainingPlies = (winningMoves.length ? Math.min : Math.max)(
    ...preferredMoves.map((move) => move.plies),
  );
  const principalMoves = preferredMoves.filter((move) => move.plies === remainingPlies);
  return {
    bestMoves: winningMoves.length || playerCount > 2 ? preferredMoves : principalMoves,
    loserMask: preferredMoves.reduce((mask, move) => mask | move.loserMask, 0),
    plies: remainingPlies + 1,
    finalWord: principalMoves.map((move) => move.finalWord).sort(compareByPreference)[0],
  };
}

/**
 * Return a position's margin from those of its moves. To make it a loss, every move must become a
 * win for the opponent. To make it a win, one must become a loss that is still in the game.
 * @param {Margin[]} moves
 * @returns {Margin}
 */
function combineMargins(moves) {
  const wordCount = moves.reduce((sum, move) => sum + move.wordCount, 0);
  const survivingMoves = moves.filter((move) => move.bansToLose < move.wordCount);
  return {
    wordCount,
    bansToWin: Math.min(wordCount, ...survivingMoves.map((move) => move.bansToLose)),
    bansToLose: moves.reduce((sum, move) => sum + move.bansToWin, 0),
  };
}

/**
 * Solve every position from `root` on by backward induction, longest fragments first.
 * @param {ValidWord[]} words The valid words that moves can make from `root`.
 * @param {string} root
 * @param {Rules} rules
 * @returns {Map<string, Position>} The positions by fragment. `root` is absent if no word has it.
 */
export function solve(words, root, rules) {
  const { variant } = rules;
  const isDescendant = createDescendantFilter(root, variant);
  const wordsByText = new Map(words.map((word) => [word.text, word]));
  const fragments = new Set(wordsByText.keys());
  for (const fragment of fragments) {
    for (const parent of listParentFragments(fragment, variant === "classic" ? variant : "super")) {
      if (isDescendant(parent)) fragments.add(parent);
    }
  }

  /** @type {Map<string, Position>} */
  const positions = new Map();
  /** @type {Map<string, Set<Position>>} */
  const movesByParent = new Map();
  for (const fragment of [...fragments].sort((a, b) => b.length - a.length)) {
    const moves = [...(movesByParent.get(fragment) ?? [])];
    moves.sort((a, b) => compareCodePoints(a.fragment, b.fragment));
    const position = evaluatePosition(fragment, moves, wordsByText.get(fragment), rules);
    positions.set(fragment, position);
    for (const parent of listParentFragments(fragment, variant)) {
      movesByParent.set(parent, (movesByParent.get(parent) ?? new Set()).add(position));
    }
  }
  return positions;
}
