/**
 * The state of a game of Jotto, its transitions and its result. No DOM.
 *
 * The state is saved in localStorage as JSON: renaming a property needs a step in `migrateGame`.
 */
import { scoreGuess } from "./rules.js";

/** @import { Secrets } from "../lib/words.js" */
/** @import { Opponent } from "./levels.js" */
/** @import { Clue } from "./rules.js" */

/**
 * One player's final figures: the guess count, and in `takenBack` the undo count.
 * @typedef {{guesses: number, hasGivenUp: boolean, takenBack: number}} PlayerStats
 */

/**
 * @typedef {object} Game
 * @property {"you" | "computer" | "both"} mode Who guesses: the player, the computer or both.
 * @property {Secrets} vocabulary The vocabulary that secrets are drawn from.
 * @property {Partial<Opponent>} opponent
 * @property {string} secret The word that the player must find; empty if only the computer guesses.
 * @property {string[]} guesses The player's guesses.
 * @property {string[]} [typed] The game's words as they were entered, with their accents.
 * @property {boolean} [hasGivenUp]
 * @property {boolean} [hasSeenSecret] Set when an ending that displayed the secret is undone.
 * @property {number} takenBack The number of undone moves that gave information about the secret.
 * @property {Clue[]} clues The computer's guesses that the player has scored.
 * @property {string} [asked] The computer's guess that awaits a score; empty if no word is possible.
 * @property {string} [found] The player's word, once the computer has guessed it.
 * @property {string} [revealed] The player's word, if the player has entered it instead.
 * @property {Record<string, "in" | "out" | undefined>} notes The notepad's mark for each letter.
 * @property {boolean} [showsDeductions] Whether the notepad lists the letters that the clues imply.
 * @property {string} [token] The token of the friend's link that started this game.
 * @property {string} [invitedWith] The word of the player's invitation, if `token` is its reply.
 * @property {string} [reply] The token of the link that the player created in reply to `token`.
 * @property {PlayerStats} [friend] The friend's figures for the player's word.
 */

/** The properties of a `Game`, at any depth, that hold words. `typed` and `invitedWith` are text. */
export const WORD_FIELDS = ["secret", "guesses", "guess", "asked", "found", "revealed"];

/**
 * @param {Pick<Game, "mode" | "vocabulary" | "secret"> & Partial<Game>} properties
 * @returns {Game}
 */
export const createGame = (properties) => ({
  opponent: {},
  guesses: [],
  takenBack: 0,
  clues: [],
  notes: {},
  ...properties,
});

/**
 * Convert a state saved by any release. The first stored only the friend's guess count, as `toBeat`.
 * @param {Game & {toBeat?: number}} stored
 */
export const migrateGame = ({ toBeat, ...stored }) =>
  createGame(
    toBeat ? { ...stored, friend: { guesses: toBeat, hasGivenUp: false, takenBack: 0 } } : stored,
  );

/** @param {Game} game */
export const hasGuessedSecret = (game) => game.guesses.includes(game.secret);

/** @param {Game} game */
export const countComputerGuesses = (game) => game.clues.length + (game.found ? 1 : 0);

/**
 * @param {Game} game
 * @returns {Clue[]} The player's guesses with their scores.
 */
export const getPlayerClues = ({ guesses, secret }) =>
  guesses.map((guess) => ({ guess, score: scoreGuess(guess, secret) }));

/**
 * @param {Game} game
 * @returns {PlayerStats}
 */
export const getPlayerStats = ({ guesses, hasGivenUp = false, takenBack }) => ({
  guesses: guesses.length,
  hasGivenUp,
  takenBack,
});

/** @typedef {{turn: number, playerWord: string, correctScore: number | "found"}} ScoringError */

/**
 * @param {Game} game
 * @returns {ScoringError | undefined} The first turn that the player scored incorrectly; undefined
 *   if there is none, or the player's word is not yet known.
 */
export function findScoringError({ clues, found, revealed }) {
  const playerWord = found ?? revealed;
  if (!playerWord) return undefined;
  const getCorrectScore = (/** @type {string} */ guess) =>
    guess === playerWord ? "found" : scoreGuess(guess, playerWord);
  const turn = clues.findIndex((clue) => getCorrectScore(clue.guess) !== clue.score);
  return turn < 0
    ? undefined
    : { turn, playerWord, correctScore: getCorrectScore(clues[turn].guess) };
}

/**
 * Return what the player must do next. Head to head, the player guesses first, the computer always
 * gets an equal number of turns, and nobody wins until the scores are verified against the player's
 * word.
 * @param {Game} game
 * @returns {"guess" | "score" | "reveal" | "correct" | "over"}
 */
export function getPhase(game) {
  if (game.hasGivenUp) return "over";
  if (findScoringError(game)) return "correct";
  if (game.found) return "over";
  if (game.mode === "computer") return "score";
  if (game.mode === "both" && game.clues.length < game.guesses.length) return "score";
  if (!hasGuessedSecret(game)) return "guess";
  return game.mode === "both" && !game.revealed ? "reveal" : "over";
}

/**
 * Return the state after the computer's guess of `turn` gets `score`. Later guesses depended on the
 * old score, so they are discarded and the computer replays those turns.
 * @param {Game} game
 * @param {number} turn Zero-based.
 * @param {number | "found"} score "found" if the guess is the player's word.
 * @returns {Game}
 */
export function applyScore(game, turn, score) {
  const guess = game.clues[turn]?.guess ?? game.asked;
  const clues = game.clues.slice(0, turn);
  const truncated = { ...game, clues, asked: undefined, found: undefined, revealed: undefined };
  if (score === "found") return { ...truncated, found: guess };
  return { ...truncated, clues: [...clues, { guess, score }] };
}

/**
 * Return the state after undoing the move from `previous` to `current`. It preserves the notepad,
 * counts the undo if the move gave information about the secret, and records whether the secret was
 * displayed.
 * @param {Game} previous
 * @param {Game} current
 * @returns {Game | undefined} Undefined if the move is final. Head to head, the correct guess is.
 *   Against a friend, so is any move that showed the secret, and every move once the reply link
 *   exists or the result is known.
 */
export function getUndoState(previous, current) {
  const isOver = getPhase(current) === "over";
  const gaveInformation =
    current.guesses.length > previous.guesses.length || current.hasGivenUp !== previous.hasGivenUp;
  if (current.token && isOver && (gaveInformation || current.reply || current.friend))
    return undefined;
  const isCorrectGuess = hasGuessedSecret(current) && !hasGuessedSecret(previous);
  if (current.mode === "both" && isCorrectGuess) return undefined;
  const { notes, showsDeductions } = current;
  const isSecretDisplayed = Boolean(current.secret) && isOver && !hasGuessedSecret(current);
  return {
    ...previous,
    notes,
    showsDeductions,
    takenBack: current.takenBack + Number(gaveInformation),
    ...((current.hasSeenSecret || isSecretDisplayed) && { hasSeenSecret: true }),
  };
}

/**
 * Return the outcome for `player` against `opponent` in a game between friends. An undone guess
 * revealed its score, so it counts as a guess.
 * @param {PlayerStats} player
 * @param {PlayerStats} opponent
 */
export function getFriendOutcome(player, opponent) {
  const [playerCost, opponentCost] = [player, opponent].map((stats) =>
    stats.hasGivenUp ? Infinity : stats.guesses + stats.takenBack,
  );
  return playerCost < opponentCost ? "win" : playerCost > opponentCost ? "loss" : "draw";
}

/**
 * @param {Game} game A finished game.
 * @returns {"win" | "draw" | "loss" | undefined} The player's outcome; undefined with no opponent.
 */
export function getGameOutcome(game) {
  if (game.friend) return getFriendOutcome(getPlayerStats(game), game.friend);
  if (game.mode !== "both") return undefined;
  if (game.hasGivenUp || game.hasSeenSecret || !hasGuessedSecret(game)) return "loss";
  if (!game.found) return "win";
  return countComputerGuesses(game) < game.guesses.length ? "loss" : "draw";
}
