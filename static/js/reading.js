// Follows the reader: marks their section in the contents, and keeps it across a language switch.

const headings = [...document.querySelectorAll("article .heading > [id]")];
const entries = [...document.querySelectorAll(".contents a")];
let scheduled = false;

function follow() {
  scheduled = false;
  const line = innerHeight / 3;
  const passed = headings.filter((heading) => heading.getBoundingClientRect().top < line);
  const current = passed.at(-1);
  for (const link of document.querySelectorAll(".languages a")) {
    link.hash = current?.id ?? "";
    link.dataset.place = passed.length / (headings.length || 1);
  }
  const ids = new Set(passed.map((heading) => heading.id));
  const marked = entries.findLast((entry) => ids.has(decodeURIComponent(entry.hash.slice(1))));
  for (const entry of entries) entry.ariaCurrent = entry === marked ? "location" : null;
}

function schedule() {
  if (!scheduled) requestAnimationFrame(follow);
  scheduled = true;
}

// A translation may lack the section; then the one as far through it is the nearest.
const place = +sessionStorage.getItem("place");
sessionStorage.removeItem("place");
if (place && location.hash && !document.querySelector(":target"))
  headings[Math.max(0, Math.round(place * headings.length) - 1)]?.scrollIntoView();

document.querySelector(".languages")?.addEventListener("click", ({ target }) => {
  follow();
  sessionStorage.setItem("place", target.dataset.place);
});
addEventListener("scroll", schedule, { passive: true });
schedule();
