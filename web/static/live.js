// Keeps the page current and sends its forms in place. Everything also works without it.
// The children of a [data-live] element are matched by id with those of a fresh copy of the page.
"use strict";

const interval = 3000;
const problem = document.getElementById("problem");
const served = new WeakMap(); // each live child's markup as it came, before it was opened or focused
let tag = "";
let latest = 0;

for (const child of document.querySelectorAll("[data-live] > *")) served.set(child, child.outerHTML);

function complain(text, kind = "") {
  if (problem.textContent !== text) problem.textContent = text;
  problem.hidden = !text;
  problem.dataset.kind = kind;
}

function merge(region, fresh, news) {
  const wanted = [...fresh.children].map((child) => {
    const old = document.getElementById(child.id);
    if (old && served.get(old) === child.outerHTML) return old;
    served.set(child, child.outerHTML);
    if (old?.querySelector("details[open]")) child.querySelector("details")?.setAttribute("open", "");
    news.push(child.querySelector("[data-announce]")?.textContent);
    return child;
  });
  const focused = [...region.children].find((child) => child.contains(document.activeElement));
  for (const child of [...region.children]) if (!wanted.includes(child)) child.remove();
  wanted.forEach((child, i) => {
    if (region.children[i] !== child) region.insertBefore(child, region.children[i] ?? null);
  });
  if (focused && !focused.isConnected) {
    const heir = document.getElementById(focused.id)?.querySelector("summary") ?? document.querySelector(".chips button, .composer button");
    heir?.focus({ preventScroll: true });
  }
}

async function refresh() {
  const mine = ++latest;
  try {
    const response = await fetch(location.href, { headers: { "X-Errand-Live": "1", "If-None-Match": tag } });
    if (response.redirected || response.status === 401) return location.assign("/sign-in");
    if (!response.ok && response.status !== 304) throw new Error(response.statusText);
    const html = await response.text();
    if (problem.dataset.kind === "offline") complain("");
    if (response.status === 304 || mine !== latest) return;
    tag = response.headers.get("ETag") ?? "";
    const page = new DOMParser().parseFromString(html, "text/html");
    const news = [];
    for (const region of document.querySelectorAll("[data-live]")) merge(region, page.getElementById(region.id), news);
    const first = news.find(Boolean);
    if (first) document.getElementById("announcer").textContent = first;
  } catch {
    complain("Errand is not answering, so this page may be out of date. It keeps trying.", "offline");
  }
}

async function send(form, submitter) {
  const body = new URLSearchParams(new FormData(form, submitter));
  const { text, nonce } = form.elements;
  const typed = text && !body.has("example") ? text.value : null;
  if (typed) text.value = ""; // the next message can be typed meanwhile
  form.ariaBusy = "true";
  try {
    const response = await fetch(form.getAttribute("action"), { method: "POST", body, redirect: "manual" });
    if (response.type !== "opaqueredirect") throw new Error((await response.json()).error);
    if (nonce) nonce.value = crypto.getRandomValues(new Uint32Array(4)).join("-");
    complain("");
    if (location.pathname + location.search !== "/") return location.assign("/");
  } catch (error) {
    if (typed) text.value = typed + (text.value && "\n" + text.value);
    const cause = error.name === "Error" ? error.message : "Errand did not answer: check the activity, then try again";
    complain(cause[0].toUpperCase() + cause.slice(1).replace(/\.?$/, "."));
  } finally {
    form.ariaBusy = null;
  }
  await refresh();
}

document.addEventListener("submit", (event) => {
  if (!event.target.matches("[data-send]")) return;
  event.preventDefault();
  if (!event.target.ariaBusy) send(event.target, event.submitter);
});

document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing || !event.target.matches("[data-send] textarea")) return;
  event.preventDefault();
  event.target.form.requestSubmit();
});

async function watch() {
  if (!document.hidden) await refresh();
  setTimeout(watch, interval);
}

if (document.querySelector("[data-live]")) {
  setTimeout(watch, interval);
  document.addEventListener("visibilitychange", () => document.hidden || refresh());
}
