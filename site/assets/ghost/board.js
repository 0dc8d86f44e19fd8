/** Renders a game of Ghost. */
import { h, renderDeferred } from "../lib/dom.js";
import { t, translateRich } from "../lib/i18n.js";
import { parseWordInput } from "../lib/spelling.js";
import { countLetters, isInAlphabet } from "../lib/text.js";
import { buildPageUrl } from "../lib/url-state.js";
import {
  renderButton,
  renderField,
  renderForm,
  renderNote,
  renderParagraph,
  renderPrimaryButton,
  renderRow,
  renderSubmitButton,
  renderTiles,
  renderWordInput,
} from "../lib/widgets.js";
import { getVocabularyName } from "../lib/words.js";
import { renderDefinitionLine } from "../definitions/views.js";
import { explainInvalidWord, VARIANT_NAMES } from "./display.js";
import {
  answerChallenge,
  countRoundPlayers,
  findAdjacentSeat,
  getActiveSeats,
  isEliminated,
  PENALTY_LETTERS,
  playChallenge,
  playMove,
  startNextRound,
} from "./game.js";
import { renderKeyboard } from "./keyboard.js";
import { renderBannableWord, renderOverrideForm, renderOverrideList } from "./override-controls.js";
import { MAX_WORD_LENGTH, serialiseOverrides, updateOverrides } from "./overrides.js";
import { isFragmentOf } from "./rules.js";
import { serialiseRules } from "./url-params.js";

/** @import { GameTree } from "./game-tree.js" */
/** @import { Game, RoundResult, Seat } from "./game.js" */
/** @import { SetOverrides } from "./override-controls.js" */

/**
 * The page's data and callbacks.
 * @typedef {object} PlayContext
 * @property {GameTree} tree
 * @property {Record<string, string>} folds
 * @property {(transition: (game: Game) => Game | Promise<Game>) => void} applyMove
 * @property {SetOverrides} setOverrides
 */

/**
 * @param {Game} game
 * @param {number} seatIndex
 */
const getPlayerName = ({ seats }, seatIndex) =>
  seats[seatIndex].level === "person"
    ? t("Player %(seat)s", { seat: seatIndex + 1 })
    : t("Computer %(seat)s", { seat: seatIndex + 1 });

/**
 * Return the penalty letters of `seat`, such as "GH···".
 * @param {Seat} seat
 */
const formatPenalty = (seat) =>
  PENALTY_LETTERS.slice(0, seat.losses).padEnd(PENALTY_LETTERS.length, "·");

/** @param {Game} game */
const describeRules = ({ vocabulary, minLength }) =>
  t("In play: %(vocabulary)s. Shortest word: %(length)s.", {
    vocabulary: getVocabularyName(vocabulary),
    length: minLength,
  });

/**
 * Return the entry for `game` in the list of saved games.
 * @param {Game} game
 */
export function renderSummary(game) {
  const scores = game.seats.map(
    (seat, index) => `${getPlayerName(game, index)}\u00a0${formatPenalty(seat)}`,
  );
  const { banned, allowed } = game.rulings;
  const renderLine = (/** @type {string} */ text) => h("small", {}, text);
  return [
    [VARIANT_NAMES[game.variant], ...scores, game.fragment].filter(Boolean).join(", "),
    renderLine(describeRules(game)),
    banned.length > 0 && renderLine(t("Struck out: %(words)s", { words: banned.join(", ") })),
    allowed.length > 0 && renderLine(t("Added: %(words)s", { words: allowed.join(", ") })),
  ];
}

/**
 * @param {Game} game
 * @param {PlayContext} context
 * @returns {import("../play/game-screen.js").View}
 */
export function renderGame(game, context) {
  const { ending } = game;
  const { tree, setOverrides } = context;
  return {
    board: renderBoard(game),
    status: ending
      ? [renderRoundResult(game, ending, context), renderWinner(game)]
      : describeTurn(game),
    controls: ending ? renderRoundEndControls(game, context) : renderTurnControls(game, context),
    details: [
      renderOverrideList(game.rulings, setOverrides),
      renderOverrideForm(tree, setOverrides),
    ],
  };
}

/** @param {Game} game */
function renderBoard(game) {
  const seats = game.seats.map((seat, index) => {
    const name = getPlayerName(game, index);
    return h(
      "div",
      { class: "wl-seat", "aria-current": !game.ending && index === game.turn && "true" },
      isEliminated(seat) ? t("%(name)s (out)", { name }) : name,
      h("b", {}, formatPenalty(seat)),
    );
  });
  return [
    renderNote(`${VARIANT_NAMES[game.variant]}. `, describeRules(game)),
    h("div", { class: "wl-scores" }, seats),
    h("p", { class: "wl-hero" }, renderTiles(game.fragment)),
  ];
}

/** @param {Game} game */
function describeTurn(game) {
  const { fragment, turn, challenger } = game;
  const name = getPlayerName(game, turn);
  if (challenger !== undefined) {
    const values = { caller: getPlayerName(game, challenger), name, fragment };
    return game.variant === "classic"
      ? t("%(caller)s challenges. %(name)s must name a word that starts with %(fragment)s.", values)
      : t("%(caller)s challenges. %(name)s must name a word that contains %(fragment)s.", values);
  }
  const lastMoverName = getPlayerName(game, findAdjacentSeat(game, turn, -1));
  return [
    fragment && [t("%(name)s made %(fragment)s.", { name: lastMoverName, fragment }), " "],
    t("%(name)s to play.", { name }),
  ];
}

/**
 * Return the announcement of the winner, or false while two or more players remain.
 * @param {Game} game
 */
function renderWinner(game) {
  const [first, second] = getActiveSeats(game);
  const name = getPlayerName(game, game.seats.indexOf(first));
  return !second && [" ", h("strong", {}, t("%(name)s wins the game.", { name }))];
}

/**
 * @param {Game} game
 * @param {RoundResult} result
 * @param {PlayContext} context
 */
function renderRoundResult(game, { loser, cause, named: namedWord }, context) {
  const name = getPlayerName(game, loser);
  const word = renderBannableWord(namedWord || game.fragment, game.rulings, context.setOverrides);
  if (cause === "word") {
    return translateRich("%(name)s completed %(word)s and loses the round.", { name, word });
  }
  if (cause === "wrong challenge") {
    return translateRich("%(name)s challenged, was shown %(word)s, and loses the round.", {
      name,
      word,
    });
  }
  if (!namedWord)
    return t("%(name)s was challenged, named no word, and loses the round.", { name });
  return [
    t("%(name)s was challenged, named %(word)s, and loses the round.", { name, word: namedWord }),
    " ",
    renderRejection(game, namedWord, context),
  ];
}

/**
 * Return the reason why `word` lost a challenge, with a button to allow it if that would help.
 * @param {Game} game
 * @param {string} word
 * @param {PlayContext} context
 */
function renderRejection(
  { fragment, variant, rulings: overrides, minLength },
  word,
  { tree, setOverrides },
) {
  if (!isFragmentOf(fragment, word, variant)) {
    return variant === "classic"
      ? t("“%(word)s” does not start with %(fragment)s.", { word, fragment })
      : t("“%(word)s” does not contain %(fragment)s.", { word, fragment });
  }
  const action = overrides.banned.includes(word) ? "clear" : "allow";
  const acceptWord = () => setOverrides(updateOverrides(overrides, action, word));
  const canBeAllowed = countLetters(word) >= minLength && isInAlphabet(word, tree.alphabet);
  return [
    renderDeferred("", () => explainInvalidWord(word, tree)),
    canBeAllowed && renderRow(renderButton(t("Accept it after all"), acceptWord)),
  ];
}

/**
 * @param {Game} game
 * @param {PlayContext} context
 */
function renderRoundEndControls(game, { applyMove }) {
  const href = buildPageUrl("ghost/explorer/", {
    ...serialiseRules({ ...game, players: countRoundPlayers(game) }),
    at: game.trail.at(-1) ?? "",
    ...serialiseOverrides(game.rulings),
  });
  const word = game.ending?.named || (game.ending?.cause === "word" && game.fragment);
  return [
    word && renderDefinitionLine(word),
    getActiveSeats(game).length > 1 &&
      renderRow(
        renderPrimaryButton(t("Next round"), () => applyMove(startNextRound), {
          "data-focus": true,
        }),
      ),
    renderParagraph(h("a", { href }, t("See this round in the explorer"))),
  ];
}

/**
 * Return the keyboard, or the form in which a challenged human player names a word.
 * @param {Game} game
 * @param {PlayContext} context
 */
function renderTurnControls(game, { tree, folds, applyMove }) {
  if (game.challenger === undefined || game.seats[game.turn].level !== "person") {
    return renderKeyboard(game, tree.alphabet, {
      onMove: (fragment) => applyMove(() => playMove(game, fragment, tree)),
      onChallenge: () => applyMove(() => playChallenge(game, tree)),
    });
  }
  const input = renderWordInput({ "data-focus": true, required: true, maxlength: MAX_WORD_LENGTH });
  const submitAnswer = (/** @type {string} */ text) =>
    applyMove(() => answerChallenge(game, parseWordInput(text, folds), tree));
  return renderForm(
    () => submitAnswer(input.value),
    renderField(t("Your word"), input),
    renderSubmitButton(t("Name it")),
    renderButton(t("I was bluffing"), () => submitAnswer("")),
  );
}
