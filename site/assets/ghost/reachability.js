/** Whether play can reach a fragment without completing a word first, as `hint ghost` decides it. */
import { listSubstrings, splitLetters } from "../lib/text.js";
import { compareByPreference } from "../lib/words.js";
import { listParentFragments } from "./rules.js";

/** @import { GameTree } from "./game-tree.js" */

/**
 * Return a word inside `fragment` that would have ended the round, or undefined if some sequence of
 * moves avoids all such words.
 * @param {string} fragment
 * @param {GameTree} tree
 */
export async function findBlockingWord(fragment, tree) {
  const { variant } = tree.rules;
  if (variant === "classic") {
    const prefixes = await tree.findPrefixPositions(splitLetters(fragment).slice(0, -1).join(""));
    return prefixes.find((position) => position.isWord)?.fragment;
  }
  const deadEnds = new Set();
  /** @type {(current: string) => Promise<boolean>} A depth-first search back to the empty fragment. */
  const isReachable = async (current) => {
    for (const parent of listParentFragments(current, variant)) {
      if (deadEnds.has(parent)) continue;
      const isPosition = fragment.includes(parent) || (await tree.findPosition(parent));
      if (isPosition && !(await tree.findValidWord(parent)) && (await isReachable(parent)))
        return true;
      deadEnds.add(parent);
    }
    return !current;
  };
  if (!(await tree.findPosition(fragment)) || (await isReachable(fragment))) return undefined;
  const properSubstrings = listSubstrings(fragment).slice(0, -1);
  const words = await Promise.all(properSubstrings.map((text) => tree.findValidWord(text)));
  return words.filter((word) => word !== undefined).sort(compareByPreference)[0]?.text;
}
