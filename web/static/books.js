// Plays a book. The text follows the voice, and the place is saved. Chapters change without leaving the page, so a locked phone plays on.
"use strict";

{
  const player = document.getElementById("player");
  const audio = player.querySelector("audio");
  const tools = document.getElementById("tools");
  const speed = document.getElementById("speed");
  const chapter = () => document.querySelector(".prose");
  const passage = (number) => document.getElementById(`piece-${number}`);
  const pageAt = (number) => `/books?book=${player.dataset.book}&piece=${number}`; // it is the chapter that has the passage

  // A phone reloads a page that it has put aside, and that should not lose the place.
  const isReturn = performance.getEntriesByType("navigation")[0]?.type !== "navigate" && passage(player.dataset.place);
  let current = Number(isReturn ? player.dataset.place : player.dataset.piece);
  let loadedEnd = 0; // the passage after the last in the audio that is loaded
  let awaited = null; // {number, play}: where to go as soon as the page has its audio
  let scrolledAt = -Infinity; // by hand

  const paint = () => {
    document.querySelector(".prose [aria-current]")?.removeAttribute("aria-current");
    passage(current)?.setAttribute("aria-current", "true");
  };

  const moveTo = (number) => {
    if (number === current) return;
    current = number;
    paint();
    const isReadingElsewhere = performance.now() - scrolledAt < 8000 || !getSelection().isCollapsed;
    if (!isReadingElsewhere) passage(number)?.scrollIntoView({ block: "nearest", behavior: "smooth" });
  };

  const savePlace = () => {
    const body = new URLSearchParams({ csrf: document.body.dataset.csrf, piece: current });
    fetch(`/books/${player.dataset.book}/place`, { method: "POST", body, keepalive: true }).catch(() => {}); // the next passage tries again
  };

  const arrive = () => {
    const at = awaited && passage(awaited.number)?.dataset.at;
    if (!at) return;
    const { source, start, end } = chapter().dataset;
    const isLoaded = audio.dataset.start === start && awaited.number < loadedEnd && loadedEnd <= Number(end) && !audio.error;
    if (!isLoaded) {
      audio.src = source;
      audio.dataset.start = start;
      loadedEnd = Number(new URL(source, location).searchParams.get("to"));
    }
    audio.currentTime = Number(at) + 0.01; // browsers round a time, and it must not fall in the passage before
    if (awaited.play) audio.play().catch(() => {}); // if the browser wants a tap first, the controls are there
    awaited = null;
    if (navigator.mediaSession) navigator.mediaSession.metadata = new MediaMetadata({ title: chapter().querySelector("h2").textContent, album: player.dataset.title });
  };

  const go = async (number, play) => {
    awaited = { number, play };
    scrolledAt = -Infinity;
    moveTo(number);
    if (!passage(number)?.dataset.at) {
      audio.pause();
      history.replaceState(null, "", pageAt(number));
      await refresh();
      passage(number)?.scrollIntoView({ block: "nearest" });
    }
    arrive();
  };

  audio.addEventListener("timeupdate", () => {
    if (awaited || audio.seeking || audio.dataset.start !== chapter().dataset.start) return;
    const heard = [...chapter().querySelectorAll("[data-at]")].findLast((span) => Number(span.dataset.at) <= audio.currentTime);
    const number = Math.min(Number(heard?.dataset.piece ?? current), loadedEnd - 1);
    if (number === current) return;
    moveTo(number);
    savePlace();
  });
  audio.addEventListener("play", () => {
    awaited = null;
    savePlace();
  });
  audio.addEventListener("ended", () => {
    const { end, next } = chapter().dataset;
    if (loadedEnd < Number(end)) go(loadedEnd, true);
    else if (next) go(Number(next), true);
  });
  audio.addEventListener("error", () => complain("The audio stopped coming. Tap a passage to try again"));

  document.addEventListener("morphed", () => {
    paint();
    if (!awaited && !passage(current)) return go(current, !audio.paused); // it is in the second half of a split
    const { start, end } = chapter().dataset;
    const isRearranged = audio.dataset.start !== start || loadedEnd > Number(end);
    if (!awaited && isRearranged) awaited = { number: current, play: !audio.paused };
    arrive();
  });
  for (const gesture of ["wheel", "touchmove"]) addEventListener(gesture, () => (scrolledAt = performance.now()), { passive: true });

  document.addEventListener("click", (event) => {
    const link = event.target.closest("[data-go]");
    const tapped = getSelection().isCollapsed && event.target.closest(".prose [data-piece]");
    if (!link && !tapped) return;
    event.preventDefault();
    go(Number(link ? link.dataset.go : tapped.dataset.piece), !audio.paused).then(savePlace);
  });

  // The words that are selected, as far as they are in one passage.
  const selected = () => {
    const selection = getSelection();
    const span = !selection.isCollapsed && [...chapter().querySelectorAll("[data-piece]")].find((span) => selection.containsNode(span, true));
    if (!span) return null;
    const range = selection.getRangeAt(0).cloneRange();
    if (!span.contains(range.startContainer)) range.setStart(span, 0);
    if (!span.contains(range.endContainer)) range.setEnd(span, span.childNodes.length);
    return { number: span.dataset.piece, quote: range.toString().trim() };
  };
  tools.addEventListener("mousedown", (event) => event.target.matches("button") && event.preventDefault()); // keeps the selection
  tools.addEventListener("submit", () => {
    const chosen = selected();
    tools.elements.chapter.value = chapter().dataset.chapter;
    tools.elements.piece.value = chosen?.number ?? current;
    tools.elements.quote.value = chosen?.quote || passage(current).textContent;
    getSelection().removeAllRanges();
  });
  // A form that returned to another address would load the page anew, and stop the voice.
  document.addEventListener("submit", ({ target }) => target.elements.back && (target.elements.back.value = location.pathname + location.search), true);

  const setSpeed = () => {
    for (const option of speed.options) option.defaultSelected = option.selected; // so that it is not reset with the form
    audio.defaultPlaybackRate = audio.playbackRate = Number(speed.value);
    localStorage.setItem("book speed", speed.value);
  };
  speed.addEventListener("change", setSpeed);
  speed.value = localStorage.getItem("book speed") ?? "1";
  setSpeed();

  history.replaceState(null, "", pageAt(current));
  paint();
  passage(current).scrollIntoView({ block: "nearest" });
  awaited = { number: current, play: false };
  arrive();
}
