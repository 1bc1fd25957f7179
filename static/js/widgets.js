// Connects each widget's form to its fragments. The server does all the arithmetic.

const TYPING_PAUSE = 350;
const IDLE = 120;
const RETRY = 4000;
const MOST_KEPT = 200;
const CONTROLS = ":is(input, select)";

const fragments = new Map(); // address -> promise of its text; only good answers stay
const memory = new WeakMap(); // form -> its timers, and what the reader last did
const unremembered = new Set(); // forms whose settings are not yet in the address
const of = (form) => memory.get(form) ?? memory.set(form, {}).get(form);

function later(form, name, delay, action) {
  clearTimeout(of(form)[name]);
  of(form)[name] = setTimeout(action, delay);
}

// The form's query, as it would be if `changed` held `value`.
function queryOf(form, changed, value) {
  if (changed?.name === "preset") return new URLSearchParams(value);
  const query = new URLSearchParams();
  for (const control of form.querySelectorAll(`.widget-body ${CONTROLS}`)) {
    const rival = control.dataset.rival;
    const overruled = changed?.dataset.rival ? rival && control !== changed : rival === "derived";
    if (overruled || (control.type === "checkbox" && !control.checked)) continue;
    query.append(control.name, control.value);
  }
  if (changed?.name) query.set(changed.name, value);
  return query;
}

async function fetchFragment(address, options) {
  const kept = await fragments.get(address);
  // Not a real Response, whose body would arrive a frame later.
  if (kept) return { status: 200, headers: new Headers(), text: async () => kept };
  const answer = fetch(address, options);
  const text = answer.then((response) => response.ok && response.clone().text()).catch(() => {});
  fragments.set(address, text);
  if (fragments.size > MOST_KEPT) fragments.delete(fragments.keys().next().value);
  return answer;
}

// A few requests at most: both sides of each slider, further for the one in use, and the next step.
function prefetch(form) {
  if (navigator.connection?.saveData) return;
  const fetchAhead = (control, value) => {
    const address = `${form.getAttribute("hx-get")}?${queryOf(form, control, value)}`;
    const options = { priority: "low", signal: AbortSignal.timeout(10000) };
    if (!fragments.has(address)) fetchFragment(address, options).catch(() => {});
  };
  for (const button of form.querySelectorAll('[data-move="1"]:not([aria-disabled])'))
    fetchAhead(button, button.value);
  for (const slider of form.querySelectorAll('[type="range"]:not([step="any"])')) {
    for (const distance of slider === of(form).source ? [1, -1, 2, -2] : [1, -1]) {
      const moved = slider.cloneNode();
      moved.value = slider.value;
      moved.stepUp(distance);
      if (moved.value !== slider.value) fetchAhead(slider, moved.value);
    }
  }
}

// Puts the settings in the page's address and the language links, for a reload or a switch.
function remember() {
  const withSettings = (address) => {
    const url = new URL(address);
    for (const form of unremembered) {
      const query = form.querySelector(".widget-link").search.slice(1);
      if (form.closest(".widget-alone")) url.search = query;
      else url.searchParams.set(form.id, query);
    }
    return url;
  };
  if (!unremembered.size) return;
  for (const link of document.querySelectorAll(".languages a, .beside a"))
    link.href = withSettings(link.href);
  history.replaceState(history.state, "", withSettings(location));
  unremembered.clear();
}

function onInput(form, control, wait) {
  Object.assign(of(form), { source: control, latest: undefined, step: undefined });
  if (control.dataset.rival)
    for (const rival of form.querySelectorAll("[data-rival]"))
      rival.dataset.rival = rival === control ? "given" : "derived";
  const refresh = () => form.dispatchEvent(new Event("refresh"));
  clearTimeout(of(form).typing);
  if (wait) later(form, "typing", wait, refresh);
  else refresh();
}

function onRequest(form, ctx) {
  const button = ctx.request.submitter;
  const state = of(form);
  let value = button?.value;
  // A second press before the first is answered goes one step further.
  if (button?.dataset.move && state.step) value = String(Math.max(0, +state.step + +button.dataset.move));
  if (button?.name) state.source = button;
  clearTimeout(state.typing);
  Object.assign(state, { step: button?.name === "preset" ? undefined : value, latest: ctx });
  ctx.request.body = ctx.sourceEvent.detail ?? queryOf(form, button, value);
  ctx.query = ctx.request.body;
  ctx.fetch = fetchFragment;
}

function onFinish(form, ctx) {
  if (ctx !== of(form).latest) return;
  const stale = ctx.status !== "swapped";
  form.classList.toggle("stale", stale);
  of(form).step = undefined;
  const retry = () =>
    ctx === of(form).latest && form.dispatchEvent(new CustomEvent("refresh", { detail: ctx.query }));
  if (stale) return later(form, "idle", RETRY, retry);
  unremembered.add(form);
  later(form, "idle", IDLE, () => {
    remember();
    if (ctx.response.status === 200) prefetch(form);
  });
}

// Morphing must not move a slider in mid-drag, undo typing or shut a table.
htmx.registerExtension("widget-controls", {
  htmx_before_morph_attr(element, { attrName }) {
    if (!element.matches(".widget :is(input, select, option, details)")) return;
    return !["value", "checked", "selected", "open", "data-rival"].includes(attrName);
  },
});

// So controls follow the answer here: only that to the latest move, and not the one that made it.
function followAnswer(form, ctx) {
  if (ctx !== of(form).latest) return;
  form.querySelectorAll(`.widget-body ${CONTROLS}`).forEach((control, place) => {
    const { value, checked, rival } = ctx.controls[place];
    if (rival) control.dataset.rival = rival;
    if (control === of(form).source || (ctx.response.status !== 200 && control.type !== "hidden")) return;
    if (control.value !== value) control.value = value;
    control.checked = checked;
  });
}

function noteControls({ ctx, tasks }) {
  const controls = [...tasks[0].fragment.querySelectorAll(CONTROLS)];
  ctx.controls = controls.map(({ value, checked, dataset }) => ({ value, checked, ...dataset }));
}

const watcher = new IntersectionObserver(
  (entries) => entries.forEach(({ isIntersecting, target }) => isIntersecting && prefetch(target)),
  { rootMargin: "300px" },
);

document.addEventListener("click", ({ target }) => target.closest("a") && remember());
htmx.process(document.body); // so that the forms listen before any early input is replayed
for (const form of document.querySelectorAll("[data-widget]")) {
  form.addEventListener("input", ({ target, isComposing }) => {
    if (!isComposing) onInput(form, target, target.type === "text" && TYPING_PAUSE);
  });
  form.addEventListener("compositionend", ({ target }) => onInput(form, target, TYPING_PAUSE));
  form.addEventListener("htmx:config:request", ({ detail }) => onRequest(form, detail.ctx));
  form.addEventListener("htmx:before:swap", ({ detail }) => noteControls(detail));
  form.addEventListener("htmx:after:swap", ({ detail }) => followAnswer(form, detail.ctx));
  form.addEventListener("htmx:finally:request", ({ detail }) => onFinish(form, detail.ctx));
  watcher.observe(form);

  // On a slow link, the reader can move a control before this script arrives.
  const moved = [...form.querySelectorAll("input, option")].findLast((control) => {
    if (control.type === "checkbox") return control.checked !== control.defaultChecked;
    if (control.matches("option")) return control.defaultSelected && !control.selected;
    return control.value !== control.defaultValue;
  });
  if (moved) onInput(form, moved.closest("input, select"));
}
