// Shows the results of a search.

import { element, find, root } from "./page.js";
import { words } from "./words.js";

/**
 * @typedef {import("./search/index.js").Results} Results
 * @typedef {import("./search/index.js").Hit} Hit
 */

/**
 * Returns a list of results, with a line that screen readers announce.
 * @param {() => void} onMore
 */
export function resultList(onMore) {
  const status = element("p", { role: "status" });
  const list = element("ul", { className: "cards" });
  const more = element("button", { type: "button", hidden: true, onclick: onMore }, words.more);
  /** @type {(message: string, isCaution: boolean, hits?: Hit[], total?: number) => void} */
  const fill = (message, isCaution, hits = [], total = 0) => {
    status.textContent = message;
    status.className = isCaution ? "caution" : "";
    list.replaceChildren(...hits.map(item));
    more.hidden = hits.length >= total;
  };
  return {
    node: element("div", { className: "results" }, status, list, more),
    links: () => find("a", HTMLAnchorElement, list),
    clear: () => fill("", false),
    fail: () => fill(words.failed, true),
    /** @param {Results} results */
    show: ({ hits, total, weak }) => fill(!total ? words.none : weak ? words.weak : words.found(total), weak, hits, total),
  };
}

/** @param {Hit} hit */
function item({ name, page, summary, group, deprecated, why, notFor }) {
  const heading = element("div", {}, element("a", { href: new URL(page, root).href }, name));
  if (deprecated) heading.append(element("span", { className: "badge caution" }, words.deprecated));
  if (group) heading.append(element("span", { className: "aside" }, group));
  const row = element("li", {}, heading);

  const reason = why.map((piece) => piece.text).join("");
  const marked = why.map(({ text, marked }) => (marked ? element("mark", {}, text) : text));
  const at = reason ? summary.indexOf(reason) : -1;
  if (at >= 0) row.append(paragraph("", summary.slice(0, at), ...marked, summary.slice(at + reason.length)));
  else if (reason && reason.startsWith(summary.replace(/…$/, ""))) row.append(paragraph("", ...marked));
  else row.append(paragraph("", summary), ...(reason ? [paragraph("why", ...marked)] : []));
  if (notFor) row.append(paragraph("why caution", element("strong", {}, words.notFor), notFor));
  return row;
}

/** @type {(className: string, ...children: (Node | string)[]) => HTMLElement} */
const paragraph = (className, ...children) => element("p", { className }, ...children);
