// Tells readers where they are, and how old a date is.

import { element, find } from "./page.js";

/** How far down the window a heading may be and still count as reached. */
const READING_LINE = 100;

/** Marks the section being read in the table of contents. */
export function followContents() {
  const [contents] = find("[data-contents]", HTMLElement);
  if (!contents) return;
  const links = find("a", HTMLAnchorElement, contents);
  const headings = links.map((link) => document.getElementById(decodeURIComponent(link.hash.slice(1))));
  /** @type {HTMLAnchorElement | undefined} */
  let current;
  const update = () => {
    const reached = links[headings.findLastIndex((heading) => heading?.offsetParent && heading.getBoundingClientRect().top < READING_LINE)];
    if (reached === current) return;
    current?.removeAttribute("aria-current");
    current = reached;
    if (!current) return;
    current.ariaCurrent = "location";
    contents.scrollTop = current.offsetTop - contents.clientHeight / 2;
  };
  addEventListener("scroll", update, { passive: true });
  requestAnimationFrame(update);
}

/** The list of a folder's files is the same on each of their pages, so none is marked in it. */
export function markCurrentFile() {
  for (const link of find("[data-here] a", HTMLAnchorElement)) {
    if (link.pathname === location.pathname) link.ariaCurrent = "page";
  }
}

/** A build reads no clock, so only the browser can say how long ago a date was. */
export function showAges() {
  for (const date of find("time[data-ago]", HTMLElement)) {
    const days = Math.max(0, Math.floor((Date.now() - Date.parse(`${date.textContent}T00:00`)) / 86_400_000));
    /** @type {[number, Intl.RelativeTimeFormatUnit]} */
    const [count, unit] = days < 60 ? [days, "day"] : days < 730 ? [days / 30.4, "month"] : [days / 365, "year"];
    const age = new Intl.RelativeTimeFormat(document.documentElement.lang, { numeric: "auto" }).format(-Math.round(count), unit);
    date.closest("dd")?.append(element("span", { className: "quiet" }, ` · ${age}`));
  }
}
