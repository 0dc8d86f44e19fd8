// Multi-character letters: the codec, its use at the inputs and outputs, and typing them.
import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";

import * as ghost from "../../site/assets/ghost/game.js";
import * as jotto from "../../site/assets/jotto/game.js";
import { decodeToken, encodeToken } from "../../site/assets/jotto/link-token.js";
import { scoreGuess } from "../../site/assets/jotto/rules.js";
import { describeInvalidLetters, describeLigatures } from "../../site/assets/lib/alphabet.js";
import {
  decodeLetters,
  decodeText,
  encodeText,
  LetterCodec,
  listAlternativePrefixes,
  setActiveAlphabet,
} from "../../site/assets/lib/letter-codec.js";
import { foldText } from "../../site/assets/lib/text.js";
import { formatParameters } from "../../site/assets/lib/url-state.js";
import { LETTER_TIMEOUT_MS, LetterBuffer } from "../../site/assets/play/letter-buffer.js";
import { encodeWordFields, SaveStore } from "../../site/assets/play/save-store.js";
import { createBrowserStorage, readCases } from "./support.js";

const WELSH = {
  letterTexts: "a b c ch d dd e f ff g ng h i j l ll m n o p ph r rh s t th u w y".split(" "),
  boundaries: ["dan|gos"],
};
const encodeAlphabet = ({ letterTexts }) => letterTexts.map(encodeText).join("");

beforeEach(() => setActiveAlphabet(WELSH));

test("the codec agrees with the shared cases", () => {
  for (const { letters, boundaries, cases } of readCases("letters")) {
    const isEncoded = letters.some((letter) => [...letter].length > 1);
    setActiveAlphabet({ letterTexts: isEncoded ? letters : null, boundaries });
    for (const { text, split, joined } of cases) {
      assert.deepEqual(decodeLetters(encodeText(text)), split, text);
      if (split.every((letter) => letters.includes(letter)))
        assert.equal(decodeText(encodeText(text)), joined, text);
    }
  }
});

test("every short sequence of letters survives decoding and encoding", () => {
  const codec = new LetterCodec("d dz dzs s sz z zs".split(" "), ["z|ss", "s|zd"]);
  let words = [""];
  for (let length = 1; length <= 4; length++) {
    words = words.flatMap((word) => codec.letters.map((letter) => word + codec.encode(letter)));
    for (const word of words) assert.equal(codec.encode(codec.decode(word)), word);
  }
});

test("an alphabet of single characters is not encoded", () => {
  setActiveAlphabet({ letterTexts: null, boundaries: [] });
  assert.equal(foldText("L|l", { L: "l" }), "l|l");
  assert.equal(decodeText("\ue000"), "\ue000");
  assert.deepEqual(listAlternativePrefixes("l"), []);
});

test("input is folded before it is split, and scores count letters", () => {
  assert.deepEqual(decodeLetters(foldText("LLŵ", { L: "l", ŵ: "w" })), ["ll", "w"]);
  assert.equal(scoreGuess(encodeText("llaeth"), encodeText("halen")), 2);
});

test("a half-typed letter or boundary entry has alternative prefixes", () => {
  const listPrefixes = (text) => listAlternativePrefixes(text).map(decodeText);
  assert.deepEqual(listPrefixes("llaet"), ["llaeth"]);
  assert.deepEqual(listPrefixes("dang"), ["dangos"]);
  assert.deepEqual(listPrefixes("ll"), []);
  assert.deepEqual(listPrefixes("lla"), []);
});

test("messages, URLs and link tokens have ordinary text", () => {
  const [alphabet, word] = [encodeAlphabet(WELSH), encodeText("l|ll")];
  assert.match(describeInvalidLetters(encodeText("llak"), alphabet), /no “k”.*: a b c ch d dd e/);
  assert.deepEqual(describeLigatures(["ỻ", "œ"], { alphabet, folds: { ỻ: "ll", œ: "oe" } }), [
    "œ counts as 2 letters: o e.",
  ]);
  assert.equal(formatParameters({ at: word }), "at=l%7Cll");
  assert.equal(decodeToken(encodeToken({ secret: word })).secret, "l|ll");
});

const createGhostGame = (encode) => ({
  variant: "classic",
  seats: [{ level: "person", losses: 1 }],
  fragment: encode("dan|g"),
  trail: ["", "d", "da", "dan"].map(encode),
  rulings: { banned: [encode("llaeth")], allowed: [encode("l|ll")] },
  ending: { loser: 0, cause: "bluff", named: encode("dangosk") },
});
const createJottoGame = (encode) => ({
  mode: "both",
  secret: encode("llaeth"),
  guesses: [encode("ffordd")],
  typed: ["ffôrdd"],
  clues: [{ guess: encode("chwech"), score: 1 }],
  asked: encode("bach"),
  found: encode("llong"),
  revealed: encode("rhaff"),
  notes: { [encode("ll")]: "in", [encode("l")]: "out" },
});

for (const [name, createGame, wordFields] of [
  ["Ghost", createGhostGame, ghost.WORD_FIELDS],
  ["Jotto", createJottoGame, jotto.WORD_FIELDS],
]) {
  test(`a game of ${name} is saved as text, and resumes after the codes have changed`, () => {
    const browser = createBrowserStorage();
    const store = new SaveStore("game", (stored) => encodeWordFields(stored, wordFields), browser);
    const game = createGame(encodeText);
    store.write({ key: "game 1", value: game, past: [game], savedAt: 1, isClosed: false });
    assert.deepEqual(JSON.parse(browser.localStorage["game 1"]).value, createGame(String));

    setActiveAlphabet({ ...WELSH, letterTexts: ["z", ...WELSH.letterTexts] });
    const { value, past } = store.read("game 1");
    assert.notDeepEqual(value, game);
    assert.deepEqual([value, ...past], [createGame(encodeText), createGame(encodeText)]);
  });
}

/** Return the letters that `inputs` emit. A number is a pause in milliseconds. */
function typeKeys(timers, inputs) {
  const letters = [];
  const buffer = new LetterBuffer(
    ["dz", "dzs", "ll", "l·l"],
    (letter) => letters.push(letter),
    () => {},
  );
  for (const input of inputs) {
    if (typeof input === "number") timers.tick(input);
    else if (input === "Escape") buffer.clear();
    else buffer.push(input);
    timers.tick(1);
  }
  timers.reset();
  return letters;
}

for (const [inputs, expected] of [
  [["a"], ["a"]],
  [["l"], []],
  [["l", "l"], ["ll"]],
  [["l", "·", "l"], ["l·l"]],
  [["l", LETTER_TIMEOUT_MS], ["l"]],
  [
    ["l", "|", "l", "|"],
    ["l", "l"],
  ],
  [
    ["l", "a"],
    ["l", "a"],
  ],
  [
    ["l", "d", "z", "s"],
    ["l", "dzs"],
  ],
  [["d", 900, "z", 900, "s"], ["dzs"]],
  [["d", "z", LETTER_TIMEOUT_MS], ["dz"]],
  [["l", "Escape", LETTER_TIMEOUT_MS], []],
]) {
  test(`typing ${inputs.join(" ")} enters [${expected}]`, ({ mock }) => {
    mock.timers.enable({ apis: ["setTimeout"] });
    assert.deepEqual(typeKeys(mock.timers, inputs), expected);
  });
}
