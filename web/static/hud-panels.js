// The overlay's panels. One is read only while it is switched on and the page can be seen.
const clock = document.getElementById("panel-clock");
const panels = [...document.querySelectorAll("[data-panel]")];
const switches = [...document.querySelectorAll(".hud-menu input")];
const due = new Map();
const retryAfter = 60000;

const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

function row({ text, detail, link, level, urgent }) {
  const item = element("li", { className: urgent ? "urgent" : "", title: [text, detail].filter(Boolean).join("\n") });
  const name = element(link ? "a" : "span", { textContent: text, dir: "auto" });
  if (link) Object.assign(name, { href: link, target: "_blank", rel: "noreferrer" });
  item.append(name);
  if (level) item.append(element("meter", { value: level, high: 0.9, optimum: 0, ariaLabel: text }));
  if (detail) item.append(element("small", { textContent: detail, dir: "auto" }));
  return item;
}

async function read(panel) {
  due.set(panel, Infinity);
  let reading;
  try {
    reading = await (await fetch(`/hud/panels/${panel.dataset.panel}`)).json();
  } catch {
    reading = { error: "Errand is not answering." };
  }
  const { lines = [], problem = reading.error ?? "" } = reading;
  const every = Number(panel.dataset.every);
  due.set(panel, Date.now() + (problem ? Math.min(every, retryAfter) : every));
  const shown = JSON.stringify(reading);
  if (shown === panel.shown) return; // so that a link keeps the focus
  panel.shown = shown;
  panel.querySelector("ul").replaceChildren(...lines.map(row));
  panel.querySelector("p").textContent = problem;
  panel.classList.toggle("empty-panel", !lines.length && !problem);
}

function clockFormat() {
  const parts = { weekday: "short", hour: "numeric", minute: "2-digit" };
  try {
    return new Intl.DateTimeFormat([], { ...parts, timeZone: document.getElementById("hud").dataset.zone });
  } catch {
    return new Intl.DateTimeFormat([], parts);
  }
}
const format = clockFormat();

function tick() {
  if (document.hidden) return;
  const time = format.format();
  if (clock.textContent !== time) clock.textContent = time;
  for (const panel of panels) if (!panel.hidden && Date.now() >= (due.get(panel) ?? 0)) read(panel);
}

export function expire(...names) {
  for (const panel of panels) if (names.includes(panel.dataset.panel) && due.get(panel) !== Infinity) due.delete(panel);
}

const setting = (box) => `hud-off-${box.value}`;

function applySwitches() {
  for (const box of switches) document.getElementById(`panel-${box.value}`).hidden = !box.checked;
  tick();
}

for (const box of switches) {
  box.checked = !localStorage.getItem(setting(box));
  box.addEventListener("change", () => {
    if (box.checked) localStorage.removeItem(setting(box));
    else localStorage.setItem(setting(box), "yes");
    applySwitches();
  });
}
for (const panel of panels) panel.classList.add("empty-panel");
applySwitches();
setInterval(tick, 1000);

const menu = document.querySelector(".hud-menu");
document.addEventListener("click", ({ target }) => (menu.open &&= menu.contains(target)));
document.addEventListener("sent", () => expire("briefing", "events", "weather", "news"));
