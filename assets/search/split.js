// Splits text into words exactly as build/search/split.go does.

const IDEOGRAPH = String.raw`(?:(?=\p{L})[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Hang}ー])`;
const LETTER = String.raw`(?:(?!${IDEOGRAPH}|\p{VS})[\p{L}\p{N}\p{M}])`;
const SIGN = String.raw`(?:(?<=(?<![a-z\d])[cf])(?:\+\+|#))`;

/** Finds a run of ideographs, which it captures, or a word. */
export const RUN = new RegExp(`(${IDEOGRAPH}+)|${LETTER}+${SIGN}?`, "gu");

/**
 * Removes differences of case and width. Go lowers "İ" and "Σ" by other rules.
 * @param {string} text
 */
export function fold(text) {
  return text.normalize("NFKC").replaceAll("İ", "i").toLowerCase().replaceAll("ς", "σ");
}

/**
 * Returns the words of a text. Han, kana and Hangul give each pair of neighbours.
 * @param {string} text
 */
export function split(text) {
  return [...fold(text).matchAll(RUN)].flatMap(([run, ideographs = ""]) => {
    const letters = [...ideographs];
    return letters.length > 1 ? letters.slice(1).map((letter, i) => letters[i] + letter) : [run];
  });
}

const IDEOGRAPHIC = new RegExp(`^${IDEOGRAPH}`, "u");

/** @param {string} word */
export const isIdeographic = (word) => IDEOGRAPHIC.test(word);

/**
 * Returns the two characters of an ideographic pair, and nothing for any other word.
 * @param {string} word
 */
export function characters(word) {
  const letters = [...word];
  return isIdeographic(word) && letters.length > 1 ? letters : [];
}
