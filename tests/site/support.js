import { readFileSync } from "node:fs";

import { GameTree } from "../../site/assets/ghost/game-tree.js";

/** Return the table of cases in tests/cases/`name`.json. */
export const readCases = (name) =>
  JSON.parse(readFileSync(new URL(`../cases/${name}.json`, import.meta.url)));

/** Return a `Word` for each of `texts`, all with the same tier and preference. */
export const createWords = (texts, offensive = []) =>
  texts.map((text) => ({ text, tier: 2, preference: 0, isOffensive: offensive.includes(text) }));

/** Return a `GameTree` over `words`. The label files of `frequentFragments` have no rule set. */
export function createTree(words, rules, overrides, frequentFragments = []) {
  const alphabet = [...new Set(words.flatMap(({ text }) => [...text]))].join("");
  const source = {
    loadFragmentLabels: async (_, fragment) =>
      frequentFragments.includes(fragment) ? { endings: [], labels: {} } : undefined,
    loadWordsWithPrefix: async (prefix) => words.filter(({ text }) => text.startsWith(prefix)),
    loadWordsContaining: async (fragment) => words.filter(({ text }) => text.includes(fragment)),
    findWord: async (query) => words.find(({ text }) => text === query),
  };
  return new GameTree(rules, alphabet, source, overrides);
}

/** Replace `Math.random` with a seeded generator for the rest of the test, and return it. */
export function seedRandom(context, seed) {
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  context.mock.method(Math, "random", random);
  return random;
}

/** An in-memory Web Storage. As in a browser, its keys are its own enumerable properties. */
export class MemoryStorage {
  getItem(key) {
    return this[key] ?? null;
  }
  setItem(key, value) {
    this[key] = value;
  }
  removeItem(key) {
    delete this[key];
  }
}

export const createBrowserStorage = () => ({
  localStorage: new MemoryStorage(),
  sessionStorage: new MemoryStorage(),
});
