// Refreshes the page when its course is saved. Sent only by `bonsai serve --reload`.

const { changes, fingerprint } = document.querySelector("script[data-changes]").dataset;
const PAUSE_MS = 200;
let first;

async function isStale() {
  const response = await fetch(changes);
  if (!response.ok) return false;
  const version = await response.text();
  first ??= version;
  // The fingerprint catches a save made while this page was still loading.
  return version !== first || !version.startsWith(fingerprint);
}

async function watch() {
  // A server that is restarting is asked again.
  if (!document.hidden && (await isStale().catch(() => false))) location.reload();
  else setTimeout(watch, PAUSE_MS);
}

watch();
