/** The Puzzles page: today's puzzles, another day's at `?date=`, or a printable week at `?week=`. */
import { describeLetterRules } from "../lib/alphabet.js";
import { h, replaceContent } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { loadIndex, SITE_ROOT } from "../lib/store.js";
import { bindQueryState, getQueryParameter } from "../lib/url-state.js";
import { renderAlert, renderButton, renderNote, renderRow } from "../lib/widgets.js";
import { encodeWordFields, SaveStore } from "../play/save-store.js";
import { computeStreak, createAttempt, isFinished, WORD_FIELDS } from "./attempt.js";
import { createEmptyCard, createPuzzleCard } from "./card.js";
import { KINDS, loadCalendar } from "./data.js";
import { addDays, formatDate, getToday, isValidDate } from "./dates.js";
import { PuzzleHistory } from "./history.js";
import { formatStreak, renderShareCard } from "./share.js";
import { DAYS_PER_WEEK, renderWeeklySheet } from "./sheet.js";

/** @import { Index } from "../lib/store.js" */
/** @import { Attempt } from "./attempt.js" */
/** @typedef {(parameters: Record<string, string>) => void} Navigate */

/** At midnight the page stays on the old date if an unfinished puzzle had a move this recently. */
const IDLE_TIMEOUT_MS = 15 * 60_000;

/** @param {HTMLElement} container */
export async function start(container) {
  const [index, calendar] = await Promise.all([loadIndex(), loadCalendar()]);
  const migrate = (/** @type {unknown} */ stored) =>
    createAttempt(encodeWordFields(stored, WORD_FIELDS));
  const saves = new SaveStore(`wordlore ${SITE_ROOT.pathname} puzzles`, migrate, window);
  const puzzleHistory = new PuzzleHistory(saves, calendar);
  /** @type {(date: string) => Attempt[]} */
  const listRecentAttempts = (date) =>
    saves
      .readAll()
      .filter(({ value, savedAt }) => value.date === date && Date.now() - savedAt < IDLE_TIMEOUT_MS)
      .map(({ value }) => value);
  /** @type {(date: string) => string | undefined} */
  const holdIfPlaying = (date) =>
    listRecentAttempts(date).some((attempt) => attempt.begunOn === date && !isFinished(attempt))
      ? date
      : undefined;

  let renderedOn = getToday();
  // The date shown in place of today while a game continues past midnight. It is not in the URL,
  // so a reload on the next morning shows the new day.
  let heldDate =
    history.state?.chosenOn === renderedOn ? undefined : holdIfPlaying(addDays(renderedOn, -1));
  /** @type {(() => void) | undefined} */
  let syncFromStorage;

  const render = () => {
    renderedOn = getToday();
    const isSheet = Boolean(getQueryParameter("week"));
    const requestedDate = getQueryParameter(isSheet ? "week" : "date").trim();
    const error = requestedDate && validateDate(requestedDate, isSheet);
    const date = requestedDate && !error ? requestedDate : (heldDate ?? renderedOn);
    const dayView = isSheet ? undefined : createDayView(date, puzzleHistory, index, navigate);
    syncFromStorage = dayView?.syncFromStorage;
    replaceContent(
      container,
      error && renderAlert(error),
      dayView?.content ??
        renderWeeklySheet(date, calendar, index, renderWeekNavigation(date, navigate)),
    );
  };
  const pushQuery = bindQueryState(render);
  /** @type {Navigate} */
  const navigate = (parameters) => {
    heldDate = undefined;
    pushQuery(parameters, { chosenOn: getToday() });
  };
  for (const type of ["storage", "pageshow"]) addEventListener(type, () => syncFromStorage?.());

  // Poll for midnight: a single timeout would fire late on a device that has been suspended.
  setInterval(() => {
    if (getToday() !== renderedOn) heldDate = holdIfPlaying(renderedOn);
    else if (heldDate && !listRecentAttempts(heldDate).length) heldDate = undefined;
    else return;
    render();
  }, 1000);
}

/**
 * Return an error message if `date` is malformed or may not be shown yet, and otherwise false.
 * @param {string} date
 * @param {boolean} allowsFuture
 */
function validateDate(date, allowsFuture) {
  if (!isValidDate(date))
    return t("“%(text)s” is no date like %(example)s, so this is today.", {
      text: date,
      example: getToday(),
    });
  return !allowsFuture && date > getToday() && t("That day has not come yet, so this is today.");
}

/**
 * Return the URL parameters for `date`. Today has none, so a bookmark always opens the current day.
 * @param {string} date
 * @returns {Record<string, string>}
 */
const getDateParameters = (date) => (date >= getToday() ? {} : { date });

/**
 * @param {string} date
 * @param {Navigate} navigate
 */
function renderDateNavigation(date, navigate) {
  /** @type {(label: string, targetDate: string) => HTMLElement} */
  const renderDateButton = (label, targetDate) =>
    renderButton(label, () => navigate(getDateParameters(targetDate)), {
      disabled: !isValidDate(targetDate) || targetDate > getToday(),
    });
  return renderRow(
    renderDateButton(t("Day before"), addDays(date, -1)),
    renderDateButton(t("Day after"), addDays(date, 1)),
    date !== getToday() && renderDateButton(t("Today"), getToday()),
  );
}

/**
 * @param {string} startDate
 * @param {Navigate} navigate
 */
function renderWeekNavigation(startDate, navigate) {
  /** @type {(label: string, week: string) => HTMLElement} */
  const renderWeekButton = (label, week) =>
    renderButton(label, () => navigate({ week }), { disabled: !isValidDate(week) });
  return [
    renderWeekButton(t("Previous week"), addDays(startDate, -DAYS_PER_WEEK)),
    renderWeekButton(t("Next week"), addDays(startDate, DAYS_PER_WEEK)),
    renderButton(t("Back to the puzzles"), () => navigate(getDateParameters(startDate))),
  ];
}

/**
 * Return the content for `date`, and a function that applies changes made in another tab.
 * @param {string} date
 * @param {PuzzleHistory} puzzleHistory
 * @param {Index} index
 * @param {Navigate} navigate
 */
function createDayView(date, puzzleHistory, index, navigate) {
  const streakLabel = h("span", { class: "wl-muted" });
  const [storageWarning, shareCard] = [h("div"), h("div")];
  const getAttempts = () => KINDS.flatMap((kind) => puzzleHistory.getAttempt(date, kind) ?? []);
  const updateSummary = () => {
    const streak = computeStreak(puzzleHistory.listAttempts(), getToday());
    const sharedStreak = date === getToday() ? streak : 0;
    const warning = t("This browser cannot save the game, so keep the page open.");
    const attempts = getAttempts();
    replaceContent(streakLabel, streak > 0 && formatStreak(streak));
    replaceContent(storageWarning, !puzzleHistory.isPersisted && renderAlert(warning));
    replaceContent(
      shareCard,
      attempts.some(isFinished) && renderShareCard(date, attempts, sharedStreak),
    );
  };
  const saveAttempt = (/** @type {Attempt} */ attempt) => {
    puzzleHistory.saveAttempt(attempt, getToday());
    updateSummary();
  };
  const cards = KINDS.map((kind) => {
    const initialAttempt = puzzleHistory.getAttempt(date, kind);
    if (!initialAttempt) return createEmptyCard(kind);
    const getAttempt = () => puzzleHistory.getAttempt(date, kind) ?? initialAttempt;
    return createPuzzleCard(index, getAttempt, saveAttempt);
  });
  updateSummary();
  const [hasPuzzles, accentNote] = [getAttempts().length > 0, describeLetterRules(index)];
  const dateLabel = h("time", { datetime: date }, formatDate(date));
  const sheetButton = renderButton(t("A week's sheet to print"), () => navigate({ week: date }));
  return {
    content: [
      h("p", { class: "wl-lead wl-day" }, dateLabel, streakLabel),
      hasPuzzles && h("div", { class: "wl-screen-only" }, renderDateNavigation(date, navigate)),
      storageWarning,
      hasPuzzles && accentNote && renderNote(accentNote),
      cards.map((card) => card.element),
      shareCard,
      hasPuzzles && h("div", { class: "wl-screen-only" }, renderRow(sheetButton)),
    ],
    syncFromStorage() {
      for (const card of cards) card.render();
      updateSummary();
    },
  };
}
