// When a request fails, the page stays as it is, with whatever was typed, and says why.

const notice = document.getElementById("notice");

document.addEventListener("htmx:after:request", (event) => {
  const { response, text } = event.detail.ctx;
  if (response.headers.has("Bonsai-Notice")) notice.innerHTML = text;
  else if (response.status >= 500) notice.textContent = notice.dataset.offline; // a proxy's page
  else return notice.replaceChildren();
  event.preventDefault();
});

document.addEventListener("htmx:error", () => (notice.textContent = notice.dataset.offline));
notice.addEventListener("click", () => notice.replaceChildren());
