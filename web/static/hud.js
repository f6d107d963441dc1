// The overlay's page: its state light, pasted pictures, and the signals to and from its window.
import { expire } from "./hud-panels.js";
import { pressHotkey } from "./hud-voice.js";

const part = (name) => document.getElementById(`hud-${name}`);
const form = document.querySelector(".composer");
const box = form.elements.text;
const secret = document.getElementById("hud").dataset.window;

const states = { ready: "Ready", starting: "Starting", hearing: "Listening", thinking: "Thinking", speaking: "Speaking", asking: "Your answer?", offline: "Offline" };
let voice = "";

function state() {
  if (voice && voice !== "listening") return voice;
  if (problem.dataset.kind === "offline") return "offline";
  if (form.ariaBusy || document.querySelector("#talk .working, #outgoing > *")) return "thinking";
  return document.querySelector("#talk .question") ? "asking" : "ready";
}

function showState() {
  const now = state();
  if (part("light").dataset.state === now) return;
  part("light").dataset.state = now;
  part("light").textContent = states[now];
}

document.addEventListener("voice", ({ detail }) => {
  voice = detail;
  showState();
});
new MutationObserver(showState).observe(document.querySelector("main"), { subtree: true, childList: true, attributeFilter: ["aria-busy", "data-kind"] });
showState();

// A step that changes nothing causes no event.
setInterval(() => !document.hidden && document.querySelector("#talk .working") && refresh(), 700);

// A pasted picture waits for Send, so that a slip of the clipboard reaches no model.
let picture = null;

function keep(file) {
  picture = file;
  part("picture").hidden = !file;
  box.required = !file;
  box.focus();
}

document.addEventListener("paste", async (event) => {
  const file = [...event.clipboardData.files].find(({ type }) => type.startsWith("image/"));
  if (!file) return;
  event.preventDefault();
  if (!document.getElementById("photo")) return complain("Pictures need a model that sees: set LLM_VISION_MODEL");
  const canvas = part("picture").querySelector("canvas");
  try {
    const thumbnail = await createImageBitmap(file, { resizeHeight: canvas.height, resizeQuality: "medium" });
    canvas.width = thumbnail.width;
    canvas.getContext("2d").drawImage(thumbnail, 0, 0);
    keep(file);
  } catch {
    complain("That picture cannot be opened: copy it as a JPEG, PNG, GIF or WebP");
  }
});
part("picture").querySelector("button").addEventListener("click", () => keep(null));
form.addEventListener("submit", (event) => {
  if (!picture) return;
  event.preventDefault();
  event.stopPropagation();
  const chosen = new DataTransfer();
  chosen.items.add(picture);
  const picker = document.getElementById("photo");
  picker.files = chosen.files;
  picker.dispatchEvent(new Event("change"));
  keep(null);
});

const signal = (request, text = "") => post("/hud/signals", new URLSearchParams({ csrf: document.body.dataset.csrf, window: secret, request, text }));

// Unlike the page's other stream, this one stays open while the window is hidden.
function listenToWindow() {
  const source = new EventSource(`/hud/signals?${new URLSearchParams({ window: secret })}`);
  source.addEventListener("open", () => signal("ready"));
  source.addEventListener("signal", ({ data }) => {
    const { request, text } = JSON.parse(data);
    if (request === "talk") pressHotkey();
    if (request === "problem") complain(text);
    if (request === "show") expire("google", "mail", "events", "briefing");
  });
}

if (secret) {
  listenToWindow();
  part("through").addEventListener("click", () => signal("through"));
  part("google")?.addEventListener("click", () => signal("google"));
  // The window has no way back from another page, so links go to the desktop's own browser.
  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[href]:not([download])");
    if (!link) return;
    event.preventDefault();
    signal("open", link.href);
  });
}
addEventListener("focus", () => part("push")?.matches(":active") || box.focus());
box.focus();
