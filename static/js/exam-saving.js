// An exam's answers stay in this tab until the server has them, through a lost link or a reload.

const RETRY = 3000;
const paper = document.getElementById("paper");
const key = `exam ${paper.dataset.exam}`;
let retry;
let ended = false;

// By box, what differs from the answer that this page last saved.
function unsaved() {
  const fields = new FormData(paper);
  const boxes = [...fields].filter(([name]) => name.startsWith("answer-"));
  return boxes.filter(([name, text]) => text !== fields.get(name.replace("answer", "was")));
}

function keep() {
  const answers = ended ? [] : unsaved();
  if (answers.length) sessionStorage.setItem(key, JSON.stringify(answers));
  else sessionStorage.removeItem(key);
  return answers.length > 0;
}

const save = () => paper.dispatchEvent(new Event("change"));

paper.addEventListener("input", ({ target }) => {
  // No box can hold a new line, so this one is sent even if it returns to what it was.
  paper.elements[target.name.replace("answer", "was")].value = "\n";
  keep();
});
addEventListener("pagehide", () => {
  if (keep()) navigator.sendBeacon(paper.action, new URLSearchParams(new FormData(paper)));
});
// The bar says that a save failed. The site's own notice would cover the box at each retry.
paper.addEventListener("htmx:error", (event) => {
  if (unsaved().length && !event.detail.ctx.request.submitter) event.stopPropagation();
});
paper.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  clearTimeout(retry);
  ended ||= ctx.response?.status === 204;
  const behind = keep();
  const failed = behind && ctx.status !== "swapped";
  document.getElementById("unsaved").hidden = !failed;
  document.getElementById("tally").hidden = failed;
  const refused = ctx.response?.status >= 400 && ctx.response.status < 500;
  if (behind && !refused) retry = setTimeout(save, RETRY);
});

htmx.process(paper);
for (const [name, text] of JSON.parse(sessionStorage.getItem(key)) ?? [])
  if (paper.elements[name]) paper.elements[name].value = text;
if (keep()) save();
