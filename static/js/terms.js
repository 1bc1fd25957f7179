// A term's note covers the text below it, so Escape shuts it and leaves the focus where it is.

addEventListener("keydown", ({ key, target }) => {
  if (key === "Escape" && target.matches(".term")) target.classList.add("dismissed");
});
for (const type of ["focusout", "click"])
  addEventListener(type, ({ target }) => target.classList.remove("dismissed"));
