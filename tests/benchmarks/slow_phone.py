"""What a student feels on one cold visit: 1.6 Mbit/s, 150 ms of latency, a 4× slower CPU."""

import json
from dataclasses import asdict, dataclass
from statistics import median

NETWORK = {
    "offline": False,
    "latency": 150,
    "downloadThroughput": 1.6e6 / 8,
    "uploadThroughput": 750e3 / 8,
}

# A time is taken after the frame that shows the change has been painted.
PROBE = """(selectors) => {
  const find = (name) => document.querySelector(selectors[name]);
  const when = (test) => new Promise((resolve) => {
    const frame = () => {
      if (!test()) return requestAnimationFrame(frame);
      const channel = new MessageChannel();
      channel.port1.onmessage = () => resolve(performance.now());
      channel.port2.postMessage(0);
    };
    requestAnimationFrame(frame);
  });
  const text = when(() => find("text")?.textContent.length > 40);
  // The reader goes straight to the widget.
  const chart = text.then(() => when(() => find("slider"))).then(() => {
    find("slider").scrollIntoView();
    return when(() => find("chart")?.querySelector(".point"));
  });
  window.arrival = Promise.all([text, chart]);

  const marker = () => [...find("chart").querySelectorAll(".point")]
    .map((point) => point.getAttribute("transform")).join();
  addEventListener("keydown", ({ timeStamp }) => {
    const [number, points] = [find("number").textContent, marker()];
    window.move = Promise.all([
      when(() => find("number").textContent !== number),
      when(() => marker() !== points),
    ]).then((times) => times.map((time) => time - timeStamp));
  }, true);
}"""


@dataclass
class Selectors:
    text: str
    slider: str
    number: str
    chart: str


def visit(browser, url, selectors):
    with browser.new_context(viewport={"width": 360, "height": 740}) as context:
        page = context.new_page()
        devtools = context.new_cdp_session(page)
        transferred = []
        devtools.on("Network.loadingFinished", lambda e: transferred.append(e["encodedDataLength"]))
        devtools.send("Network.enable")
        devtools.send("Network.emulateNetworkConditions", NETWORK)
        devtools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
        page.add_init_script(f"({PROBE})({json.dumps(asdict(selectors))})")
        page.goto(url, wait_until="commit")
        text, chart = page.evaluate("arrival")
        page.wait_for_load_state("networkidle", timeout=120_000)
        kilobytes = sum(transferred) / 1000
        page.locator(selectors.slider).focus()

        def press(key):
            page.wait_for_timeout(1200)
            page.keyboard.press(key)
            return page.evaluate("move")

        jump = press("End")  # from 2 bits to 8, before anything but 1 and 3 is prefetched
        steps = [press("ArrowLeft") for _ in range(3)]
    return {
        "Text readable, cold (ms)": text,
        "First chart, cold (ms)": chart,
        "Transferred, with the chart (KB)": kilobytes,
        "Slider to number (ms)": median(number for number, _ in steps),
        "Slider to chart (ms)": median(chart for _, chart in steps),
        "Jump to number, not prefetched (ms)": jump[0],
        "Jump to chart, not prefetched (ms)": jump[1],
    }
