/**
 * Depth-first search for sets, as in the Python engines. It branches on the least frequent free
 * letters, and memoises the number of completions by the set of free letters.
 */
import { areDisjoint } from "./classes.js";

/** @import { WordClass } from "./classes.js" */

/** A search has visited more classes than its node budget allows. */
export class BudgetExceededError extends Error {}

/** The cost of one entry of the memo table, in nodes. */
const MEMO_ENTRY_COST = 50;

/**
 * Return the population count of a 32-bit integer.
 * @param {number} bits
 */
function countBits(bits) {
  bits -= (bits >>> 1) & 0x55555555;
  bits = (bits & 0x33333333) + ((bits >>> 2) & 0x33333333);
  return Math.imul((bits + (bits >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

export class SetSearch {
  /** @type {Map<number | string, number>} Completions by free letters and remaining count. */
  #memo = new Map();

  /**
   * @param {WordClass[]} classes
   * @param {number} minWordLength
   * @param {number} nodeBudget
   */
  constructor(classes, minWordLength, nodeBudget) {
    this.classes = classes.toSorted((a, b) => a.lowestBit - b.lowestBit || a.id - b.id);
    this.minWordLength = minWordLength;
    this.nodeBudget = nodeBudget;
  }

  /**
   * Return the number of ways to add `letterCount` letters to `partialSet`.
   * @param {WordClass[]} partialSet
   * @param {number} letterCount
   */
  countCompletions(partialSet, letterCount) {
    return letterCount ? this.#countSets(this.#findDisjoint(partialSet), letterCount) : 1;
  }

  /**
   * Call `visit` with each set that adds `letterCount` letters to `partialSet`.
   * @param {WordClass[]} partialSet
   * @param {number} letterCount
   * @param {(set: WordClass[]) => boolean} shouldPrune Whether to skip a set and its extensions.
   * @param {(set: WordClass[]) => void} visit
   */
  forEachCompletion(
    partialSet,
    letterCount,
    shouldPrune,
    visit,
    candidates = this.#findDisjoint(partialSet),
  ) {
    if (!letterCount) return visit(partialSet);
    if (!this.#countSets(candidates, letterCount)) return;
    this.#forEachBranch(candidates, letterCount, (candidate, index) => {
      const extendedSet = [...partialSet, candidate];
      if (shouldPrune(extendedSet)) return;
      const remaining = letterCount - candidate.letterCount;
      const successors = remaining ? this.#findSuccessors(candidates, index) : [];
      this.forEachCompletion(extendedSet, remaining, shouldPrune, visit, successors);
    });
  }

  /**
   * Return the number of disjoint subsets of `candidates` that have `letterCount` letters.
   * @param {WordClass[]} candidates
   * @param {number} letterCount
   * @returns {number}
   */
  #countSets(candidates, letterCount) {
    let count = 0;
    this.#forEachBranch(candidates, letterCount, (candidate, index, low, high) => {
      const remaining = letterCount - candidate.letterCount;
      if (!remaining) return count++;
      // A numeric key is faster, but holds only 53 bits: 46 letters and a 7-bit count.
      const key =
        high >>> 14
          ? `${high} ${low} ${remaining}`
          : (high * 2 ** 32 + (low >>> 0)) * 128 + remaining;
      let completionCount = this.#memo.get(key);
      if (completionCount === undefined) {
        this.nodeBudget -= MEMO_ENTRY_COST;
        completionCount = this.#countSets(this.#findSuccessors(candidates, index), remaining);
        this.#memo.set(key, completionCount);
      }
      count += completionCount;
    });
    return count;
  }

  /**
   * Call `visit` with each candidate that can be added next, its index, and the mask of the letters
   * that stay free. Free letters below the candidate's lowest bit are skipped for the whole branch.
   * @param {WordClass[]} candidates
   * @param {number} letterCount
   * @param {(candidate: WordClass, index: number, low: number, high: number) => void} visit
   */
  #forEachBranch(candidates, letterCount, visit) {
    let [low, high] = [0, 0];
    for (const candidate of candidates) {
      low |= candidate.low;
      high |= candidate.high;
    }
    for (let index = 0; index < candidates.length; index++) {
      const candidate = candidates[index];
      if (candidate.lowestBit < 32) low &= -1 << candidate.lowestBit;
      else [low, high] = [0, high & (-1 << candidate.lowestBit)];
      if (countBits(low) + countBits(high) < letterCount) return;
      const remaining = letterCount - candidate.letterCount;
      if (remaining === 0 || remaining >= this.minWordLength)
        visit(candidate, index, low & ~candidate.low, high & ~candidate.high);
    }
  }

  /**
   * Return the classes that share no letter with `partialSet`.
   * @param {WordClass[]} partialSet
   */
  #findDisjoint(partialSet) {
    this.#consumeBudget(this.classes.length);
    return this.classes.filter((wordClass) =>
      partialSet.every((member) => areDisjoint(wordClass, member)),
    );
  }

  /**
   * Return the candidates after `index` that share no letter with `candidates[index]`.
   * @param {WordClass[]} candidates
   * @param {number} index
   */
  #findSuccessors(candidates, index) {
    this.#consumeBudget(candidates.length - index);
    const { low, high } = candidates[index];
    const successors = [];
    for (let nextIndex = index + 1; nextIndex < candidates.length; nextIndex++) {
      const candidate = candidates[nextIndex];
      if (!((candidate.low & low) | (candidate.high & high))) successors.push(candidate);
    }
    return successors;
  }

  /** @param {number} nodeCount */
  #consumeBudget(nodeCount) {
    if ((this.nodeBudget -= nodeCount) < 0) throw new BudgetExceededError();
  }
}
