// @ts-check
/**
 * Keeps right-to-left names from reordering the sentences that scripts write, by putting each
 * between Unicode's isolates. The server does the same for pages, in `core/bidi.py`.
 */

const LETTERS =
  "\\u0590-\\u08ff\\ufb1d-\\ufdff\\ufe70-\\ufefc\\u{10800}-\\u{10fff}\\u{1e800}-\\u{1efff}";
/** A word takes in any initial before it. Otherwise a full stop and a space end a run, as commas do. */
const WORD = `(?:[${LETTERS}]\\. )?[${LETTERS}][${LETTERS}\\u0300-\\u036f\\u200c\\u200d0-9]*`;
const RUN = new RegExp(`${WORD}(?:(?:['’"] ?|[-. _@+])${WORD})*`, "gu");
const CONTROLS = /[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]/g;

/**
 * @param {string} text
 * @returns {string} The text with its right-to-left runs isolated, and no other direction controls.
 */
export function isolated(text) {
  return text.replace(CONTROLS, "").replace(RUN, "\u2068$&\u2069");
}
