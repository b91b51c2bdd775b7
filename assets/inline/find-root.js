const script = document.querySelector("script[src]")?.getAttribute("src") ?? "";
const here = new URL(".", location.href);
for (let folder = here, last = ""; folder.href !== last; last = folder.href, folder = new URL("..", folder)) {
  if ((await fetch(new URL(script, folder), { method: "HEAD" })).ok) {
    if (folder !== here) location.replace(`${folder}404.html?${new URLSearchParams({ missing: location.pathname })}`);
    break;
  }
}
export {};
