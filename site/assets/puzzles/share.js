/** A day's result as shareable text. It contains only counts, so it has no spoilers. */
import { h } from "../lib/dom.js";
import { t, tn } from "../lib/i18n.js";
import { buildPageUrl } from "../lib/url-state.js";
import { copyText, renderButton, renderPrimaryButton, renderRow } from "../lib/widgets.js";
import { isFinished, isSolved } from "./attempt.js";
import { TITLES } from "./labels.js";

/** @import { Attempt } from "./attempt.js" */

/** @param {number} dayCount */
export const formatStreak = (dayCount) =>
  tn("Streak: %(num)s day", "Streak: %(num)s days", dayCount);

/** @param {Attempt} attempt */
function formatAttempt(attempt) {
  const { puzzle, tries, hints } = attempt;
  const symbol = isSolved(attempt) ? "✓" : isFinished(attempt) ? "✗" : "○";
  const counts = [
    isSolved(attempt) && tn("%(num)s try", "%(num)s tries", tries.length),
    hints > 0 && tn("%(num)s hint", "%(num)s hints", hints),
  ];
  return [`${symbol} ${TITLES[puzzle.kind]}`, ...counts].filter(Boolean).join(" · ");
}

/**
 * @param {string} date
 * @param {Attempt[]} attempts The attempts of `date`.
 * @param {number} streak 0 omits the streak.
 */
export function renderShareCard(date, attempts, streak) {
  const lines = [
    t("Puzzles of %(date)s", { date }),
    ...attempts.map(formatAttempt),
    streak > 0 && formatStreak(streak),
    buildPageUrl("puzzles/", { date }),
  ];
  const text = lines.filter(Boolean).join("\n");
  const preview = h("p", { class: "wl-result" }, text);
  const copyButton = renderPrimaryButton(t("Copy the result"), async () => {
    getSelection()?.selectAllChildren(preview);
    copyButton.textContent = await copyText(text);
  });
  // navigator.share rejects if the user dismisses the share sheet, which is not an error.
  const shareText = () => navigator.share({ text }).catch(() => {});
  return h(
    "section",
    { class: "wl-card", "aria-label": t("Your result") },
    h("h2", {}, t("Your result")),
    preview,
    renderRow(copyButton, "share" in navigator && renderButton(t("Share"), shareText)),
  );
}
