/** Renders the result of a finished game of Jotto. */
import { h } from "../lib/dom.js";
import { t, tn, translateRich, translateRichPlural } from "../lib/i18n.js";
import { joinContent, renderWordLink } from "../lib/widgets.js";
import {
  countComputerGuesses,
  getFriendOutcome,
  getGameOutcome,
  getPlayerStats,
  hasGuessedSecret,
} from "./game.js";

/** @import { Content } from "../lib/dom.js" */
/** @import { Game, PlayerStats } from "./game.js" */

const OUTCOME_MESSAGES = { win: t("You win."), draw: t("A draw."), loss: t("You lose.") };

/** @param {number} count */
const describeUndoCount = (count) => count > 0 && t("Moves taken back: %(count)s.", { count });

/**
 * Join the truthy `sentences` with spaces.
 * @param {Content[]} sentences
 */
export const joinSentences = (...sentences) => joinContent(sentences.filter(Boolean), " ");

/** @param {PlayerStats} stats */
export const describeFriendStats = (stats) =>
  joinSentences(
    stats.hasGivenUp
      ? t("Your friend gave up on your word.")
      : tn(
          "Your friend found your word in %(num)s guess.",
          "Your friend found your word in %(num)s guesses.",
          stats.guesses,
        ),
    describeUndoCount(stats.takenBack),
  );

/**
 * @param {keyof typeof OUTCOME_MESSAGES | undefined} outcome
 * @param {Content[]} details
 */
const renderResultText = (outcome, ...details) =>
  h(
    "span",
    { class: "wl-lead" },
    joinSentences(outcome && h("strong", {}, OUTCOME_MESSAGES[outcome]), ...details),
  );

/**
 * Return the rule for undone moves, if any of `players` has one.
 * @param {PlayerStats[]} players
 */
const describeUndoPenalty = (...players) =>
  players.some((stats) => stats.takenBack) && t("A move that was taken back counts as a guess.");

/**
 * Return the result of a game between friends in the third person: the reader may be neither player.
 * @param {import("./link-routing.js").ResultRoute} route
 */
export function renderSharedResult({ word, inviter, replier }) {
  const [first, second] = [1, 2].map((seat) => t("Player %(seat)s", { seat }));
  const describePlayer = (/** @type {string} */ name, /** @type {PlayerStats} */ stats) => [
    stats.hasGivenUp
      ? t("%(name)s gave up.", { name })
      : tn("%(name)s needed %(num)s guess.", "%(name)s needed %(num)s guesses.", stats.guesses, {
          name,
        }),
    describeUndoCount(stats.takenBack),
  ];
  const winner = { win: first, loss: second, draw: "" }[getFriendOutcome(inviter, replier)];
  return renderResultText(
    undefined,
    h(
      "strong",
      {},
      winner ? t("%(name)s wins the game.", { name: winner }) : OUTCOME_MESSAGES.draw,
    ),
    t("%(first)s set the first word, and %(second)s sent back “%(word)s”.", {
      first,
      second,
      word,
    }),
    ...describePlayer(first, inviter),
    ...describePlayer(second, replier),
    describeUndoPenalty(inviter, replier),
  );
}

/** @param {Game} game */
export function renderGameResult(game) {
  const { secret, guesses, found: playerWord, friend } = game;
  const word = renderWordLink(secret);
  const playerResult = hasGuessedSecret(game)
    ? translateRichPlural(
        "You found %(word)s in %(num)s guess.",
        "You found %(word)s in %(num)s guesses.",
        guesses.length,
        { word },
      )
    : translateRich("The word was %(word)s.", { word });
  return renderResultText(
    getGameOutcome(game),
    game.hasGivenUp && t("You gave up."),
    secret && playerResult,
    game.hasSeenSecret && hasGuessedSecret(game) && t("You had already seen the word."),
    describeUndoCount(game.takenBack),
    playerWord &&
      translateRichPlural(
        "The computer found %(word)s in %(num)s guess.",
        "The computer found %(word)s in %(num)s guesses.",
        countComputerGuesses(game),
        { word: renderWordLink(playerWord) },
      ),
    friend && describeFriendStats(friend),
    friend && describeUndoPenalty(getPlayerStats(game), friend),
  );
}
