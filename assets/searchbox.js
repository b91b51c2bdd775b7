// Searches as the visitor types, and keeps the query in the address.

import { find, root } from "./page.js";
import { resultList } from "./results.js";

const FIELDS = ["q", "group", "tag"];
const PAGE_SIZE = 10;
/** Browsers refuse to rewrite the address many times a second. */
const ADDRESS_MILLISECONDS = 250;

/** @type {ReturnType<typeof import("./search/index.js").openIndex> | undefined} */
let index;

/** The ranker loads when it is first wanted, since most visits only read. */
async function loadIndex() {
  const { openIndex } = await import("./search/index.js");
  return (index ??= openIndex(new URL("search/index.json", root)));
}

export function startSearch() {
  const [form] = find("form[data-search]", HTMLFormElement);
  if (!form) return;
  const [input] = find("input", HTMLInputElement, form);
  const controls = [input, ...find("select", HTMLSelectElement, form)];
  const value = (/** @type {string} */ name) => controls.find((control) => control.name === name)?.value.trim() ?? "";
  // A listing shows results in place of its skills. Other pages have them drop down from the box.
  const [place] = find("[data-results-here]", HTMLElement);
  const [browse] = find("[data-browse]", HTMLElement);
  const results = resultList(async () => {
    const shown = results.links().length;
    if (await search(shown + PAGE_SIZE)) results.links()[shown]?.focus();
  });
  (place ?? form).append(results.node);

  let latest = 0;
  let addressTimer = 0;

  /** Reports whether its results are shown: those of an overtaken search never are. */
  async function search(limit = PAGE_SIZE) {
    const turn = ++latest;
    const query = value("q");
    clearTimeout(addressTimer);
    addressTimer = setTimeout(writeAddress, ADDRESS_MILLISECONDS);
    try {
      const found = query ? await (await loadIndex()).search(query, { group: value("group"), tag: value("tag"), limit }) : undefined;
      if (turn !== latest) return false;
      if (found) results.show(found);
      else results.clear();
    } catch {
      if (turn !== latest) return false;
      results.fail();
    }
    if (browse) browse.hidden = query !== "";
    return true;
  }

  function writeAddress() {
    const address = new URL(location.href);
    for (const name of FIELDS) {
      if (value("q") && value(name)) address.searchParams.set(name, value(name));
      else address.searchParams.delete(name);
    }
    history.replaceState(null, "", address);
  }

  /** Puts the list away, and keeps a search that is still under way from bringing it back. */
  function close() {
    latest++;
    results.clear();
  }

  input.addEventListener("input", (event) => {
    if (!(event instanceof InputEvent && event.isComposing)) search();
  });
  input.addEventListener("compositionend", () => search());
  input.addEventListener("focus", () => {
    if (value("q") && !results.links().length) search();
    else loadIndex().catch(() => {}); // The search that needs it will say so.
  });
  for (const menu of controls.slice(1)) menu.addEventListener("change", () => search());
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (await search()) results.links()[0]?.focus();
  });
  results.node.addEventListener("click", writeAddress); // So that Back returns to these results.
  for (const request of find("[data-request]", HTMLAnchorElement)) {
    request.addEventListener("click", (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      input.value = request.textContent;
      search();
    });
  }
  for (const type of place ? [] : ["click", "focusin"]) {
    document.addEventListener(type, (event) => event.composedPath().includes(form) || close());
  }
  bindKeys(input, results.links, place ? () => {} : close);

  const asked = new URLSearchParams(location.search);
  for (const control of controls) control.value = asked.get(control.name) ?? control.value;
  if (document.querySelector("[data-missing]")) input.value ||= wordsOf(asked.get("missing") ?? location.pathname);
  if (value("q")) search();
}

/**
 * @param {HTMLInputElement} input
 * @param {() => HTMLElement[]} links
 * @param {() => void} close
 */
function bindKeys(input, links, close) {
  document.addEventListener("keydown", (event) => {
    // Safari ends a composition before its last key, which then has only this code to show for it.
    if (event.isComposing || event.keyCode === 229 || event.altKey) return;
    const stops = [input, ...links()];
    const at = stops.findIndex((stop) => stop === event.target);
    const isTyping = event.target instanceof Element && event.target.matches("input:not([type=radio]), textarea, select");
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.ctrlKey || event.metaKey ? event.key.toLowerCase() === "k" : event.key === "/" && !isTyping) {
      input.focus();
      input.select();
    } else if (at >= 0 && step && stops.length > 1) {
      stops[at + step]?.focus();
    } else if (at >= 0 && event.key === "Escape") {
      input.focus();
      close();
      if (at === 0) return; // The browser empties the box.
    } else {
      return;
    }
    event.preventDefault();
  });
}

/**
 * Returns the name of the skill, or else the last name, in a path that has no page.
 * @param {string} path
 */
function wordsOf(path) {
  const names = path.slice(root.pathname.length).split("/").filter(Boolean);
  const name = names[0] === "skills" ? names[1] : names.at(-1);
  return name && name !== "404.html" ? (new URLSearchParams(`n=${name}`).get("n") ?? "").replace(/\.html$/, "") : "";
}
