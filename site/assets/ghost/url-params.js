/** Ghost's rules as URL query parameters. A URL selects or proposes a game, but never changes one. */
import { parseOverrides, serialiseOverrides } from "./overrides.js";

/** @import { Index } from "../lib/store.js" */
/** @import { Save } from "../play/save-store.js" */
/** @import { Game } from "./game.js" */
/** @import { WordOverrides } from "./overrides.js" */
/** @import { Rules } from "./rules.js" */

/** @type {Record<keyof Rules, string>} Each rule's parameter. In a conflict, the earlier rule wins. */
export const RULE_PARAMETERS = {
  variant: "variant",
  minLength: "min-length",
  players: "players",
  vocabulary: "vocabulary",
};
const RULE_KEYS = /** @type {(keyof Rules)[]} */ (Object.keys(RULE_PARAMETERS));

export const PLAYER_COUNTS = [2, 3, 4, 5, 6, 7, 8];

/** @type {Partial<Record<keyof Rules, string>>} `minLength` defaults to the first rule set's. */
const DEFAULT_RULES = { variant: "classic", players: "2", vocabulary: "all" };

/**
 * Return the member of `ruleSets` that best matches `query`, and the values available for each
 * rule given the rules before it.
 * @param {URLSearchParams} query
 * @param {Rules[]} ruleSets
 */
export function parseRules(query, ruleSets) {
  const choices = RULE_KEYS.map((name) => {
    const values = [...new Set(ruleSets.map((rules) => String(rules[name])))];
    const candidates = [query.get(RULE_PARAMETERS[name]), DEFAULT_RULES[name]];
    const value =
      candidates.find((candidate) => candidate && values.includes(candidate)) ?? values[0];
    ruleSets = ruleSets.filter((rules) => String(rules[name]) === value);
    return { name, values };
  });
  return { rules: ruleSets[0], choices };
}

/**
 * Like `parseRules`, but accept every player count: the browser solves the unpublished ones.
 * @param {URLSearchParams} query
 * @param {Rules[]} ruleSets
 */
export const parseRulesForAnyPlayerCount = (query, ruleSets) =>
  parseRules(
    query,
    PLAYER_COUNTS.flatMap((players) => ruleSets.map((rules) => ({ ...rules, players }))),
  );

/**
 * Return the query parameters for `rules`.
 * @param {Rules} rules
 */
export const serialiseRules = (rules) =>
  Object.fromEntries(RULE_KEYS.map((name) => [RULE_PARAMETERS[name], String(rules[name])]));

/** @param {WordOverrides} overrides */
const toQueryString = (overrides) => `${new URLSearchParams(serialiseOverrides(overrides))}`;

/**
 * @param {WordOverrides} subset
 * @param {WordOverrides} superset
 */
const isSubset = (subset, superset) =>
  subset.banned.every((word) => superset.banned.includes(word)) &&
  subset.allowed.every((word) => superset.allowed.includes(word));

/**
 * Return a predicate for the saved games that `query` may resume. Every rule in `query` must equal
 * the game's. Its overrides may be those of an earlier move, as a bookmark's are, provided that
 * none has been cleared since.
 * @param {URLSearchParams} query
 * @param {Pick<Index, "alphabet" | "folds">} index
 * @returns {(save: Save<Game>) => boolean}
 */
export function createResumeFilter(query, index) {
  const parameters = Object.values(RULE_PARAMETERS).filter((name) => query.has(name));
  const overrides = parseOverrides(query, index);
  const overridesQuery = toQueryString(overrides);
  if (!parameters.length && !overridesQuery) return () => true;
  return ({ value, past }) => {
    const savedRules = serialiseRules({ ...value, players: value.seats.length });
    const states = overridesQuery ? [...past, value] : [value];
    return (
      parameters.every((name) => query.get(name) === savedRules[name]) &&
      states.some((game) => toQueryString(game.rulings) === overridesQuery) &&
      isSubset(overrides, value.rulings)
    );
  };
}
