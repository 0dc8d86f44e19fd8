/** Dates as ISO strings, such as "2027-03-14". Arithmetic is in UTC, which has no daylight saving. */
import { locale } from "../lib/messages.js";

const DAY_MS = 86_400_000;

/** @param {string} date */
const toTimestamp = (date) => Date.parse(`${date}T00:00Z`);

/** @param {number} timestamp */
const toIsoDate = (timestamp) => new Date(timestamp).toISOString().slice(0, 10);

/** Return the date in the player's time zone. */
export const getToday = (now = new Date()) =>
  toIsoDate(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate()));

/** @param {string} text */
export const isValidDate = (text) =>
  /^\d{4}-\d\d-\d\d$/.test(text) &&
  !Number.isNaN(toTimestamp(text)) &&
  toIsoDate(toTimestamp(text)) === text;

/**
 * @param {string} date
 * @param {number} dayCount
 */
export const addDays = (date, dayCount) => toIsoDate(toTimestamp(date) + dayCount * DAY_MS);

/**
 * @param {string} startDate
 * @param {string} endDate
 */
export const countDaysBetween = (startDate, endDate) =>
  (toTimestamp(endDate) - toTimestamp(startDate)) / DAY_MS;

/**
 * Return `date` with its weekday, in the site's locale.
 * @param {string} date
 */
export const formatDate = (date) =>
  new Date(toTimestamp(date)).toLocaleDateString(locale, { dateStyle: "full", timeZone: "UTC" });
