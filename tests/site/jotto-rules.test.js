// Jotto's logic, mostly against tests/cases/jotto.json, which the Python and SQL also pass.
import assert from "node:assert/strict";
import { test } from "node:test";

import { evaluateGuesses, rankGuesses } from "../../site/assets/jotto/guess-ranking.js";
import { chooseConsistentGuess } from "../../site/assets/jotto/levels.js";
import {
  deduceLetters,
  filterByClues,
  findSuspectClues,
  scoreGuess,
} from "../../site/assets/jotto/rules.js";
import { createWords, readCases } from "./support.js";

const cases = readCases("jotto");

test("scores match the cases in both directions", () => {
  for (const [guess, target, expected] of cases.scores) {
    assert.deepEqual([scoreGuess(guess, target), scoreGuess(target, guess)], [expected, expected]);
  }
});

for (const position of cases.positions) {
  test(`hint: ${position.list}, ${JSON.stringify(position.clues)}`, () => {
    const { alphabet, words: texts, offensive } = cases.lists[position.list];
    const words = createWords(texts, offensive);
    const clues = position.clues.map(([guess, score]) => ({ guess, score }));
    const candidates = filterByClues(words, clues);
    assert.deepEqual(candidates, createWords(position.possible, offensive));
    assert.deepEqual(deduceLetters(candidates, alphabet), {
      lettersIn: position.letters_in,
      lettersOut: position.letters_out,
    });
    if (!candidates.length) {
      assert.deepEqual(findSuspectClues(words, clues).map(Object.values), position.suspects);
      return;
    }
    for (const [guess, expectedMean, expectedWorst] of position.prospects) {
      const [{ meanLeft, worstLeft }] = evaluateGuesses([guess], position.possible);
      assert.deepEqual([Number(meanLeft.toFixed(4)), worstLeft], [expectedMean, expectedWorst]);
    }
    assert.deepEqual(
      rankGuesses(words, position.possible, 5).map(({ guess }) => guess),
      position.best_guesses,
    );
    for (const [level, seed, expectedGuess] of position.casual_guesses) {
      assert.equal(chooseConsistentGuess(level, seed, words, clues), expectedGuess);
    }
  });
}

test("bitset scoring equals scoreGuess for an alphabet of more than 32 letters", () => {
  const toLetter = (value) => String.fromCodePoint(0x10400 + (value % 61));
  const words = Array.from({ length: 200 }, (_, n) =>
    [n, n * 7, n * n, n >> 1].map(toLetter).join(""),
  );
  const candidates = [...new Set(words)];
  for (const { guess, worstLeft } of evaluateGuesses(words, candidates)) {
    const scores = candidates
      .filter((word) => word !== guess)
      .map((word) => scoreGuess(guess, word));
    const partitionSizes = [0, 1, 2, 3, 4].map(
      (value) => scores.filter((score) => score === value).length,
    );
    assert.equal(worstLeft, Math.max(...partitionSizes));
  }
});
