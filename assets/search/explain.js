// Says why a skill matches, as build/search/explain.go does, and marks the words.

import { RUN, characters, fold, split } from "./split.js";

/**
 * @typedef {import("./query.js").Slot} Slot
 * @typedef {{text: string, marked: boolean}} Piece
 */

/**
 * Returns the text of a card that is nearest the query, in pieces, and the
 * "not for" clause that is nearer still. Either may be empty.
 * @param {import("./store.js").Card} card
 * @param {Slot[]} slots
 */
export function explain(card, slots) {
  const reason = nearestReason(card, slots);
  const clause = nearest(card.notFor ?? [], slots);
  const isExcluded =
    clause.weight > reason.weight && clause.slots >= Math.min(slots.length, 2) && 4 * clause.slots >= slots.length;
  return { why: mark(reason.text, slots), notFor: isExcluded ? clause.text : "" };
}

/**
 * @param {import("./store.js").Card} card
 * @param {Slot[]} slots
 */
export function nearestReason(card, slots) {
  return nearest([...(card.reasons ?? []), card.summary], slots);
}

/**
 * Returns the first of the texts that hold the most of the query.
 * @param {string[]} texts
 * @param {Slot[]} slots
 */
function nearest(texts, slots) {
  let best = { text: "", weight: 0, slots: 0 };
  for (const text of texts) {
    const held = new Set(split(text).flatMap((word) => [word, ...characters(word)]));
    const found = slots.flatMap(
      ({ choices }) => choices.find(({ row }) => held.has(row.key) || row.forms.some((form) => held.has(form))) ?? [],
    );
    const weight = found.reduce((sum, { worth }) => sum + worth, 0);
    if (weight > best.weight) best = { text, weight, slots: found.length };
  }
  return best;
}

/**
 * Cuts a text into pieces that are words of the query and pieces that are not.
 * @param {string} text
 * @param {Slot[]} slots
 */
function mark(text, slots) {
  const wanted = new Set(slots.flatMap(({ choices }) => choices.flatMap(({ row }) => [row.key, ...row.forms])));
  /** @type {Piece[]} */
  const pieces = [];
  let end = 0;
  /** Takes the text up to an offset. @param {number} offset @param {boolean} marked */
  const take = (offset, marked) => {
    const last = pieces.at(-1);
    if (last?.marked === marked) last.text += text.slice(end, offset);
    else if (offset > end) pieces.push({ text: text.slice(end, offset), marked });
    end = offset;
  };
  // The sign of "C++" is only known by a letter in lower case; lowering ASCII moves no offset.
  for (const { 0: run, 1: ideographs, index } of text.replace(/[CF]/g, fold).matchAll(RUN)) {
    take(index, false);
    const parts = ideographs ? [...run] : [run];
    parts.forEach((part, i) => {
      const words = [part, (parts[i - 1] ?? "") + part, part + (parts[i + 1] ?? "")];
      take(end + part.length, words.some((word) => wanted.has(fold(word))));
    });
  }
  take(text.length, false);
  return pieces;
}
