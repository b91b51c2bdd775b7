// Gives each block of code a button that copies it.

import { element, find } from "./page.js";
import { words } from "./words.js";

const CONFIRM_MILLISECONDS = 1500;

export function addCopyButtons() {
  for (const block of find("main pre", HTMLPreElement)) {
    const button = element("button", { type: "button", className: "copy", ariaLabel: words.copy, ariaLive: "polite" });
    const holder = element("div", { className: "copyable" });
    block.replaceWith(holder);
    holder.append(block, button);
    /** @param {boolean} done */
    const show = (done) => {
      button.classList.toggle("done", done);
      button.ariaLabel = done ? words.copied : words.copy;
    };
    button.addEventListener("click", async () => {
      try {
        await navigator.clipboard.writeText(block.textContent);
        show(true);
        setTimeout(show, CONFIRM_MILLISECONDS, false);
      } catch {
        // A site on plain http has no clipboard, so the visitor gets the text selected.
        getSelection()?.selectAllChildren(block);
      }
    });
  }
}
