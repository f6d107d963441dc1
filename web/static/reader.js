// The Reader: reads a reply aloud, a sentence at a time. A take is kept in the page, so that nothing is made twice.
import { Speaker } from "./speaker.js";

const long = 1500; // characters, past which it asks first
const perMinute = 900; // characters
const ahead = 2; // sentences that are made before they are needed
const keptTakes = 5;
const wavHeader = 44;

const part = (name) => document.getElementById(`reader-${name}`);
const bar = part("bar");
const automatic = part("automatic");
const takes = new Map(); // by source: {source, sentences, clips}, where each clip is a promise
let speaker = null;
let take = null; // the one in the bar
let reading = null; // the AbortController of the reading or download that is under way
let position = -1; // the sentence that is playing
let waiting = []; // the sources of new replies, to be read after this one
let isTalking = false;

async function get(path) {
  const response = await fetch(`/aloud/${path}`).catch(() => Promise.reject(new Error("Errand did not answer: try again")));
  if (response.ok) return response;
  const { error } = await response.json().catch(() => ({}));
  throw new Error(error ?? "Errand did not answer: try again");
}

function clipOf({ source, clips }, at) {
  if (clips[at]) return clips[at];
  clips[at] = get(`${source}/${at}`).then(async (response) => {
    const file = await response.arrayBuffer();
    if (!file.byteLength) return { samples: [] };
    return { rate: new DataView(file).getUint32(24, true), samples: new Int16Array(file, wavHeader) };
  });
  clips[at].catch(() => delete clips[at]);
  return clips[at];
}

// Marks the sentence where the page shows it. A highlight changes no element, so the page can be morphed under it.
function follow() {
  CSS.highlights?.delete("spoken");
  if (position < 0) return;
  const article = document.querySelector(`[data-read="${take.source}"]`)?.closest("article");
  const node = [...(article?.querySelector("[data-announce]")?.childNodes ?? [])].find((child) => child instanceof Text);
  let end = 0;
  for (const sentence of take.sentences.slice(0, position + 1)) {
    const at = node?.data.indexOf(sentence, end) ?? -1;
    if (at < 0) return;
    end = at + sentence.length;
  }
  const range = new Range();
  range.setStart(node, end - take.sentences[position].length);
  range.setEnd(node, end);
  CSS.highlights?.set("spoken", new Highlight(range));
}

// The state is "asking", "reading" or "stopped".
function show(state, text) {
  bar.hidden = false;
  bar.dataset.state = state;
  part("text").textContent = text;
  for (const button of bar.querySelectorAll("[data-when]")) button.hidden = !button.dataset.when.includes(state);
}

function stop() {
  reading?.abort();
  reading = null;
  speaker?.stop();
  position = -1;
  follow();
  if (!bar.hidden) show("stopped", take.sentences[0] ?? "");
}

// Runs one job at a time: a new one stops the last.
async function run(job) {
  stop();
  reading = new AbortController();
  const { signal } = reading;
  try {
    await job(signal);
    if (signal.aborted) return;
    reading = null;
    if (waiting.length && bar.dataset.state !== "asking") open(waiting.shift());
  } catch (error) {
    if (signal.aborted) return;
    waiting = [];
    stop();
    complain(error.message);
  }
}

async function play(signal) {
  speaker ??= new Speaker();
  const { sentences } = take;
  show("reading", "Getting ready…");
  for (const [at, sentence] of sentences.entries()) {
    const clip = await clipOf(take, at);
    if (signal.aborted) return;
    for (let next = at + 1; next < Math.min(at + 1 + ahead, sentences.length); next++) clipOf(take, next);
    position = at;
    show("reading", sentence);
    follow();
    await new Promise((onend) => {
      signal.addEventListener("abort", onend);
      speaker.add({ ...clip, onend });
    });
    if (signal.aborted) return;
  }
  position = -1;
  follow();
  show("stopped", sentences[0] ?? "There is nothing to read.");
}

const open = (source) =>
  run(async (signal) => {
    const { sentences } = await (await get(source)).json();
    if (signal.aborted) return;
    const kept = takes.get(source);
    take = kept?.sentences.join() === sentences.join() ? kept : { source, sentences, clips: [] };
    takes.delete(source);
    takes.set(source, take);
    if (takes.size > keptTakes) takes.delete(takes.keys().next().value);
    const { length } = sentences.join(" ");
    if (length <= long || take.clips.length) return play(signal);
    show("asking", `This takes about ${Math.round(length / perMinute)} minutes. Read it aloud?`);
  });

async function download(signal) {
  const clips = [];
  for (const at of take.sentences.keys()) {
    show("reading", `Making the file: sentence ${at + 1} of ${take.sentences.length}`);
    clips.push(await clipOf(take, at));
    if (signal.aborted) return;
  }
  const sounds = clips.filter((clip) => clip.rate);
  if (!sounds.length) throw new Error("There is nothing to read in that reply");
  const size = sounds.reduce((sum, { samples }) => sum + samples.byteLength, 0);
  const header = new DataView(sounds[0].samples.buffer.slice(0, wavHeader));
  header.setUint32(4, size + wavHeader - 8, true);
  header.setUint32(wavHeader - 4, size, true);
  const href = URL.createObjectURL(new Blob([header, ...sounds.map(({ samples }) => samples)], { type: "audio/wav" }));
  Object.assign(document.createElement("a"), { href, download: `errand-${take.source.replace("/", "-")}.wav` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
  show("stopped", take.sentences[0]);
}

function close() {
  waiting = [];
  stop();
  bar.hidden = true;
}

const actions = {
  play: () => run(play),
  stop: () => {
    waiting = [];
    stop();
  },
  retake: () => {
    take.clips = [];
    run(play);
  },
  download: () => run(download),
  close,
};

document.addEventListener("click", ({ target }) => {
  const source = target.closest("[data-read]")?.dataset.read;
  if (source && isTalking) return complain("End the live conversation to hear this read");
  if (source) {
    speaker ??= new Speaker();
    open(source);
  }
  actions[target.closest("[data-reader]")?.dataset.reader]?.();
});

document.addEventListener("talking", ({ detail }) => {
  isTalking = detail;
  if (isTalking) close();
});

// A reply keeps its article's id when its question is answered, so it is not read a second time.
const replies = () => [...document.querySelectorAll("[data-read]")].map((button) => [button.closest("article").id, button.dataset.read]);
const known = new Set(replies().map(([id]) => id));

document.addEventListener("morphed", () => {
  follow();
  for (const [id, source] of replies()) {
    if (!known.has(id) && automatic?.checked && !isTalking) waiting.push(source);
    known.add(id);
  }
  if (waiting.length && !reading) open(waiting.shift());
});

if (automatic) {
  automatic.checked = localStorage.getItem("read-aloud") === "true";
  automatic.addEventListener("change", () => localStorage.setItem("read-aloud", automatic.checked));
}
