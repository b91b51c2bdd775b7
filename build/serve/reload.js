// Reloads the page when the preview server has a newer edition of the site.

const events = new URL("events" + new URL(import.meta.url).search, import.meta.url);

/** @type {EventSource | undefined} */
let source;

/** A browser allows six connections to a server, so a hidden tab gives up its own. */
function listen() {
  source?.close();
  if (!document.hidden) {
    source = new EventSource(events);
    source.onmessage = () => {
      source?.close();
      location.reload();
    };
  }
}

document.addEventListener("visibilitychange", listen);
listen();
