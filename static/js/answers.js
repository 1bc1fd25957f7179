// Keeps feedback on screen, and true to the answer beside it.

// On a phone, new feedback or a new hint would otherwise appear behind the keyboard.
document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => {
  const news = ctx.request.submitter?.name === "hint" ? ".hints > :last-child" : ".outcome > .note, .outcome > h2";
  ctx.sourceElement.querySelector(news)?.scrollIntoView({ block: "nearest" });
});

document.addEventListener("change", ({ target }) => {
  if (!target.matches('.question [type="radio"]')) return;
  for (const verdict of target.form.querySelectorAll(".outcome > .note")) verdict.remove();
});
