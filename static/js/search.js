// Searches as the reader types, but not while an input method is still composing a word.

const PAUSE_MS = 90;
const form = document.getElementById("search");
const box = form.elements.q;
let searched = box.defaultValue;
let timer;

function search() {
  clearTimeout(timer);
  if (box.value.trim() === searched) return;
  searched = box.value.trim();
  form.dispatchEvent(new Event("typed"));
  for (const link of document.querySelectorAll(".languages a"))
    link.search = new URLSearchParams(searched ? { q: searched } : {});
}

function searchAfterPause(event) {
  clearTimeout(timer);
  if (!event.isComposing) timer = setTimeout(search, PAUSE_MS);
}

box.addEventListener("input", searchAfterPause);
box.addEventListener("compositionend", searchAfterPause);
// Safari submits on the Enter that confirms a conversion, so Enter never leaves the page.
form.addEventListener("submit", (event) => {
  event.preventDefault();
  search();
});
// After a failed request, the same words may be tried again.
for (const failure of ["htmx:error", "htmx:response:error"])
  form.addEventListener(failure, () => (searched = null));
// Words may have been typed, or put back by the browser, before htmx was listening.
addEventListener("pageshow", searchAfterPause);
