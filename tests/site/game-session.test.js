// Saved games and undo. Both games are fuzzed with random moves, undos, reloads and a second tab.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import * as ghost from "../../site/assets/ghost/game.js";
import { NO_OVERRIDES, updateOverrides } from "../../site/assets/ghost/overrides.js";
import { listChildFragments } from "../../site/assets/ghost/rules.js";
import * as jotto from "../../site/assets/jotto/game.js";
import { filterByClues, scoreGuess } from "../../site/assets/jotto/rules.js";
import { pickRandom } from "../../site/assets/lib/text.js";
import { GameSession } from "../../site/assets/play/game-session.js";
import { SaveStore } from "../../site/assets/play/save-store.js";
import {
  createBrowserStorage,
  createTree,
  createWords,
  MemoryStorage,
  seedRandom,
} from "./support.js";

const GHOST_WORDS = ["abc", "abca", "acb", "bab", "bcab", "caab", "ccba"];
const treeCache = new Map();
function getTree({ variant, minLength }, overrides) {
  const key = JSON.stringify([variant, overrides]);
  const rules = { variant, minLength, vocabulary: "all", players: 2 };
  if (!treeCache.has(key))
    treeCache.set(key, createTree(createWords(GHOST_WORDS), rules, overrides));
  return treeCache.get(key);
}

const GHOST_DRIVER = {
  migrate: (stored) => ghost.migrateGame(stored, { ghost: {}, vocabularies: ["common", "all"] }),
  createGame: () =>
    ghost.createGame({
      seats: ["person", "random", "person"]
        .slice(pickRandom([0, 1]))
        .map((level) => ({ level, losses: pickRandom([0, 3, 4]) })),
      variant: pickRandom(["classic", "super", "superduper"]),
      minLength: 3,
      vocabulary: "all",
      rulings: NO_OVERRIDES,
      mustChallenge: pickRandom([true, false]),
    }),
  getComputerTransition({ ending, seats, turn }) {
    if (ending || seats[turn].level === "person") return undefined;
    return (game) => ghost.playComputerTurn(game, "random", getTree(game, game.rulings));
  },
  playRandomMove(game) {
    const tree = getTree(game, game.rulings);
    if (Math.random() < 0.15) {
      const action = pickRandom(["ban", "allow", "clear"]);
      const overrides = updateOverrides(game.rulings, action, pickRandom(["abc", "cba"]));
      return ghost.applyOverrides(game, getTree(game, overrides));
    }
    if (game.ending)
      return ghost.getActiveSeats(game).length > 1 ? ghost.startNextRound(game) : game;
    if (game.challenger !== undefined)
      return ghost.answerChallenge(game, pickRandom([...GHOST_WORDS, ""]), tree);
    if (game.fragment && Math.random() < 0.3) return ghost.playChallenge(game, tree);
    return ghost.playMove(
      game,
      pickRandom(listChildFragments(game.fragment, game.variant, "abc")),
      tree,
    );
  },
  /** Assert that each finished round cost exactly one penalty letter. Return how `game` ended. */
  checkInvariants(game, undoStack) {
    const states = [...undoStack, game];
    const sumLosses = ({ seats }) => seats.reduce((sum, seat) => sum + seat.losses, 0);
    const roundCount = states
      .slice(1)
      .filter((state, index) => state.opener !== states[index].opener).length;
    const [initialLosses, currentLosses] = [states[0], game].map(
      (state) => sumLosses(state) - Boolean(state.ending),
    );
    assert.equal(currentLosses - initialLosses, roundCount);
    assert.ok(game.seats.every((seat) => seat.losses >= 0 && seat.losses <= 5));
    assert.ok(game.ending || !ghost.isEliminated(game.seats[game.turn]));
    return ghost.getActiveSeats(game).length === 1 ? "won" : game.ending?.cause;
  },
};

const JOTTO_WORDS = ["abc", "bca", "abd", "ade", "def", "cff", "bbe"];
const PLAYER_WORD = "bca";

const JOTTO_DRIVER = {
  migrate: jotto.migrateGame,
  getUndoState: jotto.getUndoState,
  isFinalMove: (previous, game) =>
    game && jotto.hasGuessedSecret(game) && !jotto.hasGuessedSecret(previous),
  createGame: () =>
    jotto.createGame({ mode: "both", vocabulary: "all", secret: pickRandom(JOTTO_WORDS) }),
  getComputerTransition(game) {
    if (jotto.getPhase(game) !== "score" || game.asked !== undefined) return undefined;
    return () => ({
      ...game,
      asked: pickRandom(filterByClues(createWords(JOTTO_WORDS), game.clues))?.text ?? "",
    });
  },
  playRandomMove(game) {
    const [phase, error, turn] = [
      jotto.getPhase(game),
      jotto.findScoringError(game),
      game.clues.length,
    ];
    if (phase === "over") return game;
    if (Math.random() < 0.05) return { ...game, hasGivenUp: true };
    if (turn && Math.random() < 0.1)
      return jotto.applyScore(game, pickRandom([0, turn - 1]), pickRandom([0, 3]));
    if (phase === "correct") return jotto.applyScore(game, error.turn, error.correctScore);
    if (phase === "reveal" || game.asked === "") return { ...game, revealed: PLAYER_WORD };
    if (phase === "guess") {
      const unguessed = JOTTO_WORDS.filter((word) => !game.guesses.includes(word));
      return { ...game, guesses: [...game.guesses, pickRandom(unguessed)] };
    }
    const correctScore = game.asked === PLAYER_WORD ? "found" : scoreGuess(game.asked, PLAYER_WORD);
    return jotto.applyScore(game, turn, pickRandom([correctScore, correctScore, 1, 3]));
  },
  /** Assert that nobody had an extra turn, and that a win has correct scores. Return the outcome. */
  checkInvariants(game) {
    assert.ok(jotto.countComputerGuesses(game) <= game.guesses.length);
    const outcome = jotto.getPhase(game) === "over" ? jotto.getGameOutcome(game) : undefined;
    if (outcome === "win") {
      assert.ok(!game.hasGivenUp && game.guesses.at(-1) === game.secret);
      assert.equal(game.clues.length, game.guesses.length);
      assert.equal(filterByClues(createWords([PLAYER_WORD]), game.clues).length, 1);
    }
    return outcome;
  },
};

const ACTIONS = [
  ...Array(7).fill("move"),
  "double move",
  "double move",
  "undo",
  "undo",
  "reload",
  "new game",
];

/** Return `game` as JSON stores it, without the properties that an undo does not restore. */
const toSnapshot = (game) =>
  JSON.parse(JSON.stringify({ ...game, takenBack: 0, hasSeenSecret: undefined }));

for (const [name, driver, expectedEndings] of [
  ["Ghost", GHOST_DRIVER, ["bluff", "won", "word", "wrong challenge"]],
  ["Jotto", JOTTO_DRIVER, ["draw", "loss", "win"]],
]) {
  test(`${name} saves match the expected history under random actions in two tabs`, async (context) => {
    const random = seedRandom(context, 16);
    const endings = new Set();

    for (let run = 0; run < 30; run++) {
      const localStorage = new MemoryStorage();
      const openTab = (sessionStorage) => {
        const store = new SaveStore("game", driver.migrate, { localStorage, sessionStorage });
        const session = new GameSession(store, driver.getUndoState);
        session.resume();
        return session;
      };
      const sessions = [openTab(new MemoryStorage()), openTab(new MemoryStorage())];
      /** For each storage key, the expected undo stack followed by the current state. */
      const expectedHistories = new Map();

      for (let step = 0; step < 60; step++) {
        const tabIndex = Number(random() < 0.2);
        const session = sessions[tabIndex];
        const { save, store } = session;
        const action = save ? pickRandom(ACTIONS) : "new game";
        const history = expectedHistories.get(save?.key);
        const isStale = save && save.savedAt < store.read(save.key).savedAt;
        const computerTransition = save && driver.getComputerTransition(save.value);

        if (action === "new game") {
          session.exit(false);
          session.start(driver.createGame());
          expectedHistories.set(session.save.key, [toSnapshot(session.save.value)]);
        } else if (action === "reload") {
          sessions[tabIndex] = openTab(store.browser.sessionStorage);
          assert.equal(sessions[tabIndex].save.key, save.key);
        } else if (action === "undo") {
          const isFinal = driver.isFinalMove?.(...history.slice(-2));
          session.undo();
          if (!isStale && history.length > 1 && !isFinal) history.pop();
        } else if (computerTransition) {
          await session.amend(computerTransition);
          if (!isStale) history[history.length - 1] = toSnapshot(session.save.value);
        } else {
          const applyMove = () => session.applyMove(driver.playRandomMove);
          await Promise.all([applyMove(), action === "double move" && applyMove()]);
          if (!isStale) history.push(toSnapshot(session.save.value));
        }

        for (const [key, expected] of expectedHistories) {
          const { value, past } = store.read(key);
          assert.deepEqual([...past, value].map(toSnapshot), expected);
          endings.add(driver.checkInvariants(value, past));
        }
      }
    }
    assert.deepEqual([...endings].filter(Boolean).sort(), expectedEndings);
  });
}

test("every property of the games that release 0.4.0 saved is read back", () => {
  const fixtures = JSON.parse(readFileSync(new URL("games/saves-0.4.0.json", import.meta.url)));
  for (const [name, { localStorage: entries }] of Object.entries(fixtures)) {
    const [game, driver] = name.startsWith("ghost")
      ? ["ghost", GHOST_DRIVER]
      : ["jotto", JOTTO_DRIVER];
    const store = new SaveStore(
      `wordlore /dataset/site/ ${game}`,
      driver.migrate,
      createBrowserStorage(),
    );
    for (const [key, save] of Object.entries(entries))
      store.browser.localStorage.setItem(key, JSON.stringify(save));
    const [{ key, ...save }] = store.readAll();
    assert.deepEqual(save, entries[key], name);
  }
});

test("a Jotto game cannot be won after an ending that displayed the secret is undone", () => {
  const initial = jotto.createGame({ mode: "both", secret: "abc" });
  const missed = { ...initial, guesses: ["def"] };
  const win = { guesses: ["abc"], clues: [{ guess: "def", score: 0 }], revealed: "bca" };
  assert.equal(jotto.getGameOutcome({ ...jotto.getUndoState(initial, missed), ...win }), "win");
  for (const ending of [{ hasGivenUp: true }, { found: "bca" }]) {
    const undone = jotto.getUndoState(
      initial,
      jotto.getUndoState(missed, { ...missed, ...ending }),
    );
    assert.equal(jotto.getGameOutcome({ ...undone, ...win }), "loss");
  }
});

test("only closed saves are evicted", () => {
  const store = new SaveStore("game", (game) => game, createBrowserStorage());
  const session = new GameSession(store);
  for (let id = 0; id < 50; id++) {
    session.start({ id });
    session.exit(id % 2 === 1);
  }
  const countSaves = (isClosed) =>
    store.readAll().filter((save) => save.isClosed === isClosed).length;
  assert.deepEqual([countSaves(false), countSaves(true)], [25, 20]);
});

test("a game is playable when storage is unavailable", async () => {
  const session = new GameSession(new SaveStore("game", (game) => game, {}));
  session.start({ id: 1 });
  await session.applyMove(() => ({ id: 2 }));
  assert.deepEqual([session.save.value, session.isPersisted], [{ id: 2 }, false]);
});
