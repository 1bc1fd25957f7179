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

async function draw(chart) {
  const Plotly = await loadPlotly().catch(() => {});
  if (!Plotly) return (chart.querySelector("details").open = true);
  const plot = chart.querySelector(".plot");
  if (!plot.isConnected || drawn.get(plot) === chart.dataset.figure) return;
  drawn.set(plot, chart.dataset.figure);
  const { data, layout } = JSON.parse(chart.dataset.figure);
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
