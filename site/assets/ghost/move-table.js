/** The explorer's table of moves. Its outcomes, lengths and order equal those of `hint ghost`. */
import { h, renderDeferred } from "../lib/dom.js";
import { formatNumber, t, translateRich, translateRichPlural } from "../lib/i18n.js";
import { countLetters } from "../lib/text.js";
import {
  joinContent,
  renderButton,
  renderNote,
  renderParagraph,
  renderTable,
} from "../lib/widgets.js";
import { findBestLine, findFinalWord } from "./best-line.js";
import { OUTCOME_VERBS, renderOutcomeBadge } from "./display.js";
import { findMarginBans, getMargin } from "./margins.js";
import { getFinisherOffset, getOutcome } from "./rules.js";

/** @import { Content } from "../lib/dom.js" */
/** @import { ExplorerContext } from "./explorer.js" */
/** @import { Position } from "./minimax.js" */

const OUTCOME_ORDER = ["win", "open", "loss"];

/**
 * Return each move with its outcome for the player who makes it, best first. Wins are ordered by
 * the largest margin and then the fewest plies; other moves by the most plies.
 * @param {Position} position
 * @param {number} playerCount
 */
function rankMoves({ fragment, moves, bestMoves }, playerCount) {
  return moves
    .map((move) => {
      const outcome = getOutcome(countLetters(fragment), move.loserMask, playerCount);
      const isBest = bestMoves.includes(move.fragment);
      const margin = outcome === "win" ? getMargin(move) : 0;
      return { move, outcome, isBest, margin, plies: move.plies + 1 };
    })
    .sort(
      (a, b) =>
        OUTCOME_ORDER.indexOf(a.outcome) - OUTCOME_ORDER.indexOf(b.outcome) ||
        Number(b.isBest) - Number(a.isBest) ||
        b.margin - a.margin ||
        (a.outcome === "win" ? a.plies - b.plies : b.plies - a.plies),
    );
}

/**
 * Return `word` and the player who completes it.
 * @param {Content} word
 * @param {number} seatOffset Counted from the player to move.
 * @param {number} playerCount
 */
function renderCompletion(word, seatOffset, playerCount) {
  if (seatOffset === 0) return translateRich("%(word)s, completed by you", { word });
  if (playerCount === 2) return translateRich("%(word)s, completed by your opponent", { word });
  if (seatOffset === 1) return translateRich("%(word)s, completed by the next player", { word });
  return translateRichPlural(
    "%(word)s, completed by the player %(num)s seat after you",
    "%(word)s, completed by the player %(num)s seats after you",
    seatOffset,
    { word },
  );
}

/**
 * Wrap `content` with its heading, which CSS displays on narrow screens where the column is hidden.
 * @param {Content} content
 */
const renderMarginCell = (content) => h("div", { "data-heading": t("Margin") }, content);

/**
 * Return the best line and the table of moves from `position`.
 * @param {Position} position
 * @param {ExplorerContext} context
 */
export function renderMoveTable(position, { tree, selectMove, renderWord }) {
  const { players } = tree.rules;
  const moves = rankMoves(position, players);
  const hasMargins = moves.some(({ margin }) => margin);

  const rows = moves.map(({ move, outcome, margin, plies }) => {
    const renderReason = async () => {
      const { text } = await findFinalWord(move, tree);
      return [
        outcome === "open" && h("small", { class: "wl-line" }, t("Up to the others. One ending:")),
        renderCompletion(
          renderWord(text),
          getFinisherOffset(position.fragment, text, players),
          players,
        ),
      ];
    };
    const renderBans = async () => {
      const words = (await findMarginBans(move.fragment, tree)).map(({ text }) => renderWord(text));
      return [`${formatNumber(margin)}: `, joinContent(words, " ")];
    };
    return [
      renderButton(move.fragment, () => selectMove(move.fragment), { class: "wl-button wl-word" }),
      renderOutcomeBadge(outcome, OUTCOME_VERBS[outcome]),
      plies,
      renderDeferred("…", renderReason),
      ...(hasMargins
        ? [margin > 0 && renderMarginCell(renderDeferred(`${formatNumber(margin)}: …`, renderBans))]
        : []),
    ];
  });
  const renderBestLine = async () => {
    const line = await findBestLine(position, tree);
    const steps = joinContent([...line.slice(0, -1), line.slice(-1).map(renderWord)], " → ");
    return renderParagraph(translateRich("The best line: %(steps)s", { steps }));
  };
  const headers = [t("You play"), t("Result"), t("Lasts"), t("Why"), t("Margin")];
  return [
    renderDeferred(renderParagraph("…"), renderBestLine),
    h(
      "div",
      { class: "wl-moves" },
      renderTable(t("Moves"), headers.slice(0, rows[0].length), rows),
    ),
    renderNote(
      t("“Lasts” counts the letters until the round ends, yours included."),
      " ",
      hasMargins &&
        t(
          "A winning move’s margin is the fewest words that the table must strike out to spoil it. One such list follows the number.",
        ),
    ),
  ];
}
