/** Entry point of the page that plays Jotto, against the computer or from a friend's link. */
import { replaceContent } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { getInputSpelling, parseWordInput } from "../lib/spelling.js";
import { loadIndex, loadJottoWords } from "../lib/store.js";
import { getQueryParameter, replaceUrl } from "../lib/url-state.js";
import { GameScreen } from "../play/game-screen.js";
import { renderGame } from "./board.js";
import { renderSummary } from "./display.js";
import { openFriendLink } from "./friend-games.js";
import { getPhase, getUndoState, migrateGame, WORD_FIELDS } from "./game.js";
import { cancelRanking } from "./hints.js";
import { chooseGuess, LEVELS } from "./levels.js";
import { renderSetupForm } from "./setup.js";
import { parseGuess, renderEmptyListNotice } from "./views.js";

/** @import { Index } from "../lib/store.js" */
/** @import { Word } from "../lib/words.js" */
/** @import { Game } from "./game.js" */

/**
 * The page's data and callbacks.
 * @typedef {object} PlayContext
 * @property {Index} index
 * @property {Word[]} words
 * @property {GameScreen<Game>["applyMove"]} applyMove
 * @property {GameScreen<Game>["updateNotes"]} updateNotes
 * @property {(rawText: string) => {text: string, error?: string}} parseWord Normalises `rawText`,
 *   and sets `error` unless it is in the word list.
 */

/** @param {HTMLElement} container */
export async function start(container) {
  const [index, words] = await Promise.all([loadIndex(), loadJottoWords()]);
  if (!words.length) return replaceContent(container, renderEmptyListNotice(index.jotto.length));

  /** @type {PlayContext} */
  const context = {
    index,
    words,
    applyMove: (transition) => screen.applyMove(transition),
    updateNotes: (changes) => screen.updateNotes(changes),
    parseWord(rawText) {
      const { text, error } = parseGuess(rawText, index);
      const isInList = words.some((word) => word.text === text);
      const notInListError = t("“%(word)s” is not in the word list.", {
        word: getInputSpelling(text),
      });
      return { text, error: isInList ? undefined : (error ?? notInListError) };
    },
  };

  /** @type {GameScreen<Game>} */
  const screen = new GameScreen(container, index.folds, {
    name: "jotto",
    wordFields: WORD_FIELDS,
    migrate: migrateGame,
    getUndoState,
    isOver: (game) => getPhase(game) === "over",
    renderSummary: (game) => renderSummary(game, index.jotto),
    renderSetup(previousGame) {
      writeGameToUrl();
      return renderSetupForm(context, previousGame, getRequestedLevel(), (game) =>
        screen.startGame(game),
      );
    },
    renderGame(game) {
      cancelRanking();
      writeGameToUrl(game);
      // Parsing registers each spelling, so that words are displayed as they were entered.
      for (const rawText of game.typed ?? []) parseWordInput(rawText, index.folds);
      return renderGame(game, context);
    },
    playComputerTurn(game) {
      if (getPhase(game) !== "score" || game.asked !== undefined) return undefined;
      const nextGuess = chooseGuess(game.opponent, game.clues, game.vocabulary);
      return nextGuess.then((guess = "") => ({ ...game, asked: guess }));
    },
  });

  /** Open the friend's link in the URL. Otherwise resume a game, unless the URL requests a level. */
  const openUrl = () => {
    const link = new URLSearchParams(location.hash.slice(1));
    if (link.get("secret")) return openFriendLink(link, screen, context);
    return screen.session.resume(({ value }) => !value.token && !getRequestedLevel());
  };
  addEventListener("hashchange", ({ oldURL }) => {
    // An in-page link, such as "Skip to content", must not change the game.
    if (document.querySelector(":target")) replaceUrl((url) => (url.href = oldURL));
    else openUrl();
  });
  return openUrl();
}

const getRequestedLevel = () => LEVELS.find((level) => level === getQueryParameter("level"));

/**
 * Set the URL's hash to the friend's token of `game`, if any. An open game also removes `level`.
 * @param {Game} [game] Undefined for the setup form.
 */
const writeGameToUrl = (game) =>
  replaceUrl((url) => {
    url.hash = game?.token ? `secret=${game.token}` : "";
    if (game) url.searchParams.delete("level");
  });
