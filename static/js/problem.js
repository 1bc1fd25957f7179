// On a phone, new feedback or a new hint would otherwise appear behind the keyboard.

let askedForHint = false;

document.addEventListener("submit", (event) => (askedForHint = event.submitter?.name === "hint"), true);

document.addEventListener("htmx:after:swap", () => {
  const news = document.querySelector(askedForHint ? "#hints > :last-child" : "#outcome > *");
  news?.scrollIntoView({ block: "nearest" });
});
