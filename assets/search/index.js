// Ranks skills for a query, with the same results as build/search/search.go.
// Nothing in this folder touches the DOM.

import { explain, nearestReason } from "./explain.js";
import { FULL_SHARE, read } from "./query.js";
import { characters, fold, split } from "./split.js";
import { once, openStore } from "./store.js";

/**
 * @typedef {import("./store.js").Store} Store
 * @typedef {import("./store.js").Row} Row
 * @typedef {import("./query.js").Slot} Slot
 *
 * @typedef {object} Filter
 * @property {string} [tag] Only skills with this tag, in any case.
 * @property {string} [group] Only skills of this group.
 * @property {number} [limit] How many hits; 10 by default. Each costs a download.
 *
 * @typedef {object} Hit
 * @property {string} id
 * @property {string} name
 * @property {string} page Relative to the site's root.
 * @property {number} score
 * @property {string} summary
 * @property {string} group
 * @property {string[]} tags
 * @property {boolean} deprecated
 * @property {import("./explain.js").Piece[]} why The pieces of one trigger or sentence; none if only the name or body matched.
 * @property {string} notFor The "not for" clause that the query falls under, or "".
 *
 * @typedef {object} Results
 * @property {Hit[]} hits The best first. A query with no words has none.
 * @property {number} total How many skills match at all.
 * @property {boolean} weak Nothing matches well, though there may be hits.
 */

const DEFAULT_LIMIT = 10;
const MAX_QUERY_WORDS = 200;
const REPEAT_SHARE = 3;
const PART_SHARE = 2;
const PAIR_UNIT = 32;
const TOP_LEVEL = 63;
const GOOD_SCORE = 17;
const GOOD_COVER = 60;
const LONG_QUERY = 4;

/**
 * Returns an index that loads nothing until it is searched. Searches may
 * overlap, and may finish in any order.
 *
 * A search rejects if any file that it needs fails to load, and the next one
 * tries that file again. If the failure comes from a deploy that replaced the
 * index, the search starts over on the new one; it never mixes the two.
 * @param {string | URL} manifestURL The site's "search/index.json".
 */
export function openIndex(manifestURL) {
  let store = once(() => openStore(manifestURL));
  return {
    /** @type {(query: string, filter?: Filter) => Promise<Results>} */
    async search(query, filter = {}) {
      const current = await store();
      try {
        return await search(current, query, filter);
      } catch (error) {
        const latest = await openStore(manifestURL);
        if (latest.version === current.version) throw error;
        store = async () => latest;
        return search(latest, query, filter);
      }
    },
  };
}

/**
 * @param {Store} store
 * @param {string} query
 * @param {Filter} filter
 */
async function search(store, query, { tag, group, limit = 0 }) {
  const all = split(query).slice(0, MAX_QUERY_WORDS);
  const keys = [`@${fold(tag || "")}`, `/${group || ""}`].filter((key) => key.length > 1);
  const [sequence, singles, named, ...allowed] = await Promise.all([
    read(store, all),
    characterSlots(store, all),
    holders(store, `=${all.join("")}`),
    ...keys.map((key) => holders(store, key)),
  ]);
  const slots = merge(sequence);
  const scores = new Float64Array(store.manifest.documents);
  addSlots(scores, [...slots, ...singles]);
  addPairs(scores, sequence);
  const best = scores.reduce((a, b) => Math.max(a, b), 0);
  for (const skill of named) scores[skill] += best + 1;

  const ranked = [...scores.keys()]
    .filter((skill) => scores[skill] && allowed.every((set) => set.has(skill)))
    .sort((a, b) => scores[b] - scores[a]);
  const hits = await Promise.all(
    ranked.slice(0, limit > 0 ? limit : DEFAULT_LIMIT).map(async (skill) => {
      const card = await store.card(skill);
      const { id, name = id, page, summary, group = "", tags = [], deprecated = false } = card;
      return { id, name, page, score: scores[skill], summary, group, tags, deprecated, ...explain(card, slots) };
    }),
  );
  const weak = !ranked.length || (!named.has(ranked[0]) && (await isWeak(store, ranked[0], scores, slots)));
  return { hits, total: ranked.length, weak };
}

/**
 * Returns the skills that a key leads to.
 * @param {Store} store
 * @param {string} key
 */
async function holders(store, key) {
  return new Set((await store.find(key))?.postings.filter((_, i) => i % 2 === 0));
}

/**
 * Keeps one slot for each term. A term that recurs counts a little more.
 * @param {Slot[]} sequence
 */
function merge(sequence) {
  /** @type {Slot[]} */
  const slots = [];
  for (const { word, choices, isTypo } of sequence) {
    const same = slots.find((other) => other.word === word || (choices[0] && other.choices[0]?.row === choices[0].row));
    if (!same) slots.push({ word, choices: choices.map((choice) => ({ ...choice })), isTypo });
    else if (same.choices[0]) same.choices[0].worth += same.choices[0].row.weight * REPEAT_SHARE;
  }
  return slots;
}

/**
 * Returns a slot for each character of the ideographic pairs.
 * @param {Store} store
 * @param {string[]} all
 */
async function characterSlots(store, all) {
  const distinct = new Set(all.filter((word) => !store.stop.has(word)).flatMap(characters));
  const rows = await Promise.all([...distinct].map(store.find));
  return rows.flatMap((row) => (row ? { word: row.key, choices: [{ row, worth: row.weight * PART_SHARE }] } : []));
}

/**
 * @param {Float64Array} scores
 * @param {Slot[]} slots
 */
function addSlots(scores, slots) {
  const best = new Float64Array(scores.length);
  for (const { choices } of slots) {
    for (const { row: { postings }, worth } of choices) {
      for (let i = 0; i < postings.length; i += 2) {
        const gain = Math.max(worth * postings[i + 1] - best[postings[i]], 0);
        scores[postings[i]] += gain;
        best[postings[i]] += gain;
      }
    }
    best.fill(0);
  }
}

/**
 * Rewards the skills that have two neighbours of the query side by side, in either order.
 * @param {Float64Array} scores
 * @param {Slot[]} sequence
 */
function addPairs(scores, sequence) {
  const seen = new Set();
  /** @type {(holder: Row, other: Row) => void} */
  const add = ({ key, pairs }, other) => {
    if (seen.has(`${key} ${other.key}`)) return;
    seen.add(`${key} ${other.key}`);
    const postings = pairs.get(other.label) ?? [];
    for (let i = 0; i < postings.length; i += 2) scores[postings[i]] += postings[i + 1] * PAIR_UNIT * FULL_SHARE;
  };
  for (let i = 1; i < sequence.length; i++) {
    for (const a of sequence[i - 1].choices) {
      for (const b of sequence[i].choices) {
        add(a.row, b.row);
        add(b.row, a.row);
      }
    }
  }
}

/**
 * Reports whether the best skill matches a small part of the query.
 * @param {Store} store
 * @param {number} best
 * @param {Float64Array} scores
 * @param {Slot[]} slots
 */
async function isWeak(store, best, scores, slots) {
  const unknown = store.manifest.unknown * FULL_SHARE;
  const possible = slots.reduce((sum, { choices, isTypo }) => sum + (choices[0] && !isTypo ? choices[0].worth : unknown), 0);
  return (
    100 * scores[best] < GOOD_SCORE * TOP_LEVEL * Math.min(possible, LONG_QUERY * unknown) &&
    100 * nearestReason(await store.card(best), slots).weight < GOOD_COVER * possible
  );
}
