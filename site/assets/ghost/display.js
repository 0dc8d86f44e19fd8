/** Display text for Ghost's rules, outcomes and invalid words. */
import { h } from "../lib/dom.js";
import { t, tn, translateRich, translateRichPlural } from "../lib/i18n.js";
import { loadRejectionReason } from "../lib/spelling.js";
import { countLetters } from "../lib/text.js";
import { getVocabularyName } from "../lib/words.js";

/** @import { Vocabulary } from "../lib/words.js" */
/** @import { GameTree } from "./game-tree.js" */
/** @import { Label, Position } from "./minimax.js" */
/** @import { Outcome, Rules } from "./rules.js" */

/** @type {Record<keyof Rules, string>} */
export const RULE_NAMES = {
  variant: t("Game"),
  minLength: t("Shortest word"),
  players: t("Players"),
  vocabulary: t("Words"),
};

/** @type {Record<string, string>} */
export const VARIANT_NAMES = {
  classic: "Ghost",
  super: "Superghost",
  superduper: "Superduperghost",
};

/**
 * Return the menu option for a rule's `value`.
 * @param {string} value
 * @returns {[value: string, label: string]}
 */
export const toRuleOption = (value) => [
  value,
  VARIANT_NAMES[value] ?? getVocabularyName(/** @type {Vocabulary} */ (value)) ?? value,
];

export const OUTCOME_SYMBOLS = { win: "✓", loss: "✗", open: "?" };
export const OUTCOME_VERBS = { win: t("wins"), loss: t("loses"), open: t("open") };

/**
 * @param {Outcome} outcome
 * @param {string} text
 */
export const renderOutcomeBadge = (outcome, text) =>
  h("span", { class: `wl-label wl-${outcome}` }, `${OUTCOME_SYMBOLS[outcome]} ${text}`);

/**
 * Return the outcome for the player who makes `move`, in a two-player game.
 * @param {Label} move
 * @returns {Outcome}
 */
export const getMoverOutcome = (move) => (move.outcome === "loss" ? "win" : "loss");

/**
 * Return a badge and a sentence for the outcome of `position`.
 * @param {Position} position
 */
export function renderOutcome({ isWord, outcome, plies }) {
  if (isWord) {
    return [
      renderOutcomeBadge("loss", t("A word")),
      " ",
      t("Whoever completes it loses the round."),
    ];
  }
  if (outcome === "open") {
    return [
      renderOutcomeBadge("open", t("Open")),
      " ",
      t("The player to move may lose, as the others choose."),
    ];
  }
  const result = renderOutcomeBadge(outcome, outcome === "win" ? t("Win") : t("Loss"));
  return [
    translateRich("%(result)s for the player to move.", { result }),
    " ",
    translateRichPlural(
      "The round lasts %(num)s more letter.",
      "The round lasts %(num)s more letters.",
      plies,
    ),
  ];
}

/**
 * Return the reason why `word` is not valid under the rules and overrides of `tree`.
 * @param {string} word
 * @param {GameTree} tree
 */
export async function explainInvalidWord(word, { rules, overrides, source }) {
  if (countLetters(word) < rules.minLength) {
    return tn(
      "“%(word)s” is too short to count: a word needs %(num)s letter.",
      "“%(word)s” is too short to count: a word needs %(num)s letters.",
      rules.minLength,
      { word },
    );
  }
  if (overrides.banned.includes(word))
    return t("“%(word)s” is struck out at this table.", { word });
  if (await source.findWord(word)) {
    const vocabulary = getVocabularyName(rules.vocabulary);
    return t("“%(word)s” is too rare to count. In play: %(vocabulary)s.", { word, vocabulary });
  }
  const reason = await loadRejectionReason(word);
  return reason
    ? t("“%(word)s” does not count: %(reason)s.", { word, reason })
    : t("“%(word)s” is not in the word list.", { word });
}
