/**
 * The state of a game of Ghost, and its transitions. No DOM.
 *
 * The state is saved in localStorage as JSON: renaming a property needs a step in `migrateGame`.
 */
import { t } from "../lib/i18n.js";
import { splitLetters } from "../lib/text.js";
import { findFinalWord } from "./best-line.js";
import { chooseMove } from "./levels.js";
import { NO_OVERRIDES } from "./overrides.js";
import { isFragmentOf } from "./rules.js";

/** @import { GameTree } from "./game-tree.js" */
/** @import { Level } from "./levels.js" */
/** @import { WordOverrides } from "./overrides.js" */
/** @import { Variant } from "./rules.js" */
/** @import { Index } from "../lib/store.js" */
/** @import { Vocabulary } from "../lib/words.js" */

/** @typedef {{level: Level | "person", losses: number}} Seat */

/**
 * @typedef {object} RoundResult
 * @property {number} loser A seat index.
 * @property {"word" | "bluff" | "wrong challenge"} cause
 * @property {string} named The word given in answer to a challenge; empty if there was none.
 * @property {boolean} [wasRejected] Whether `named` was rejected before the players accepted it.
 */

/**
 * The state that persists across rounds.
 * @typedef {object} Match
 * @property {Seat[]} seats
 * @property {Variant} variant
 * @property {number} minLength
 * @property {Vocabulary} vocabulary
 * @property {WordOverrides} rulings The words that the players have banned or allowed.
 * @property {boolean} mustChallenge Whether a completed word loses only if it is challenged.
 */

/**
 * @typedef {object} Round
 * @property {number} opener The index of the seat that moved first in this round.
 * @property {number} turn The index of the seat that must act.
 * @property {string} fragment
 * @property {string[]} trail The move history: the fragment before each move of this round.
 * @property {number} [challenger] A seat index. While it is set, seat `turn` must name a word.
 * @property {RoundResult} [ending] Set once the round is over.
 */

/** @typedef {Match & Round} Game */

/** The properties of a `Game`, at any depth, that hold words or fragments. */
export const WORD_FIELDS = ["fragment", "trail", "previous", "named", "banned", "allowed"];

/** A player gets one of these letters for each lost round, and is eliminated by the last. */
export const PENALTY_LETTERS = "GHOST";

/** @param {Seat} seat */
export const isEliminated = (seat) => seat.losses >= PENALTY_LETTERS.length;

/** @param {Game} game */
export const getActiveSeats = (game) => game.seats.filter((seat) => !isEliminated(seat));

/**
 * Return how many players started the round, including a loser whom it eliminated.
 * @param {Game} game
 */
export const countRoundPlayers = ({ seats, ending }) =>
  seats.filter((seat, index) => !isEliminated(seat) || index === ending?.loser).length;

/**
 * Return the move history of a game saved without `trail`. In variants other than classic, only the
 * last entry can be recovered.
 * @param {Game} stored
 * @param {string} previousFragment The fragment before the last move.
 */
function reconstructMoveHistory({ variant = "classic", fragment }, previousFragment) {
  if (variant !== "classic") return fragment ? [previousFragment] : [];
  return splitLetters(fragment).map((_, index, letters) => letters.slice(0, index).join(""));
}

/**
 * Convert a state saved by any release or site build. The first release had only classic Ghost.
 * @param {Game & {previous?: string}} stored
 * @param {Pick<Index, "ghost" | "vocabularies">} index
 * @returns {Game}
 */
export const migrateGame = ({ previous = "", ...stored }, { ghost, vocabularies }) => ({
  ...stored,
  variant: stored.variant ?? "classic",
  minLength: stored.minLength ?? ghost.minLength,
  vocabulary: vocabularies.includes(stored.vocabulary) ? stored.vocabulary : "all",
  rulings: stored.rulings ?? NO_OVERRIDES,
  trail: stored.trail ?? reconstructMoveHistory(stored, previous),
});

/**
 * Return the index of the nearest active seat after or before `seatIndex`.
 * @param {Game} game
 * @param {number} seatIndex
 * @param {1 | -1} direction 1 for the next seat, -1 for the previous one.
 * @returns {number}
 */
export function findAdjacentSeat(game, seatIndex, direction) {
  const adjacent = (seatIndex + direction + game.seats.length) % game.seats.length;
  return isEliminated(game.seats[adjacent])
    ? findAdjacentSeat(game, adjacent, direction)
    : adjacent;
}

/**
 * Return the state at the start of a round of `match` in which seat `opener` moves first.
 * @param {Match} match
 * @returns {Game}
 */
export const createGame = (match, opener = 0) => ({
  ...match,
  opener,
  turn: opener,
  fragment: "",
  trail: [],
  challenger: undefined,
  ending: undefined,
});

/** @param {Game} game */
export const startNextRound = (game) => createGame(game, findAdjacentSeat(game, game.opener, 1));

/**
 * Return a copy of `seats` with `delta` added to the losses of seat `seatIndex`.
 * @param {Seat[]} seats
 * @param {number} seatIndex
 * @param {1 | -1} delta
 */
const adjustLosses = (seats, seatIndex, delta) =>
  seats.map((seat, index) =>
    index === seatIndex ? { ...seat, losses: seat.losses + delta } : seat,
  );

/**
 * @param {Game} game
 * @param {RoundResult} result
 * @returns {Game}
 */
const endRound = (game, result) => ({
  ...game,
  seats: adjustLosses(game.seats, result.loser, 1),
  ending: result,
});

/**
 * Return the state after the current player makes `fragment`, which may be a bluff.
 * @param {Game} game
 * @param {string} fragment
 * @param {GameTree} tree
 * @returns {Promise<Game>}
 */
export async function playMove(game, fragment, tree) {
  const next = { ...game, fragment, trail: [...game.trail, game.fragment] };
  if (!game.mustChallenge && (await tree.findValidWord(fragment))) {
    return endRound(next, { loser: game.turn, cause: "word", named: "" });
  }
  return { ...next, turn: findAdjacentSeat(game, game.turn, 1) };
}

/**
 * Return the state after the current player challenges the previous one.
 * @param {Game} game
 * @param {GameTree} tree
 * @returns {Promise<Game>}
 */
export async function playChallenge(game, tree) {
  const challenged = {
    ...game,
    challenger: game.turn,
    turn: findAdjacentSeat(game, game.turn, -1),
  };
  if (!(await tree.findValidWord(game.fragment))) return challenged;
  return endRound(challenged, { loser: challenged.turn, cause: "word", named: "" });
}

/**
 * Return the state after the challenged player names `word`.
 * @param {Game} game
 * @param {string} word Empty to admit a bluff.
 * @param {GameTree} tree
 */
export async function answerChallenge(game, word, tree) {
  if (isFragmentOf(game.fragment, word, game.variant) && (await tree.findValidWord(word))) {
    return endRound(game, {
      loser: Number(game.challenger),
      cause: "wrong challenge",
      named: word,
    });
  }
  return endRound(game, { loser: game.turn, cause: "bluff", named: word });
}

/**
 * Replay the round's moves against `tree`, and stop at the first that ends the round.
 * @param {Game} game A state with no `ending`.
 * @param {number} lastMover The index of the seat that made the last move.
 * @param {GameTree} tree
 */
async function replayRound(game, lastMover, tree) {
  const [initialFragment, ...moves] = [...game.trail, game.fragment];
  const turn = moves.slice(1).reduce((seat) => findAdjacentSeat(game, seat, -1), lastMover);
  /** @type {Game} */
  let state = { ...game, turn, fragment: initialFragment, trail: [], challenger: undefined };
  for (const fragment of moves) if (!state.ending) state = await playMove(state, fragment, tree);
  return state;
}

/**
 * Adopt `tree.overrides` and re-evaluate the whole round. Play continues from a word that is now
 * banned, it ends at an earlier fragment that is now a word, and a rejected word that is now
 * allowed wins its challenge.
 * @param {Game} game
 * @param {GameTree} tree
 * @returns {Promise<Game>}
 */
export async function applyOverrides({ ending, ...game }, tree) {
  const updated = { ...game, rulings: tree.overrides };
  if (!game.fragment) return updated;
  const seats = ending ? adjustLosses(game.seats, ending.loser, -1) : game.seats;
  const reopened = { ...updated, seats };
  const isChallenged = game.challenger !== undefined;
  const lastMover = ending || isChallenged ? game.turn : findAdjacentSeat(reopened, game.turn, -1);
  const replayed = await replayRound(reopened, lastMover, tree);
  if (replayed.ending || !isChallenged) return replayed;
  const challenged = await playChallenge(replayed, tree);
  if (challenged.ending || !ending || ending.cause === "word") return challenged;
  // A player whose word was valid when named, and is now banned, may name another. A player whose
  // word was rejected has had that chance, so undoing its acceptance restores the loss.
  const wasRejected = ending.cause === "bluff" || Boolean(ending.wasRejected);
  if (!wasRejected && !(await tree.findValidWord(ending.named))) return challenged;
  const answered = await answerChallenge(challenged, ending.named, tree);
  return answered.ending?.cause === "wrong challenge" && wasRejected
    ? { ...answered, ending: { ...answered.ending, wasRejected } }
    : answered;
}

/**
 * Return the state after a computer's turn. It challenges exactly when the challenge would win, and
 * never bluffs.
 * @param {Game} game
 * @param {Level} level
 * @param {GameTree} tree
 */
export async function playComputerTurn(game, level, tree) {
  const position = await tree.findPosition(game.fragment);
  if (game.challenger !== undefined) {
    // There is no position if the computer's word was banned after its move.
    return answerChallenge(game, position ? (await findFinalWord(position, tree)).text : "", tree);
  }
  if (!position && !game.fragment) throw new Error(t("every word is struck out"));
  if (!position || position.isWord) return playChallenge(game, tree);
  return playMove(game, await chooseMove(level, position, tree, getActiveSeats(game).length), tree);
}
