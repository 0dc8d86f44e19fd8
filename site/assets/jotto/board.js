/**
 * Renders a game of Jotto. The last score and the controls for the next action are together at the
 * top, so that both stay in the viewport. The guess history and the notepad follow.
 */
import { describeLetterRules } from "../lib/alphabet.js";
import { h } from "../lib/dom.js";
import { t, tn, translateRich } from "../lib/i18n.js";
import { getInputSpelling, renderSpelling } from "../lib/spelling.js";
import { countLetters } from "../lib/text.js";
import {
  renderButton,
  renderNote,
  renderParagraph,
  renderPrimaryButton,
  renderRow,
  renderSelect,
  renderTiles,
  renderWordTiles,
} from "../lib/widgets.js";
import { renderDefinitionLine } from "../definitions/views.js";
import { REPEATABLE } from "../play/debounce.js";
import { openDialog, renderConfirmButton } from "../play/dialog.js";
import { describeSettings, MODE_NAMES } from "./display.js";
import { isLocalInvitation, renderReplyControls } from "./friend-games.js";
import {
  applyScore,
  findScoringError,
  getPhase,
  getPlayerClues,
  hasGuessedSecret,
} from "./game.js";
import { createMarkClassifier, renderNotepad } from "./notepad.js";
import { describeFriendStats, joinSentences, renderGameResult } from "./result.js";
import { renderReview } from "./review.js";
import { listScores, renderClueTable, renderInconsistentClues, renderWordForm } from "./views.js";

/** @import { Content } from "../lib/dom.js" */
/** @import { View } from "../play/game-screen.js" */
/** @import { Game, ScoringError } from "./game.js" */
/** @import { PlayContext } from "./play.js" */
/** @typedef {(game: Game, context: PlayContext) => {status?: Content, controls: Content}} PhaseRenderer */

/**
 * @param {Game} game
 * @param {PlayContext} context
 * @returns {View}
 */
export function renderGame(game, context) {
  const phase = getPhase(game);
  if (phase === "over") return renderFinishedGame(game, context);
  const wordLength = countLetters(game.secret || game.clues[0]?.guess || game.asked || "");
  const { status, controls } =
    wordLength && wordLength !== context.index.jotto.length
      ? {
          status: t("This site now has words of another length, so this game cannot go on."),
          controls: null,
        }
      : PHASE_RENDERERS[phase](game, context);
  const accentNote = describeLetterRules(context.index);
  const question = game.token
    ? t("Give up, and see the word? Against a friend, that is final.")
    : t("Give up, and see the word?");
  const giveUp = () => context.applyMove((current) => ({ ...current, hasGivenUp: true }));
  return {
    board: game.token
      ? renderNote(
          joinSentences(
            describeLinkOrigin(game.token),
            game.friend && describeFriendStats(game.friend),
          ),
        )
      : [
          renderSettings(game, context),
          // Displayed on every turn, so that the score buttons do not move after the first.
          game.mode === "computer" && renderChooseWordPrompt(context),
          game.mode === "both" &&
            game.hasSeenSecret &&
            renderNote(t("You have seen the word, so you can no longer win this game.")),
        ],
    status: [renderLastScore(game), status],
    controls: [controls, controls && accentNote && renderNote(accentNote)],
    quitButton: game.secret && renderConfirmButton(t("Give up"), question, giveUp),
    details: renderGuessHistory(game, context),
  };
}

/**
 * @param {Game} game
 * @param {PlayContext} context
 */
const renderSettings = (game, { index }) =>
  renderNote(`${MODE_NAMES[game.mode]}. `, describeSettings(game, index.jotto));

/** @param {string} token */
const describeLinkOrigin = (token) =>
  isLocalInvitation(token)
    ? t("This link was made in this browser. It is for the friend who is to guess its word.")
    : t("A friend has set this word.");

/**
 * Return the score of the player's last guess, or the instruction before the first.
 * @param {Game} game
 */
function renderLastScore(game) {
  if (!game.secret) return undefined;
  const wordLength = countLetters(game.secret);
  const lastClue = getPlayerClues(game).at(-1);
  if (!lastClue) {
    return renderParagraph(
      tn("Find the word of %(num)s letter.", "Find the word of %(num)s letters.", wordLength),
    );
  }
  if (hasGuessedSecret(game)) return renderParagraph(t("You found it."));
  const values = {
    word: h("b", {}, renderSpelling(lastClue.guess)),
    score: h("b", {}, lastClue.score),
  };
  return renderParagraph(
    lastClue.score === wordLength
      ? translateRich("%(word)s scores %(score)s: an anagram, but not the word.", values)
      : translateRich("%(word)s scores %(score)s.", values),
  );
}

/**
 * Return `game.typed` with the spelling in which `word` was just entered.
 * @param {Game} game
 * @param {string} word
 */
const appendInputSpelling = ({ typed: spellings = [] }, word) => [
  ...spellings,
  getInputSpelling(word),
];

/** @type {PhaseRenderer} */
function renderGuessPhase(game, context) {
  /** @type {PlayContext["parseWord"]} */
  const parseNewGuess = (rawText) => {
    const { text, error } = context.parseWord(rawText);
    const reason = game.guesses.includes(text)
      ? t("You have already tried “%(word)s”.", { word: rawText.trim() })
      : error;
    // Always accept the secret: a later build of the site may have removed it from the list.
    const isRejected = reason && text !== game.secret;
    return { text, error: isRejected ? [reason, t("That costs no turn.")].join(" ") : undefined };
  };
  const submitGuess = (/** @type {string} */ word) =>
    context.applyMove((current) => ({
      ...current,
      guesses: [...current.guesses, word],
      typed: appendInputSpelling(current, word),
    }));
  return {
    status: game.mode === "both" && !game.guesses.length && renderChooseWordPrompt(context),
    controls: renderWordForm(t("Your guess"), t("Guess"), parseNewGuess, submitGuess, {
      "data-focus": true,
    }),
  };
}

/** @param {PlayContext} context */
const renderChooseWordPrompt = ({ index }) =>
  renderParagraph(
    tn(
      "Think of a word of %(num)s letter, and keep it to yourself.",
      "Think of a word of %(num)s letters, and keep it to yourself.",
      index.jotto.length,
    ),
  );

/** @type {PhaseRenderer} */
function renderScorePhase(game, context) {
  const { asked: pendingGuess, clues } = game;
  const submitScore = (/** @type {number | "found"} */ score) =>
    context.applyMove((current) => applyScore(current, clues.length, score));
  if (pendingGuess === "") {
    return {
      status: renderInconsistentClues(context.words, clues),
      controls: [
        renderParagraph(
          t("Correct a score below, or name your word and the computer will find the slip."),
        ),
        renderRevealForm(context),
      ],
    };
  }
  const wordLength = context.index.jotto.length;
  // While the computer chooses its guess, disabled controls keep the layout from shifting.
  const disabled = pendingGuess === undefined;
  const confirmFullScore = () =>
    openDialog(t("All the letters match. Is “%(word)s” your word?", { word: pendingGuess ?? "" }), [
      [t("Yes, it is my word"), () => submitScore("found")],
      [t("No, mine is an anagram"), () => submitScore(wordLength)],
    ]);
  const scoreButtons = listScores(wordLength).map((score) =>
    renderButton(score, score === wordLength ? confirmFullScore : () => submitScore(score), {
      "data-keys": score,
      disabled,
      ...REPEATABLE,
    }),
  );
  const question = t("How many letters does it share with your word?");
  const groupAttributes = {
    role: "group",
    "aria-label": question,
    tabindex: -1,
    "data-focus": true,
  };
  return {
    status: [
      hasGuessedSecret(game) &&
        clues.length === game.guesses.length - 1 &&
        renderParagraph(t("The computer has one last turn.")),
      renderParagraph(t("The computer guesses:")),
      pendingGuess
        ? h("p", { class: "wl-hero" }, renderWordTiles(pendingGuess))
        : h("p", { class: "wl-hero", "aria-hidden": "true" }, renderTiles("·".repeat(wordLength))),
    ],
    controls: [
      renderParagraph(question),
      h(
        "div",
        { class: "wl-row", ...groupAttributes },
        scoreButtons,
        renderButton(t("That is my word"), () => submitScore("found"), { disabled }),
      ),
    ],
  };
}

/**
 * Return the form in which the player enters their word, so that their scores can be verified.
 * @param {PlayContext} context
 */
function renderRevealForm({ parseWord, applyMove }) {
  const revealWord = (/** @type {string} */ word) =>
    applyMove((current) => ({
      ...current,
      revealed: word,
      typed: appendInputSpelling(current, word),
    }));
  return renderWordForm(t("Your word"), t("Check my scores"), parseWord, revealWord, {
    "data-focus": true,
  });
}

/** @type {PhaseRenderer} */
const renderRevealPhase = (_, context) => ({
  status: renderParagraph(t("Name your own word to claim the game.")),
  controls: renderRevealForm(context),
});

/** @type {PhaseRenderer} */
function renderCorrectionPhase(game, { applyMove }) {
  const { turn, playerWord, correctScore } = /** @type {ScoringError} */ (findScoringError(game));
  const values = {
    guess: h("b", {}, renderSpelling(game.clues[turn].guess)),
    word: renderSpelling(playerWord),
    right: correctScore,
  };
  const applyCorrection = () => applyMove((current) => applyScore(current, turn, correctScore));
  return {
    status: h(
      "p",
      { class: "wl-message" },
      correctScore === "found"
        ? translateRich("The computer guessed %(guess)s, which is your word.", values)
        : translateRich("Against %(word)s, the right score of %(guess)s is %(right)s.", values),
    ),
    controls: renderRow(
      renderPrimaryButton(t("Correct it, and play on"), applyCorrection, { "data-focus": true }),
    ),
  };
}

const PHASE_RENDERERS = {
  guess: renderGuessPhase,
  score: renderScorePhase,
  reveal: renderRevealPhase,
  correct: renderCorrectionPhase,
};

/**
 * Return a card for the player's guesses and notepad, and one for the computer's guesses.
 * @param {Game} game
 * @param {PlayContext} context
 */
function renderGuessHistory(game, context) {
  const renderCard = (/** @type {string} */ title, /** @type {Content[]} */ ...content) =>
    h("section", { class: "wl-card" }, h("h2", {}, title), content);
  const [playerTitle, computerTitle] = [t("Your guesses"), t("The computer's guesses")];
  return h(
    "div",
    { class: "wl-cards" },
    game.secret &&
      renderCard(
        playerTitle,
        renderClueTable(playerTitle, getPlayerClues(game), createMarkClassifier(game)),
        renderNotepad(game, context),
      ),
    game.clues.length > 0 &&
      renderCard(
        computerTitle,
        renderClueTable(computerTitle, game.clues, undefined, (turn) =>
          renderScoreSelect(game, turn, context),
        ),
        renderNote(t("Change a score, and the computer plays again from there.")),
      ),
  );
}

/**
 * Return the menu that changes the score of the computer's guess of `turn`.
 * @param {Game} game
 * @param {number} turn
 * @param {PlayContext} context
 */
function renderScoreSelect({ clues }, turn, { applyMove }) {
  const { guess, score } = clues[turn];
  const select = renderSelect([...listScores(countLetters(guess)), ["found", t("My word")]], score);
  select.className = "wl-button";
  select.setAttribute("aria-label", t("Score of %(word)s", { word: guess }));
  select.dataset.stays = `turn ${turn}`;
  select.onchange = () =>
    applyMove((current) =>
      applyScore(current, turn, select.value === "found" ? "found" : Number(select.value)),
    );
  return select;
}

/**
 * @param {Game} game
 * @param {PlayContext} context
 * @returns {View}
 */
function renderFinishedGame(game, context) {
  const { found: playerWord, clues } = game;
  const computerGame = playerWord && {
    ...game,
    secret: playerWord,
    guesses: [...clues.map((clue) => clue.guess), playerWord],
  };
  return {
    board: !game.token && renderSettings(game, context),
    status: renderGameResult(game),
    controls: [
      game.secret && renderDefinitionLine(game.secret),
      renderReplyControls(game, context),
    ],
    details: [
      renderReview(t("Review of your guesses"), game, context.words),
      computerGame &&
        renderReview(t("Review of the computer's guesses"), computerGame, context.words),
    ],
  };
}
