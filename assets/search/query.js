// Finds the terms that a query's words stand for, as build/search/query.go does.

import { isIdeographic } from "./split.js";

/**
 * @typedef {import("./store.js").Store} Store
 * @typedef {import("./store.js").Row} Row
 * @typedef {{row: Row, worth: number}} Choice
 * @typedef {{word: string, choices: Choice[], isTypo?: boolean}} Slot A skill scores the best of the choices.
 * @typedef {{word: string, popularity: number}} Spelling
 */

const SHORT_QUERY = 4;
const TYPO_QUERY = 8;
const MAX_GUESSES = 6;
const MIN_TYPO = 4;
const MAX_ENDING = 4;
export const FULL_SHARE = 10;
const GUESS_SHARE = 8;
const COMPLETION_SHARE = 4;

/**
 * Turns words into slots, leaving out stop words.
 * @param {Store} store
 * @param {string[]} all
 * @returns {Promise<Slot[]>}
 */
export function read(store, all) {
  let content = all.filter((word) => !store.stop.has(word));
  if (!content.length) content = all.slice(-1);
  return Promise.all(
    content.map((word, i) => slot(store, word, i === content.length - 1 && word === all.at(-1), content.length)),
  );
}

/**
 * @param {Store} store
 * @param {string} word
 * @param {boolean} isLast
 * @param {number} queryLength
 * @returns {Promise<Slot>}
 */
async function slot(store, word, isLast, queryLength) {
  const known = await store.find(word);
  const choices = known ? [{ row: known, worth: known.weight * FULL_SHARE }] : [];
  if (isIdeographic(word)) return { word, choices };
  if (isLast && (!known || queryLength <= SHORT_QUERY)) {
    await guess(store, choices, await completions(store, word), known ? COMPLETION_SHARE : GUESS_SHARE);
  }
  if (choices.length) return { word, choices };

  const letters = [...word];
  if (queryLength <= TYPO_QUERY) await guess(store, choices, await repairs(store, letters), GUESS_SHARE);
  if (choices.length) return { word, choices, isTypo: true };
  for (let end = letters.length - 1; end >= Math.max(letters.length - MAX_ENDING, MIN_TYPO); end--) {
    const row = await store.find(letters.slice(0, end).join(""));
    if (row) return { word, choices: [{ row, worth: row.weight * GUESS_SHARE }] };
  }
  return { word, choices };
}

/**
 * Adds the most popular spellings to choices.
 * @param {Store} store
 * @param {Choice[]} choices
 * @param {Spelling[]} spellings
 * @param {number} share
 */
async function guess(store, choices, spellings, share) {
  const best = spellings.sort((a, b) => b.popularity - a.popularity).slice(0, MAX_GUESSES);
  for (const row of await Promise.all(best.map(({ word }) => store.find(word)))) {
    if (!row || choices.some((choice) => choice.row === row)) continue;
    choices.push({ row, worth: Math.min(row.weight, choices[0]?.row.weight ?? Infinity) * share });
  }
}

/**
 * @param {Store} store
 * @param {string} start
 */
async function completions(store, start) {
  return (await store.scan(`*${start}`)).map((row) => ({ word: row.key.slice(1), popularity: row.weight }));
}

/**
 * Returns the spellings that are one edit from a word.
 * @param {Store} store
 * @param {string[]} letters
 */
async function repairs(store, letters) {
  if (letters.length < MIN_TYPO || /\d/.test(letters[0])) return [];
  const half = (letters.length - 1) >> 1;
  const start = letters.slice(0, half).join("");
  const [sameStart, rows] = await Promise.all([
    completions(store, start),
    store.scan(`!${letters.slice(-half).reverse().join("")}`),
  ]);
  const sameEnd = rows
    .map((row) => ({ word: [...row.key.slice(1)].reverse().join(""), popularity: row.weight }))
    .filter(({ word }) => !word.startsWith(start));
  return [...sameStart, ...sameEnd].filter(({ word }) => isOneEdit([...letters], [...word]));
}

/**
 * Empties the arrays of what they have in common at both ends, and judges the rest.
 * @param {string[]} a
 * @param {string[]} b
 */
function isOneEdit(a, b) {
  while (a.length && a[0] === b[0]) a.shift(), b.shift();
  while (a.length && a.at(-1) === b.at(-1)) a.pop(), b.pop();
  return Math.max(a.length, b.length) <= 1 || (a.length === 2 && b.length === 2 && a[0] === b[1] && a[1] === b[0]);
}
