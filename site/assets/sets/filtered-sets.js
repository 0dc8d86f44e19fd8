/**
 * Counts and ranks the sets that include some words and exclude some letters.
 * tests/cases/sets.json tests this and the Python engines.
 */
import { isInVocabulary } from "../lib/words.js";
import { areDisjoint } from "./classes.js";
import { BudgetExceededError, SetSearch } from "./search.js";

/** @import { Vocabulary } from "../lib/words.js" */
/** @import { WordClass } from "./classes.js" */

/**
 * @typedef {object} Filter
 * @property {string[]} words Required words. One that is not a word of the shape is a prefix.
 * @property {string[]} unused Excluded letters.
 * @property {Vocabulary} vocabulary
 */

/** @typedef {{rarities: number[], ids: number[], set: WordClass[]}} RankedSet */

/** The number of classes that one search may visit, which takes a few seconds. */
const NODE_BUDGET = 6e8;
const MAX_SEEDS = 200_000;

/**
 * Return `set` with its sort keys.
 * @param {WordClass[]} set
 * @returns {RankedSet}
 */
const rankSet = (set) => ({
  rarities: set.map(({ rarity }) => rarity).sort((a, b) => b - a),
  ids: set.map(({ id }) => id).sort((a, b) => b - a),
  set,
});

/**
 * Compare lexicographically, padding the shorter array with zeros.
 * @param {number[]} a
 * @param {number[]} b
 */
function compareArrays(a, b) {
  for (let index = 0; index < a.length || index < b.length; index++) {
    const difference = (a[index] ?? 0) - (b[index] ?? 0);
    if (difference) return difference;
  }
  return 0;
}

/**
 * Compare by the rarest word, then the next rarest, and so on. Adding a word never improves a
 * set's rank, so a partial set's rank is a lower bound for its completions.
 * @param {RankedSet} a
 * @param {RankedSet} b
 */
const compareByRarity = (a, b) =>
  compareArrays(a.rarities, b.rarities) || compareArrays(a.ids, b.ids);

/**
 * Return the result of `callback`, or undefined if it exceeds the node budget.
 * @template T
 * @param {() => T} callback
 */
function tryWithinBudget(callback) {
  try {
    return callback();
  } catch (error) {
    if (error instanceof BudgetExceededError) return undefined;
    throw error;
  }
}

export class FilteredSets {
  /** @type {Map<number, SetSearch>} By the number of classes searched. */
  #searches = new Map();

  /**
   * @param {WordClass[]} classes Most frequent first.
   * @param {{letters: number, shortest: number}} shape
   * @param {Filter} filter
   */
  constructor(classes, shape, { words: terms, unused, vocabulary }) {
    this.shape = shape;
    /** The terms of the filter that are not a word of any class, and so match as prefixes. */
    this.prefixes = terms.filter(
      (term) => !classes.some(({ words }) => words.some((word) => word.text === term)),
    );
    const allowedClasses = classes.filter(
      ({ words }) =>
        words.some((word) => isInVocabulary(word, vocabulary)) &&
        !unused.some((letter) => words[0].text.includes(letter)),
    );
    const classesByTerm = terms.map((term) =>
      allowedClasses.filter(({ words }) =>
        words.some((word) => isInVocabulary(word, vocabulary) && this.matchesTerm(word.text, term)),
      ),
    );
    /** The partial sets that satisfy `terms`, from which the search starts. */
    this.seeds = enumerateSeeds(classesByTerm, shape);
    const [onlySeed = []] = this.seeds.length === 1 ? this.seeds : [];
    this.classes = allowedClasses.filter((wordClass) =>
      onlySeed.every((member) => areDisjoint(wordClass, member)),
    );
  }

  /**
   * @param {string} word
   * @param {string} term One of the filter's words or prefixes.
   */
  matchesTerm(word, term) {
    return word === term || (this.prefixes.includes(term) && word.startsWith(term));
  }

  /** Return the number of sets, or undefined if counting them exceeds the node budget. */
  countSets() {
    return tryWithinBudget(() => this.#countSetsAmong(this.classes.length));
  }

  /**
   * Return the `limit` most common sets, in order; fewer if the node budget is exceeded. Sets made
   * of the first n classes outrank all others, so n is increased until there are enough of them.
   * @param {number} limit
   */
  findMostCommon(limit) {
    let [classCount, searchedCount] = [0, 0];
    tryWithinBudget(() => {
      do {
        classCount = Math.min(Math.ceil(classCount * 1.4) + 20, this.classes.length);
        const setCount = this.#countSetsAmong(classCount);
        searchedCount = classCount;
        if (setCount >= limit) break;
      } while (classCount < this.classes.length);
    });
    // Include every class that ties with the last: one rare word outranks two equally rare ones.
    const lastRarity = this.classes[searchedCount - 1]?.rarity;
    const countWithTies = lastRarity
      ? this.classes.findLastIndex(({ rarity }) => rarity === lastRarity) + 1
      : searchedCount;
    return (
      tryWithinBudget(() => this.#findBestAmong(countWithTies, limit)) ??
      tryWithinBudget(() => this.#findBestAmong(searchedCount, limit)) ??
      []
    );
  }

  /**
   * Return the search of the first `classCount` classes, with a fresh budget, and its seeds.
   * @param {number} classCount
   */
  #prepareSearch(classCount) {
    const search =
      this.#searches.get(classCount) ??
      new SetSearch(this.classes.slice(0, classCount), this.shape.shortest, 0);
    this.#searches.set(classCount, search);
    search.nodeBudget = NODE_BUDGET;
    const endId = this.classes[classCount]?.id ?? Infinity;
    const isInEverySeed = (/** @type {WordClass} */ wordClass) =>
      this.seeds.every((seed) => seed.includes(wordClass));
    const isInRange = (/** @type {WordClass[]} */ seed) =>
      seed.every((member) => member.id < endId || isInEverySeed(member));
    return { search, seeds: this.seeds.filter(isInRange) };
  }

  /** @param {number} classCount */
  #countSetsAmong(classCount) {
    const { search, seeds } = this.#prepareSearch(classCount);
    return seeds.reduce(
      (sum, seed) => sum + search.countCompletions(seed, countMissingLetters(seed, this.shape)),
      0,
    );
  }

  /**
   * Return the `limit` best sets of the first `classCount` classes, by branch and bound.
   * @param {number} classCount
   * @param {number} limit
   */
  #findBestAmong(classCount, limit) {
    const { search, seeds } = this.#prepareSearch(classCount);
    /** @type {RankedSet[]} */
    let bestSets = [];
    /** @type {RankedSet | undefined} */
    let cutoff;
    const shouldPrune = (/** @type {WordClass[]} */ set) =>
      !!cutoff && compareByRarity(rankSet(set), cutoff) > 0;
    for (const seed of seeds) {
      if (shouldPrune(seed)) continue;
      search.forEachCompletion(seed, countMissingLetters(seed, this.shape), shouldPrune, (set) => {
        if (bestSets.push(rankSet(set)) < 2 * limit) return;
        bestSets = bestSets.sort(compareByRarity).slice(0, limit);
        cutoff = bestSets.at(-1);
      });
    }
    return bestSets
      .sort(compareByRarity)
      .slice(0, limit)
      .map(({ set }) => set);
  }
}

/**
 * @param {WordClass[]} partialSet
 * @param {{letters: number}} shape
 */
const countMissingLetters = (partialSet, { letters }) =>
  partialSet.reduce((remaining, member) => remaining - member.letterCount, letters);

/**
 * Return every partial set that has one matching class for each term. Two classes that match the
 * same prefix share a letter, so no set extends two seeds, and none is counted twice.
 * @param {WordClass[][]} classesByTerm
 * @param {{letters: number}} shape
 */
function enumerateSeeds(classesByTerm, shape) {
  /** @type {WordClass[][]} */
  let seeds = [[]];
  for (const classes of classesByTerm.toSorted((a, b) => a.length - b.length)) {
    seeds = seeds.flatMap((seed) =>
      seed.some((member) => classes.includes(member))
        ? [seed]
        : classes
            .filter(
              (wordClass) =>
                wordClass.letterCount <= countMissingLetters(seed, shape) &&
                seed.every((member) => areDisjoint(wordClass, member)),
            )
            .map((wordClass) => [...seed, wordClass]),
    );
    if (seeds.length > MAX_SEEDS) throw new BudgetExceededError();
  }
  return seeds;
}
