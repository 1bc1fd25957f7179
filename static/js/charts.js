// Draws each .chart from its data-figure. plotly is large, so it loads when a chart comes near.

const drawn = new WeakMap();
const near = new WeakSet();
let plotly;

function loadPlotly() {
  plotly ??= new Promise((resolve, reject) => {
    const script = document.createElement("script");
    script.src = new URL("../vendor/plotly.js", import.meta.url);
    script.fetchPriority = "low";
    script.onload = () => resolve(window.Plotly);
    script.onerror = () => {
      plotly = undefined;
      reject();
    };
    document.head.append(script);
  });
  return plotly;
}

// A figure without its last trace, if that is a single point on fixed axes.
function backdrop(figure) {
  if (!figure) return;
  const { data, layout } = JSON.parse(figure);
  if (data.at(-1)?.x.length === 1 && layout.xaxis.range && layout.yaxis.range) data.pop();
  return JSON.stringify([data, layout]);
}

async function draw(chart) {
  const Plotly = await loadPlotly().catch(() => {});
  if (!Plotly) return (chart.querySelector("details").open = true);
  const plot = chart.querySelector(".plot");
  if (!plot.isConnected || drawn.get(plot) === chart.dataset.figure) return;
  const onlyHighlightMoved = backdrop(drawn.get(plot)) === backdrop(chart.dataset.figure);
  drawn.set(plot, chart.dataset.figure);
  const { data, layout } = JSON.parse(chart.dataset.figure);
  if (onlyHighlightMoved) {
    // Plotly.react would lay out the axes again, which takes several times as long.
    // Every trace is named: plotly would erase those of an axis that the frame leaves out.
    const frame = { data: data.map(({ x, y }) => ({ x, y })), traces: [...data.keys()] };
    const atOnce = { mode: "immediate", transition: { duration: 0 }, frame: { duration: 0, redraw: false } };
    return Plotly.animate(plot, frame, atOnce).catch(() => {}); // rejects when a later move overtakes it
  }
  const palette = getComputedStyle(chart);
  for (const trace of data) {
    const color = palette.getPropertyValue(`--series-${trace.meta}`).trim();
    trace.marker = { ...trace.marker, color };
    trace.line = { ...trace.line, color };
  }
  Plotly.react(plot, data, layout, { displayModeBar: false, responsive: true });
}

const watcher = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) {
      if (!isIntersecting) near.delete(target);
      else near.add(target), draw(target);
    }
  },
  { rootMargin: "1200px" },
);

function refresh() {
  for (const chart of document.querySelectorAll(".chart")) {
    watcher.observe(chart);
    // After the next paint: the numbers come first.
    if (near.has(chart)) requestAnimationFrame(() => setTimeout(draw, 0, chart));
  }
}

document.addEventListener("htmx:after:swap", refresh);
addEventListener("beforeprint", () => document.querySelectorAll(".chart").forEach(draw));
refresh();
