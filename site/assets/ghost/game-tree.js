/**
 * The game tree of one rule set. Frequent fragments, near the root, have published labels; the
 * subtrees below them are solved in the browser on demand.
 */
import * as store from "../lib/store.js";
import { t } from "../lib/i18n.js";
import { compareCodePoints, countLetters, reverseText, splitLetters } from "../lib/text.js";
import { decodeWord, isInVocabulary } from "../lib/words.js";
import { evaluatePosition, solve } from "./minimax.js";
import { NO_OVERRIDES } from "./overrides.js";
import { createDescendantFilter, getOutcome, listChildFragments } from "./rules.js";

/** @import { LabelFile } from "../lib/store.js" */
/** @import { Word } from "../lib/words.js" */
/** @import { Label, Position, ValidWord } from "./minimax.js" */
/** @import { WordOverrides } from "./overrides.js" */
/** @import { Rules } from "./rules.js" */
/** @typedef {Pick<typeof store, "loadFragmentLabels" | "findWord" | "loadWordsWithPrefix" | "loadWordsContaining">} DataSource */

const MAX_CACHED_TREES = 8;

/** @type {Map<string, GameTree>} An LRU cache, least recently used first. */
const treeCache = new Map();
store.onIndexChange(() => treeCache.clear());

/** @type {Promise<unknown>} */
let lastYield = Promise.resolve();

/** Resume each caller in a separate macrotask, so that the page stays responsive while solving. */
function yieldToEventLoop() {
  const waitForMacrotask = () =>
    new Promise((resolve) => {
      // Unlike a timer, a message is not throttled in a background tab.
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => resolve(port1.close());
      port2.postMessage(null);
    });
  return (lastYield = lastYield.then(waitForMacrotask));
}

export class GameTree {
  /** @type {Map<string, Position | undefined>} Undefined for a fragment that is in no valid word. */
  #positionCache = new Map();

  /**
   * @param {Rules} rules
   * @param {string} alphabet
   * @param {DataSource} source
   * @param {WordOverrides} overrides
   */
  constructor(rules, alphabet, source, overrides = NO_OVERRIDES) {
    this.rules = rules;
    this.alphabet = alphabet;
    this.source = source;
    this.overrides = overrides;
  }

  /**
   * @param {string} fragment
   * @returns {Promise<Position | undefined>} Undefined if `fragment` is in no valid word.
   */
  async findPosition(fragment) {
    if (!this.#positionCache.has(fragment)) {
      const kind = this.rules.variant === "classic" ? "prefixes" : "substrings";
      const file = await this.source.loadFragmentLabels(kind, fragment);
      if (file) this.#positionCache.set(fragment, await this.#buildFromLabels(fragment, file));
      else await this.#solveSubtree(fragment);
    }
    return this.#positionCache.get(fragment);
  }

  /**
   * Like `findPosition`, but throw if `fragment` is not a position.
   * @param {string} fragment
   */
  async requirePosition(fragment) {
    const position = await this.findPosition(fragment);
    if (!position) throw new Error(t("the site's data files do not agree"));
    return position;
  }

  /**
   * Return the position of each non-empty prefix of `text`, up to the first that is in no valid word.
   * @param {string} text
   */
  async findPrefixPositions(text) {
    const positions = [];
    let prefix = "";
    for (const letter of splitLetters(text)) {
      const position = await this.findPosition((prefix += letter));
      if (!position) break;
      positions.push(position);
    }
    return positions;
  }

  /**
   * @param {string} text
   * @returns {Promise<ValidWord | undefined>} The word, if it is valid under the rules and overrides.
   */
  async findValidWord(text) {
    const { banned, allowed } = this.overrides;
    if (countLetters(text) < this.rules.minLength || banned.includes(text)) return undefined;
    const word = await this.source.findWord(text);
    // An allowed word that the list lacks gets the best preference: the players asked for it.
    if (allowed.includes(text)) return word ?? { text, preference: -1, isOffensive: false };
    return word && isInVocabulary(word, this.rules.vocabulary) ? word : undefined;
  }

  /**
   * Return `fragment` if it is a word, or else the alphabetically first valid word that has it.
   * @param {string} fragment
   * @returns {Promise<string>}
   */
  async findFirstWord(fragment) {
    const { isWord, moves } = await this.requirePosition(fragment);
    if (isWord) return fragment;
    if (this.rules.variant === "classic") return this.findFirstWord(moves[0].fragment);
    const findFirstMatch = (/** @type {ValidWord[]} */ words, initial = "") =>
      words
        .map((word) => word.text)
        .filter((text) => text.startsWith(initial) && text.includes(fragment))
        .sort(compareCodePoints)[0];
    // A frequent fragment is in so many words that scanning by initial needs only a few shards.
    const isFrequent = await this.source.loadFragmentLabels("substrings", fragment);
    for (const initial of isFrequent ? splitLetters(this.alphabet).sort(compareCodePoints) : []) {
      const words = await this.#selectDescendantWords(
        await this.source.loadWordsWithPrefix(initial),
        fragment,
      );
      const match = findFirstMatch(words, initial);
      if (match) return match;
    }
    return findFirstMatch(await this.#loadDescendantWords(fragment));
  }

  /**
   * Return whether an override may invalidate the published label of `fragment`.
   * @param {string} fragment
   */
  #isAffectedByOverrides(fragment) {
    const { banned, allowed } = this.overrides;
    return [...banned, ...allowed].some(createDescendantFilter(fragment, this.rules.variant));
  }

  /**
   * Return the position of `fragment`, built from the labels of its moves in `file`.
   * @param {string} fragment
   * @param {LabelFile} file
   */
  async #buildFromLabels(fragment, file) {
    // An unpublished rule set has no labels, so every move is solved recursively.
    const labels = decodeLabels(file, this.rules);
    const children = await Promise.all(
      listChildFragments(fragment, this.rules.variant, this.alphabet).map((child) =>
        !labels || this.#isAffectedByOverrides(child) ? this.#findLabel(child) : labels.get(child),
      ),
    );
    const moves = children.filter((move) => move !== undefined);
    const mayBeWord =
      !labels || labels.get(fragment)?.isWord || this.overrides.allowed.includes(fragment);
    const word = mayBeWord ? await this.findValidWord(fragment) : undefined;
    const isInWord = word || moves.some((move) => move.fragment.includes(fragment));
    return isInWord ? evaluatePosition(fragment, moves, word, this.rules) : undefined;
  }

  /**
   * Return the label of `fragment`, without caching the positions below it if that saves work.
   * @param {string} fragment
   * @returns {Promise<Label | undefined>}
   */
  async #findLabel(fragment) {
    // Only margins, and the variants that build a word in any order, depend on unreachable words.
    const canPrune = this.rules.variant === "classic" && this.rules.players > 2;
    if (
      !canPrune ||
      this.#positionCache.has(fragment) ||
      (await this.source.loadFragmentLabels("prefixes", fragment))
    ) {
      return this.findPosition(fragment);
    }
    const words = omitExtensions(await this.#loadDescendantWords(fragment));
    await yieldToEventLoop();
    return solve(words, fragment, this.rules).get(fragment);
  }

  /**
   * Solve and cache every position from `fragment` on.
   * @param {string} fragment
   */
  async #solveSubtree(fragment) {
    const words = await this.#loadDescendantWords(fragment);
    await yieldToEventLoop();
    if (this.#positionCache.has(fragment)) return;
    this.#positionCache.set(fragment, undefined);
    for (const [key, position] of solve(words, fragment, this.rules)) {
      this.#positionCache.set(key, position);
    }
  }

  /**
   * Return the valid words that moves can make from `fragment`.
   * @param {string} fragment
   * @returns {Promise<ValidWord[]>}
   */
  async #loadDescendantWords(fragment) {
    const { variant } = this.rules;
    const loadWords =
      variant === "classic" ? this.source.loadWordsWithPrefix : this.source.loadWordsContaining;
    const orientations = new Set([
      fragment,
      variant === "superduper" ? reverseText(fragment) : fragment,
    ]);
    const wordLists = await Promise.all([...orientations].map((text) => loadWords(text)));
    return this.#selectDescendantWords(wordLists.flat(), fragment);
  }

  /**
   * Of `candidates` and the allowed words, return the valid ones that moves can make from `fragment`.
   * @param {Word[]} candidates
   * @param {string} fragment
   */
  async #selectDescendantWords(candidates, fragment) {
    const { variant, vocabulary, minLength } = this.rules;
    const isDescendant = createDescendantFilter(fragment, variant);
    const overriddenTexts = [...this.overrides.banned, ...this.overrides.allowed].filter(
      isDescendant,
    );
    const overriddenWords = await Promise.all(
      overriddenTexts.map((text) => this.findValidWord(text)),
    );
    const otherWords = candidates.filter(
      (word) =>
        isDescendant(word.text) &&
        isInVocabulary(word, vocabulary) &&
        countLetters(word.text) >= minLength &&
        !overriddenTexts.includes(word.text),
    );
    return [...otherWords, ...overriddenWords.filter((word) => word !== undefined)];
  }
}

/**
 * Return `words` without those that start with another of them, which are most of a long list.
 * @param {ValidWord[]} words
 */
function omitExtensions(words) {
  /** @type {ValidWord[]} */
  const retained = [];
  for (const word of words.sort((a, b) => (a.text < b.text ? -1 : 1))) {
    const previous = retained.at(-1);
    if (!previous || !word.text.startsWith(previous.text)) retained.push(word);
  }
  return retained;
}

/**
 * Return a tree over the site's data. It is cached, so returning to earlier rules solves nothing again.
 * @param {Rules} rules
 * @param {WordOverrides} overrides
 * @param {string} alphabet
 */
export function getGameTree(rules, overrides, alphabet) {
  const key = JSON.stringify([rules, overrides]);
  const tree = treeCache.get(key) ?? new GameTree(rules, alphabet, store, overrides);
  treeCache.delete(key);
  treeCache.set(key, tree);
  if (treeCache.size > MAX_CACHED_TREES) treeCache.delete([...treeCache.keys()][0]);
  return tree;
}

/**
 * @param {LabelFile} file
 * @param {Rules} rules
 * @returns {Map<string, Label> | undefined} The labels by fragment; undefined if `rules` has none.
 */
function decodeLabels({ endings, labels }, { variant, minLength, vocabulary, players }) {
  const rows = labels[[variant, minLength, vocabulary, players].join("/")];
  if (!rows) return undefined;
  return new Map(
    rows.map(([fragment, loserMask, plies, finalWordIndex, wordCount, bansToWin, bansToLose]) => {
      const label = {
        fragment,
        isWord: plies === 0,
        loserMask,
        outcome: getOutcome(countLetters(fragment), loserMask, players),
        plies,
        finalWord: decodeWord(...endings[finalWordIndex]),
        margin: wordCount ? { wordCount, bansToWin, bansToLose } : undefined,
      };
      return [fragment, label];
    }),
  );
}
