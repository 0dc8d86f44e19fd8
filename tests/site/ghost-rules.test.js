// Ghost's logic, mostly against tests/cases/ghost.json, which the Python and SQL also pass.
import assert from "node:assert/strict";
import { test } from "node:test";

import { findBestLine, findFinalWord } from "../../site/assets/ghost/best-line.js";
import {
  answerChallenge,
  applyOverrides,
  createGame,
  playChallenge,
  playMove,
} from "../../site/assets/ghost/game.js";
import { chooseMove, findCandidateMoves } from "../../site/assets/ghost/levels.js";
import { findMarginBans } from "../../site/assets/ghost/margins.js";
import { solve } from "../../site/assets/ghost/minimax.js";
import { parseOverrides, serialiseOverrides } from "../../site/assets/ghost/overrides.js";
import { createTree, createWords, readCases } from "./support.js";

const DEFAULT_RULES = { variant: "classic", minLength: 4, players: 2, vocabulary: "all" };
const { lists, shown: lineCases } = readCases("ghost");

/** Return `words` with preferences in list order, offensive words last. */
const assignPreferences = (words) =>
  words.map((word, index) => ({ ...word, preference: index + word.isOffensive * words.length }));

for (const list of lists) {
  for (const { variant, min_length: minLength, players, ...expected } of list.rule_sets) {
    const rules = { variant, minLength, players, vocabulary: "all" };
    const words = createWords(list.words);
    const validWords = words.filter(({ text }) => [...text].length >= minLength);
    const caseName = `${list.name}, ${JSON.stringify(rules)}`;

    test(`position labels: ${caseName}`, async () => {
      assert.equal(solve(validWords, "", rules).size, expected.positions.length);
      for (const [fragment, isWord, , outcome, plies, bestMoves] of expected.positions) {
        for (const [root, frequentFragments] of [[""], [fragment], ["", [""]]]) {
          const tree = createTree(words, rules, undefined, frequentFragments);
          await tree.findPosition(root);
          const position = await tree.findPosition(fragment);
          assert.deepEqual(position, { ...position, isWord, outcome, plies, bestMoves });
        }
      }
    });

    test(`candidate moves of each level: ${caseName}`, async () => {
      const tree = createTree(words, rules);
      for (const { fragment, ...movesByLevel } of expected.levels) {
        for (const [level, expectedMoves] of Object.entries(movesByLevel)) {
          const moves = await findCandidateMoves(
            level,
            await tree.requirePosition(fragment),
            tree,
            players,
          );
          assert.deepEqual(
            moves.map((move) => move.fragment),
            expectedMoves,
          );
        }
      }
    });

    test(`loser of a challenge: ${caseName}`, async () => {
      const tree = createTree(words, rules);
      const seats = ["challenged", "challenger"].map((name) => ({ name, losses: 0 }));
      for (const [fragment, word, expectedLoser] of expected.challenges) {
        const challenged = await playChallenge(
          { ...createGame({ seats, variant }, 1), fragment },
          tree,
        );
        const { ending } = challenged.ending
          ? challenged
          : await answerChallenge(challenged, word, tree);
        assert.equal(seats[ending.loser].name, expectedLoser);
      }
    });
  }
}

test("the computer avoids a move that leads to an offensive word", async () => {
  const tree = createTree(
    assignPreferences(createWords(["abcd", "abed"], ["abcd"])),
    DEFAULT_RULES,
  );
  for (let run = 0; run < 20; run++) {
    assert.equal(await chooseMove("random", await tree.requirePosition("ab"), tree, 2), "abe");
  }
});

for (const {
  name,
  rules: { ban = [], allow = [], ...rules } = {},
  ...expected
} of lineCases.cases) {
  test(`best line and margin bans: ${name}`, async () => {
    const words = assignPreferences(createWords(lineCases.words, lineCases.offensive));
    const tree = createTree(words, { ...DEFAULT_RULES, ...rules }, { banned: ban, allowed: allow });
    const position = await tree.requirePosition(expected.fragment);
    assert.deepEqual(await findBestLine(position, tree), expected.line);
    assert.equal((await findFinalWord(position, tree)).text, expected.line.at(-1));
    const bans = position.margin && (await findMarginBans(expected.fragment, tree));
    assert.deepEqual(
      bans?.map(({ text }) => text),
      expected.bans,
    );
  });
}

const createLynxTree = ({ banned = [], allowed = [] } = {}) =>
  createTree(createWords(["lynx", "lynxes"]), DEFAULT_RULES, { banned, allowed });
const summariseState = ({ seats, turn, ending }) => [
  seats.map((seat) => seat.losses),
  turn,
  ending?.cause,
];
const LYN_GAME = {
  ...createGame({ ...DEFAULT_RULES, seats: [{ losses: 0 }, { losses: 4 }] }),
  fragment: "lyn",
  trail: ["", "l", "ly"],
  turn: 1,
};
const answerLynChallenge = async (word) =>
  answerChallenge(await playChallenge(LYN_GAME, createLynxTree()), word, createLynxTree());

test("banning the completed word resumes the round", async () => {
  const lost = await playMove(LYN_GAME, "lynx", createLynxTree());
  assert.deepEqual(summariseState(lost), [[0, 5], 1, "word"]);
  const resumed = await applyOverrides(lost, createLynxTree({ banned: ["lynx"] }));
  assert.deepEqual(summariseState(resumed), [[0, 4], 0, undefined]);
});

test("clearing a ban ends the round at that word, whatever followed it", async () => {
  const [tree, bannedTree] = [createLynxTree(), createLynxTree({ banned: ["lynx"] })];
  const lost = await playMove(LYN_GAME, "lynx", tree);
  const resumed = await applyOverrides(lost, bannedTree);
  assert.deepEqual(summariseState(await applyOverrides(resumed, tree)), summariseState(lost));
  const continued = await playMove(
    await playMove(resumed, "lynxe", bannedTree),
    "lynxeq",
    bannedTree,
  );
  for (const game of [continued, await playChallenge(continued, bannedTree)]) {
    assert.deepEqual(await applyOverrides(game, tree), await applyOverrides(lost, tree));
  }
});

test("allowing a rejected word makes the challenger lose, until that override is cleared", async () => {
  const rejected = await answerLynChallenge("lynch");
  assert.deepEqual(summariseState(rejected), [[1, 4], 0, "bluff"]);
  const accepted = await applyOverrides(rejected, createLynxTree({ allowed: ["lynch"] }));
  assert.deepEqual(summariseState(accepted), [[0, 5], 0, "wrong challenge"]);
  const stillAccepted = await applyOverrides(
    accepted,
    createLynxTree({ banned: ["lynxes"], allowed: ["lynch"] }),
  );
  for (const game of [accepted, stillAccepted]) {
    assert.deepEqual(
      summariseState(await applyOverrides(game, createLynxTree())),
      summariseState(rejected),
    );
  }
});

test("banning a valid word that answered a challenge reopens the challenge", async () => {
  const reopened = await applyOverrides(
    await answerLynChallenge("lynx"),
    createLynxTree({ banned: ["lynx"] }),
  );
  assert.deepEqual(summariseState(reopened), [[0, 4], 0, undefined]);
});

test("overrides in a URL are normalised, and invalid entries are ignored", () => {
  const query = new URLSearchParams("ban=Nth,hmm,,<b>&allow=hmm&allow=né");
  const index = { alphabet: "behmnt", folds: { N: "n", é: "e" } };
  assert.deepEqual(serialiseOverrides(parseOverrides(query, index)), {
    ban: "hmm,nth",
    allow: "ne",
  });
});
