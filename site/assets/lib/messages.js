/** The message catalogue. Each build overwrites this file; this default is English. */

export const locale = "en";

/** The plural form index of each count up to 199. A larger count uses 100 + its last two digits. */
export const plurals = Array.from({ length: 200 }, (_, count) => Number(count !== 1));

/** @type {Record<string, string[]>} For each English message, its translation by plural form. */
export const messages = {};
