// Fetches and reads the files that build/search/format.go describes.

/**
 * @typedef {object} Manifest
 * @property {number} format
 * @property {string[]} starts
 * @property {string[]} shards
 * @property {string[]} cards
 * @property {number} cardsPerFile
 * @property {number} documents
 * @property {string[]} stop
 * @property {number} unknown
 *
 * @typedef {object} Row
 * @property {string} key
 * @property {number} weight
 * @property {number} label
 * @property {number[]} postings A skill's number, its level, and so on.
 * @property {Map<number, number[]>} pairs Postings with scores, by the other stem's label.
 * @property {string[]} forms
 *
 * @typedef {object} Card
 * @property {string} id
 * @property {string} [name]
 * @property {string} page
 * @property {string} summary
 * @property {string} [group]
 * @property {string[]} [tags]
 * @property {boolean} [deprecated]
 * @property {string[]} [reasons]
 * @property {string[]} [notFor]
 *
 * @typedef {Awaited<ReturnType<typeof openStore>>} Store
 */

const FORMAT = 1;

/**
 * Loads a manifest, asking the server whether a cached one is still current.
 * Every other file is fetched once, when first needed; one that fails is
 * fetched again the next time.
 * @param {string | URL} manifestURL
 */
export async function openStore(manifestURL) {
  const response = await fetchFile(manifestURL, "no-cache");
  const version = await response.text();
  /** @type {Manifest} */
  const manifest = JSON.parse(version);
  if (manifest.format !== FORMAT) throw new Error(`${manifestURL} has another format: load the page again`);
  const { starts, cardsPerFile } = manifest;
  const bounds = starts.map(sortable);

  /**
   * @template T
   * @param {string} kind
   * @param {string[]} hashes
   * @param {(content: any) => T} read
   */
  const files = (kind, hashes, read) => {
    const loaders = hashes.map((hash, number) =>
      once(async () => read(await (await fetchFile(new URL(`${kind}${number}-${hash}.json`, response.url))).json())),
    );
    return (/** @type {number} */ number) => loaders[number]();
  };
  const shard = files("k", manifest.shards, readShard);
  const cards = files("c", manifest.cards, (/** @type {Card[]} */ content) => [...content]);
  const shardOf = (/** @type {string} */ key) => {
    const sought = sortable(key);
    return bounds.findLastIndex((bound) => bound <= sought);
  };

  return {
    manifest,
    version,
    stop: new Set(manifest.stop),

    /** Returns the row of a key or of a form's stem. @param {string} key */
    async find(key) {
      const stem = (await shard(shardOf(key))).stems.get(key) ?? key;
      return (await shard(shardOf(stem))).rows.get(stem);
    },

    /** Returns the rows whose keys start with a prefix, in order. @param {string} prefix */
    async scan(prefix) {
      const numbers = [shardOf(prefix)];
      while (starts[numbers[0] + numbers.length]?.startsWith(prefix)) numbers.push(numbers[0] + numbers.length);
      const shards = await Promise.all(numbers.map(shard));
      return shards.flatMap(({ rows }) => [...rows.values()].filter((row) => row.key.startsWith(prefix)));
    },

    /** @param {number} skill */
    card: async (skill) => (await cards(Math.floor(skill / cardsPerFile)))[skill % cardsPerFile],
  };
}

/**
 * Returns a function that runs load until it has once succeeded.
 * @template T
 * @param {() => Promise<T>} load
 */
export function once(load) {
  /** @type {Promise<T> | undefined} */
  let result;
  return () =>
    (result ??= load().catch((error) => {
      result = undefined;
      throw error;
    }));
}

/**
 * Makes strings compare by code point, as in Go: those beyond U+FFFF go last.
 * @param {string} key
 */
function sortable(key) {
  return key.replace(/[\ud800-\udbff]/g, "\uffff$&");
}

/**
 * @param {string | URL} url
 * @param {RequestCache} [cache]
 */
async function fetchFile(url, cache) {
  const response = await fetch(url, { cache });
  if (!response.ok) throw new Error(`${url}: HTTP ${response.status}`);
  return response;
}

/** @param {{rows: string[][], moved: Record<string, string>}} content */
function readShard(content) {
  /** @type {Map<string, Row>} */
  const rows = new Map();
  const stems = new Map(Object.entries(content.moved));
  for (const [key, numbers, pairs = "", ...forms] of content.rows) {
    const [weight, label, ...postings] = readDigits(numbers);
    rows.set(key, { key, weight, label, postings: accumulate(postings), pairs: readPairs(readDigits(pairs)), forms });
    for (const form of forms) stems.set(form, key);
  }
  return { rows, stems };
}

/**
 * Turns the distances in postings into the numbers of skills.
 * @param {number[]} postings
 */
function accumulate(postings) {
  for (let i = 2; i < postings.length; i += 2) postings[i] += postings[i - 2];
  return postings;
}

/** @param {number[]} numbers */
function readPairs(numbers) {
  /** @type {Map<number, number[]>} */
  const pairs = new Map();
  for (let at = 0; at < numbers.length; ) {
    const end = at + 2 + 2 * numbers[at + 1];
    pairs.set(numbers[at], accumulate(numbers.slice(at + 2, end)));
    at = end;
  }
  return pairs;
}

const BASE = 32;
const INNER_DIGIT = 59;
const LAST_DIGIT = 93;

/** @param {string} digits */
function readDigits(digits) {
  const numbers = [];
  for (let i = 0, number = 0, scale = 1; i < digits.length; i++) {
    const code = digits.charCodeAt(i);
    if (code < LAST_DIGIT) {
      number += (code - INNER_DIGIT) * scale;
      scale *= BASE;
    } else {
      numbers.push(number + (code - LAST_DIGIT) * scale);
      number = 0;
      scale = 1;
    }
  }
  return numbers;
}
