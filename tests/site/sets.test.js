// The browser's set search. tests/games/sets/test_cases.py runs the same cases through the engines.
import assert from "node:assert/strict";
import { test } from "node:test";

import { compareCodePoints, sortLetters } from "../../site/assets/lib/text.js";
import { decodeClasses } from "../../site/assets/sets/classes.js";
import { FilteredSets } from "../../site/assets/sets/filtered-sets.js";
import cases from "../cases/sets.json" with { type: "json" };

/** Return the letter count and the range of word lengths of a shape such as "3x4" or "10:3". */
function parseShape(name) {
  const [first, shortest] = name.split(/[x:]/).map(Number);
  return name.includes("x")
    ? { letters: first * shortest, shortest, longest: shortest }
    : { letters: first, shortest, longest: first };
}

/** Return the classes of the shape's data file, which has only the words that a set can use. */
function createClasses(words, { shortest, longest }) {
  const eligibleWords = words.filter(
    (word) =>
      word.length >= shortest && word.length <= longest && new Set(word).size === word.length,
  );
  const zeros = "0".repeat(eligibleWords.length);
  return decodeClasses({ words: eligibleWords.join(" "), marks: zeros, steps: zeros }, {});
}

const formatSet = (set) =>
  set
    .map(({ words }) => sortLetters(words[0].text))
    .sort(compareCodePoints)
    .join(" ");

for (const { name, words, queries } of cases)
  for (const { shape: shapeName, include, without, letter_sets: expected } of queries)
    test(`${name}: ${shapeName} with [${include}] without [${without}]`, () => {
      const shape = parseShape(shapeName);
      const filter = { words: include, unused: [...without], vocabulary: "all" };
      const matches = new FilteredSets(createClasses(words.split(" "), shape), shape, filter);
      assert.equal(matches.countSets(), expected.length);
      const sets = matches.findMostCommon(expected.length + 1).map(formatSet);
      assert.deepEqual(sets.sort(compareCodePoints), expected);
    });
