/** Display text for a game's mode, level and vocabulary, and its entry in the list of saved games. */
import { h } from "../lib/dom.js";
import { t, tn } from "../lib/i18n.js";
import { countComputerGuesses } from "./game.js";
import { decodeToken } from "./link-token.js";
import { describeFriendStats, joinSentences } from "./result.js";
import { getSecretVocabularyName } from "./secrets.js";

/** @import { Content } from "../lib/dom.js" */
/** @import { JottoIndex } from "../lib/store.js" */
/** @import { Game } from "./game.js" */
/** @import { Level } from "./levels.js" */

/** Long enough to distinguish a friend's link from others, and to find it in a chat history. */
const TOKEN_PREFIX_LENGTH = 6;

/** @type {Record<Game["mode"], string>} */
export const MODE_NAMES = {
  you: t("You guess"),
  computer: t("The computer guesses"),
  both: t("Head to head"),
};

/** @type {Record<Level, string>} */
export const LEVEL_NAMES = {
  easy: t("Easy"),
  medium: t("Medium"),
  hard: t("Hard"),
  expert: t("Expert"),
};

/** The level names when only the player guesses, so that the level affects only the secret. */
export const SECRET_LEVEL_NAMES = { hard: t("Drawn at random"), expert: t("Hard to find") };

export const NO_SECRET_MESSAGE = t("None of these words can be the secret.");

/**
 * Return the level and vocabulary of a game against the computer.
 * @param {Game} game
 * @param {JottoIndex} jotto
 */
export const describeSettings = ({ mode, vocabulary, opponent: { level = "hard" } }, jotto) =>
  joinSentences(
    mode === "you"
      ? level === "expert" && t("The secret is hard to find.")
      : t("Level: %(level)s.", { level: LEVEL_NAMES[level] }),
    t("Secrets: %(vocabulary)s.", { vocabulary: getSecretVocabularyName(vocabulary, jotto) }),
  );

/**
 * Return the lines that identify a game with a friend, without revealing its secret.
 * @param {Game} game
 */
function describeFriendGame({ token = "", invitedWith, reply = "", friend }) {
  const word = invitedWith ?? decodeToken(reply)?.secret;
  return [
    word && t("Your word: %(word)s.", { word }),
    friend && describeFriendStats(friend),
    t("Link: %(link)s", { link: `…#secret=${token.slice(0, TOKEN_PREFIX_LENGTH)}…` }),
  ];
}

/**
 * @param {Game} game
 * @param {JottoIndex} jotto
 * @returns {Content} The entry for `game` in the list of saved games.
 */
export function renderSummary(game, jotto) {
  const { token, mode, secret, guesses } = game;
  const guessCount = secret ? guesses.length : countComputerGuesses(game);
  const title = token ? t("A friend's word") : MODE_NAMES[mode];
  const lines = [
    guesses.join(", "),
    ...(token ? describeFriendGame(game) : [describeSettings(game, jotto)]),
  ];
  return [
    [title, tn("%(num)s guess", "%(num)s guesses", guessCount)].join(", "),
    lines.map((line) => line && h("small", {}, line)),
  ];
}
