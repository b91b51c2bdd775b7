// Puts the site's real address in install commands, and remembers the visitor's client.

import { element, find, root } from "./page.js";
import { words } from "./words.js";

/** The agents that `skills add -a` takes, and what people call them. */
const AGENTS = {
  "claude-code": "Claude Code",
  codex: "Codex",
  cursor: "Cursor",
  "gemini-cli": "Gemini CLI",
  "github-copilot": "GitHub Copilot",
  openclaw: "OpenClaw",
  opencode: "OpenCode",
  windsurf: "Windsurf",
};

export function completeInstallBox() {
  // A path may hold characters that a shell would act on.
  const path = root.pathname.replace(/[^\w/.%-]/g, (c) => `%${c.charCodeAt(0).toString(16).toUpperCase()}`);
  for (const address of find("[data-site]", HTMLElement)) address.textContent = root.origin + path;

  const way = memory("way");
  for (const tab of find("input[name=way]", HTMLInputElement)) {
    if (tab.value === way.get()) tab.checked = true;
    tab.addEventListener("change", () => way.set(tab.value));
  }
  for (const command of find("[data-way=npx-skills] code", HTMLElement)) offerAgents(command);
}

/** @param {HTMLElement} command */
function offerAgents(command) {
  const agent = memory("agent");
  const flag = element("span", {});
  const choices = Object.entries({ "": words.anyAgent, ...AGENTS }).map(([id, name]) => new Option(name, id, false, id === agent.get()));
  const menu = element("select", { ariaLabel: words.agent }, ...choices);
  const show = () => (flag.textContent = menu.value && ` -a ${menu.value}`);
  menu.addEventListener("change", () => {
    agent.set(menu.value);
    show();
  });
  show();
  command.append(flag);
  command.closest("[data-way]")?.append(menu);
}

/**
 * Returns a value that outlasts the page, if the browser allows storage.
 * @param {string} name
 */
function memory(name) {
  const key = `skillmanac-${name}`;
  /** @type {(use: () => string | null | void) => string | null | void} */
  const attempt = (use) => {
    try {
      return use();
    } catch {
      return null;
    }
  };
  return {
    get: () => attempt(() => localStorage.getItem(key)),
    set: (/** @type {string} */ value) => attempt(() => localStorage.setItem(key, value)),
  };
}
