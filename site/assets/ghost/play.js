/** Entry point of the page that plays Ghost, with any mix of human and computer players. */
import { loadIndex } from "../lib/store.js";
import { replaceUrl } from "../lib/url-state.js";
import { GameScreen } from "../play/game-screen.js";
import { renderGame, renderSummary } from "./board.js";
import { getGameTree } from "./game-tree.js";
import {
  applyOverrides,
  getActiveSeats,
  migrateGame,
  playComputerTurn,
  WORD_FIELDS,
} from "./game.js";
import { serialiseOverrides } from "./overrides.js";
import { renderSetupForm } from "./setup.js";
import { createResumeFilter, RULE_PARAMETERS } from "./url-params.js";

/** @import { Game } from "./game.js" */
/** @import { WordOverrides } from "./overrides.js" */

/** The delay before a computer's move, so that the player sees it as a separate turn. */
const COMPUTER_DELAY_MS = 350;

/** @param {HTMLElement} container */
export async function start(container) {
  const index = await loadIndex();
  const getQuery = () => new URLSearchParams(location.search);

  /** @param {Game} game */
  const getTree = (game, overrides = game.rulings) => {
    const { variant, minLength, vocabulary } = game;
    // Legal moves do not depend on the player count, and only the perfect level reads the labels,
    // so an unsolved player count can use the two-player tree.
    const playerCount = getActiveSeats(game).length;
    const isSolved = index.ghost.ruleSets.some((rules) => rules.players === playerCount);
    const players = isSolved ? playerCount : 2;
    return getGameTree({ variant, minLength, vocabulary, players }, overrides, index.alphabet);
  };
  /** @param {WordOverrides} overrides */
  const setOverrides = (overrides) =>
    screen.applyMove((game) => applyOverrides(game, getTree(game, overrides)));

  /** @type {GameScreen<Game>} */
  const screen = new GameScreen(container, index.folds, {
    name: "ghost",
    wordFields: WORD_FIELDS,
    migrate: (stored) => migrateGame(stored, index),
    isOver: (game) => getActiveSeats(game).length < 2,
    renderSummary,
    renderSetup: (previousGame) =>
      renderSetupForm(index, getQuery(), previousGame, {
        startGame: (game) => screen.startGame(game),
        setOverrides: writeOverridesToUrl,
      }),
    renderGame(game) {
      writeOverridesToUrl(game.rulings, Object.values(RULE_PARAMETERS));
      const applyMove = screen.applyMove.bind(screen);
      return renderGame(game, { tree: getTree(game), folds: index.folds, applyMove, setOverrides });
    },
    playComputerTurn(game) {
      const { level } = game.seats[game.turn];
      if (game.ending || level === "person") return undefined;
      const delay = new Promise((resolve) => setTimeout(resolve, COMPUTER_DELAY_MS));
      return delay.then(() => playComputerTurn(game, level, getTree(game)));
    },
  });

  screen.session.resume(createResumeFilter(getQuery(), index));
}

/**
 * Replace the `ban` and `allow` parameters of the page's URL with `overrides`.
 * @param {WordOverrides} overrides
 * @param {string[]} removedParameters Other parameters to delete.
 */
function writeOverridesToUrl(overrides, removedParameters = []) {
  replaceUrl(({ searchParams }) => {
    for (const name of [...removedParameters, "ban", "allow"]) searchParams.delete(name);
    for (const entry of Object.entries(serialiseOverrides(overrides))) searchParams.set(...entry);
  });
}
