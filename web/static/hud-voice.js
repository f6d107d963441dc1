// Push-to-talk for the overlay, by its button or a hotkey. It tells the document "voice" with each state, and "" once the microphone is given back.
import { Conversation } from "./conversation.js";

const idleLimit = 60000; // ms: long enough to answer a question aloud
const button = document.getElementById("hud-push");
const caption = document.getElementById("hud-caption");
let conversation = null;
let lastState = ""; // until the server has answered
let isHeld = false;
let idle = 0;

function say(text) {
  caption.textContent = text;
  caption.hidden = !text;
}

function setHeld(isDown) {
  isHeld = isDown;
  button.ariaPressed = String(isDown);
}

function follow(state) {
  const before = lastState;
  lastState = state;
  if (!before && isHeld) return conversation.press();
  if (before === "hearing" && state === "listening") hold(false); // the server gave up on it
  tell("voice", state);
  clearTimeout(idle);
  if (state !== "listening") return;
  idle = setTimeout(() => conversation?.end(), idleLimit);
}

function start() {
  conversation = new Conversation();
  lastState = "";
  const on = (name, listener) => conversation.addEventListener(name, ({ detail }) => listener(detail));
  on("state", follow);
  on("heard", (text) => say(`You: ${text}`));
  on("said", say);
  on("notice", say);
  on("ended", (why) => {
    conversation = null;
    clearTimeout(idle);
    setHeld(false);
    say("");
    tell("voice", "");
    if (why) complain(why);
  });
  tell("voice", "starting");
  conversation.start({ mode: "push" });
}

function hold(isDown) {
  if (isDown === isHeld) return;
  setHeld(isDown);
  if (isDown) say("");
  if (isDown && !conversation) start();
  else if (isDown && lastState) conversation.press();
  else if (lastState) conversation?.release();
}

// Nothing is sent of what the person did not finish.
function abandon() {
  if (isHeld) conversation.end();
}

// A hotkey has no release: one press starts, and the next sends.
export function pressHotkey() {
  button?.blur(); // or the hotkey's own release would count
  if (button) hold(!isHeld);
  else complain("Talking needs servers that hear and speak: set STT_BASE_URL, and TTS_BASE_URL or PIPER_URL");
}

if (button) {
  button.addEventListener("pointerdown", ({ pointerId }) => {
    button.setPointerCapture(pointerId);
    hold(true);
  });
  button.addEventListener("pointerup", () => hold(false));
  button.addEventListener("pointercancel", abandon);
  button.addEventListener("blur", abandon);
  button.addEventListener("keydown", ({ key }) => [" ", "Enter"].includes(key) && hold(true));
  button.addEventListener("keyup", () => hold(false));
  document.addEventListener("keydown", ({ key }) => key === "Escape" && conversation?.end());
  document.addEventListener("visibilitychange", () => document.hidden && conversation?.end()); // no microphone is open unseen
}
