// Jotto between friends: link tokens, and random games whose links every party opens.
import assert from "node:assert/strict";
import { test } from "node:test";

import * as jotto from "../../site/assets/jotto/game.js";
import { resolveLink } from "../../site/assets/jotto/link-routing.js";
import { decodeToken, encodeToken } from "../../site/assets/jotto/link-token.js";
import { pickRandom } from "../../site/assets/lib/text.js";
import { GameSession } from "../../site/assets/play/game-session.js";
import { SaveStore } from "../../site/assets/play/save-store.js";
import { createBrowserStorage, seedRandom } from "./support.js";

const PAYLOADS = [
  { secret: "żółty", stats: { guesses: 7, hasGivenUp: false, takenBack: 2 } },
  { secret: "ghost", stats: { guesses: 0, hasGivenUp: true, takenBack: 0 } },
  { secret: "𐐨𐐩𐐩", stats: undefined },
];

test("a token round-trips any secret and stats", () => {
  for (const payload of PAYLOADS) assert.deepEqual(decodeToken(encodeToken(payload)), payload);
});

test("a truncated token is rejected", () => {
  for (const payload of PAYLOADS)
    assert.equal(decodeToken(encodeToken(payload).slice(0, -2)), undefined);
});

/** Return a player with empty storage, who created `invitationToken` if it is set. */
function createPlayer(invitationToken) {
  const store = new SaveStore("jotto", jotto.migrateGame, createBrowserStorage());
  const openLink = (link) =>
    resolveLink(new URLSearchParams(link), store, (token) => token === invitationToken);
  return { session: new GameSession(store, jotto.getUndoState), openLink };
}

/**
 * Play the game in `link` with random moves and undos. Return the number of guesses made until the
 * secret was first displayed, or Infinity if the player gave up.
 */
async function playRandomGame({ session, openLink }, link) {
  const { kind, payload } = openLink(link);
  assert.equal(kind, "new-game");
  const properties = {
    mode: "you",
    secret: payload.secret,
    token: link.secret,
    friend: payload.stats,
  };
  session.start(jotto.createGame(properties), session.store.buildKey(link.secret));
  let [moveCount, guessCount] = [0, undefined];
  for (let step = 0; step < 12 || !guessCount; step++) {
    const action = pickRandom(["undo", "undo", "miss", "miss", "find", "quit"]);
    if (action === "undo") session.undo();
    else if (jotto.getPhase(session.save.value) === "guess") {
      const guess = action === "find" ? payload.secret : `miss${moveCount}`;
      const giveUp = (game) => ({ ...game, hasGivenUp: true });
      const addGuess = (game) => ({ ...game, guesses: [...game.guesses, guess] });
      await session.applyMove(action === "quit" ? giveUp : addGuess);
      moveCount++;
      guessCount ??= { find: moveCount, quit: Infinity }[action];
    }
  }
  return guessCount;
}

test("every party sees the player with fewer guesses, undone ones included, as the winner", async (context) => {
  seedRandom(context, 25);
  const outcomes = new Set();
  for (let run = 0; run < 60; run++) {
    const invitationToken = encodeToken({ secret: "fjord" });
    const [inviter, replier, observer] = [
      createPlayer(invitationToken),
      createPlayer(),
      createPlayer(),
    ];
    const replierGuesses = await playRandomGame(replier, { secret: invitationToken });
    const replyToken = encodeToken({
      secret: "nymph",
      stats: jotto.getPlayerStats(replier.session.save.value),
    });
    await replier.session.applyMove((game) => ({ ...game, reply: replyToken }));

    const replyLink = { secret: replyToken, to: invitationToken };
    assert.equal(replier.openLink(replyLink).kind, "local-reply");
    const { kind, invitationWord } = observer.openLink(replyLink);
    assert.deepEqual([kind, invitationWord], ["foreign-reply", "fjord"]);
    assert.equal(
      observer.openLink({ secret: replyToken }).kind,
      "new-game",
      "an early release's reply has no `to`",
    );
    const inviterGuesses = await playRandomGame(inviter, replyLink);

    const stats = jotto.getPlayerStats(inviter.session.save.value);
    const resultLink = { secret: replyToken, result: encodeToken({ secret: "nymph", stats }) };
    const expected =
      inviterGuesses < replierGuesses ? "win" : inviterGuesses > replierGuesses ? "loss" : "draw";
    assert.equal(jotto.getGameOutcome(inviter.openLink(resultLink).save.value), expected);
    const route = observer.openLink(resultLink);
    assert.equal(jotto.getFriendOutcome(route.inviter, route.replier), expected);
    const { friendStats } = replier.openLink(resultLink);
    await replier.session.amend((game) => ({ ...game, friend: friendStats }));
    replier.session.undo();
    assert.equal(
      jotto.getGameOutcome(replier.session.save.value),
      { win: "loss", loss: "win" }[expected] ?? expected,
    );
    assert.equal(replier.openLink(resultLink).friendStats, undefined, "a result is recorded once");
    outcomes.add(expected);
  }
  assert.equal(outcomes.size, 3);
});
