/**
 * Encodes a secret word, and the sender's figures if they have played, as a base64url token. The
 * token is obfuscated against casual reading, not encrypted.
 *
 * The plaintext "7:ghost:" is the word "ghost" from a player who needed seven guesses. "7g" means
 * that they gave up after seven, and "7t2" that they made seven and undid two more.
 */
import { decodeText } from "../lib/letter-codec.js";

/** @typedef {{secret: string, stats?: import("./game.js").PlayerStats}} TokenPayload */

/**
 * XOR `bytes` with a linear congruential keystream from `seed`. The function is its own inverse.
 * @param {Uint8Array} bytes
 * @param {number} seed
 */
const applyKeystream = (bytes, seed) => bytes.map((byte) => byte ^ (seed = (seed * 73 + 41) & 255));

/**
 * @param {TokenPayload} payload
 * @param {number} seed One byte. It is random by default, so that one word gives different tokens.
 */
export function encodeToken({ secret, stats }, seed = Math.floor(Math.random() * 256)) {
  const giveUpFlag = stats?.hasGivenUp ? "g" : "";
  const undoField = stats?.takenBack ? `t${stats.takenBack}` : "";
  const plaintext = `${stats?.guesses ?? ""}${giveUpFlag}${undoField}:${decodeText(secret)}:`;
  const bytes = applyKeystream(new TextEncoder().encode(plaintext), seed);
  const base64 = btoa(String.fromCharCode(seed, ...bytes));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/**
 * @param {string} token
 * @returns {TokenPayload | undefined} Undefined if `token` is truncated or malformed.
 */
export function decodeToken(token) {
  try {
    const binary = atob(token.replaceAll("-", "+").replaceAll("_", "/"));
    const bytes = Uint8Array.from(binary, (character) => character.charCodeAt(0));
    const plaintext = new TextDecoder("utf-8", { fatal: true }).decode(
      applyKeystream(bytes.slice(1), bytes[0]),
    );
    const match = /^(?:(\d+)(g?)(?:t(\d+))?)?:([^:]+):$/.exec(plaintext);
    if (!match) return undefined;
    const [, guessCount, giveUpFlag, undoCount = "0", secret] = match;
    const stats = {
      guesses: Number(guessCount),
      hasGivenUp: giveUpFlag === "g",
      takenBack: Number(undoCount),
    };
    return { secret, stats: guessCount ? stats : undefined };
  } catch {
    return undefined;
  }
}
