// The chat page's controls for live conversation. It tells the document "talking" when one starts or ends.
import { Conversation } from "./conversation.js";

const part = (name) => document.getElementById(`voice-${name}`);
const panel = part("panel");
const mode = part("mode");
const push = part("push");
const states = { asleep: "Waiting for the wake word", listening: "Listening", hearing: "Hearing you", thinking: "Thinking", speaking: "Speaking" };
const microphones = { on: "Microphone on", muted: "Microphone muted", off: "Microphone off" };
let conversation = null;
let isHeld = false;

function caption(kind, text) {
  part("caption").dataset.kind = kind;
  part("caption").textContent = text;
}

function start() {
  conversation?.end();
  complain("");
  conversation = new Conversation();
  const on = (name, listener) => conversation.addEventListener(name, ({ detail }) => listener(detail));
  on("microphone", (state) => {
    part("light").dataset.state = state;
    part("light").textContent = microphones[state];
  });
  on("state", (state) => (part("state").textContent = state === "listening" && mode.value === "push" ? "Ready" : states[state]));
  on("heard", (text) => caption("heard", `You: ${text}`));
  on("said", (text) => caption("said", text));
  on("notice", (text) => caption("notice", text));
  on("mode", (name) => (mode.value = name));
  on("ended", (why) => {
    conversation = null;
    show(false);
    if (why) complain(why);
  });
  part("state").textContent = "Starting";
  caption("", "");
  push.hidden = mode.value !== "push";
  show(true);
  const wake = mode.value === "wake";
  conversation.start({ mode: wake ? "open" : mode.value, wake, thread: panel.dataset.thread });
}

function show(isTalking) {
  panel.hidden = !isTalking;
  part("start").hidden = isTalking;
  tell("talking", isTalking);
}

function hold(isDown) {
  if (isDown === isHeld) return;
  isHeld = isDown;
  push.ariaPressed = String(isDown);
  if (isDown) conversation?.press();
  else conversation?.release();
}

const saved = localStorage.getItem("voice-mode");
if ([...mode.options].some((option) => option.value === saved)) mode.value = saved;
mode.addEventListener("change", () => {
  localStorage.setItem("voice-mode", mode.value);
  start();
});
part("start").hidden = false;
part("start").addEventListener("click", () => {
  start();
  (push.hidden ? part("hush") : push).focus();
});
part("hush").addEventListener("click", () => conversation.interrupt());
part("end").addEventListener("click", () => {
  conversation.end();
  part("start").focus();
});
push.addEventListener("pointerdown", ({ pointerId }) => {
  push.setPointerCapture(pointerId);
  hold(true);
});
push.addEventListener("pointerup", () => hold(false));
push.addEventListener("keydown", ({ key }) => [" ", "Enter"].includes(key) && hold(true));
push.addEventListener("keyup", () => hold(false));
push.addEventListener("contextmenu", (event) => event.preventDefault());
// The person did not let go, so what they were saying may be unfinished.
for (const name of ["pointercancel", "blur"]) {
  push.addEventListener(name, () => {
    if (isHeld) conversation?.interrupt();
    hold(false);
  });
}
addEventListener("pagehide", () => conversation?.end());
