// TV mode: turns the slides, fits each to its panel, and lets news take the screen for a moment.
// live.js replaces the whole screen after a change, so what is showing is remembered here by name.

const SLIDE_MS = 10000;
const MOMENT_MS = 6000;
const AWAKE_MS = 3000;
// Time alone changes some things, such as the party day and the laptop's address.
const REFRESH_MS = 5 * 60 * 1000;
const MOST_REMEMBERED = 200;
const NAMES =
  ".side li > :first-child, .side-name > :first-child, .cup-side > span, .tv-names span, th a, .who, .what";
const FIT = { least: 0.4, slide: 1.5, moment: 2.1, step: 0.04 };

const screen = () => document.querySelector(".tv");
const all = (selector, parent = screen()) => [...parent.querySelectorAll(selector)];
const controls = document.querySelector(".tv-controls");
const pauseButton = controls.querySelector("[data-tv-pause]");

const showing = new Map(); // a deck's name to its slide's
let seen = all("[data-moment]").map((each) => each.dataset.moment); // news from before is not news
let waiting = []; // the first is on screen
let clockAhead = 0; // of the server over this machine, in ms: a TV's own clock may be anything
let slideTimer, momentTimer, awakeTimer;

function fit(slide, largest) {
  const box = slide.querySelector(".tv-body") ?? slide;
  const resize = (size) => slide.style.setProperty("--fit", size);
  const fits = (size) => {
    resize(size);
    return box.scrollHeight <= box.clientHeight && !(size > 1 && cutsNames(box));
  };
  let [good, bad] = fits(1) ? [1, largest] : [FIT.least, 1];
  while (bad - good > FIT.step) {
    const middle = (good + bad) / 2;
    if (fits(middle)) good = middle;
    else bad = middle;
  }
  resize(good);
}

// Growing past the normal size is not worth losing the end of a name.
function cutsNames(box) {
  const text = document.createRange(); // scrollWidth is rounded, and half a pixel costs two letters
  return all(NAMES, box).some((name) => {
    text.selectNodeContents(name);
    return text.getBoundingClientRect().width > name.getBoundingClientRect().width + 0.01;
  });
}

function show(chosen, among, largest) {
  for (const each of among) each.classList.toggle("showing", each === chosen);
  if (chosen) fit(chosen, largest);
}

function turn(deck, step) {
  const slides = all("[data-slide]", deck);
  const now = slides.findIndex((slide) => slide.dataset.slide === showing.get(deck.dataset.deck));
  if (slides.length === 0) return;
  const next = now < 0 ? 0 : (now + step + slides.length) % slides.length;
  showing.set(deck.dataset.deck, slides[next].dataset.slide);
  if (next !== now) slides[next].classList.add("entering");
  if (slides.length > 1) deck.dataset.page = `${next + 1}/${slides.length}`;
  show(slides[next], slides, FIT.slide);
}

function turnAll(step) {
  for (const deck of all("[data-deck]")) turn(deck, step);
  if (step === 0) return;
  clearInterval(slideTimer);
  slideTimer = setInterval(turnByItself, SLIDE_MS);
}

function turnByItself() {
  if (pauseButton.getAttribute("aria-pressed") === "false" && waiting.length === 0) turnAll(1);
}

function showMoment(before) {
  const moments = all("[data-moment]");
  const named = (key) => moments.find((each) => each.dataset.moment === key);
  waiting = waiting.filter(named); // an undone result is dropped
  const moment = named(waiting[0]);
  show(moment, moments, FIT.moment);
  if (waiting[0] === before) return;
  clearTimeout(momentTimer);
  if (!moment) return;
  moment.classList.add("entering");
  momentTimer = setTimeout(() => showMoment(waiting.shift()), MOMENT_MS);
}

// The server gives the offsets from UTC, because a TV's list of time zones may be old or missing.
function tick() {
  const clock = screen().querySelector("[data-clock]");
  const [offset, until, nextOffset] = clock.dataset.clock.split(" ").map((seconds) => seconds * 1000);
  const now = Date.now() + clockAhead;
  clock.textContent = new Date(now + (now < until ? offset : nextOffset)).toISOString().slice(11, 16);
}

function takeInScreen() {
  clockAhead = screen().dataset.now * 1000 - Date.now();
  tick();
  // Nobody points at a TV: the keyboard goes straight to the controls.
  for (const each of all("a, [tabindex]")) each.tabIndex = -1;
  turnAll(0);
  const news = all("[data-moment]").map((each) => each.dataset.moment).filter((key) => !seen.includes(key));
  seen = [...seen, ...news].slice(-MOST_REMEMBERED);
  const before = waiting[0];
  waiting.push(...news);
  showMoment(before);
}

document.addEventListener("htmx:afterSwap", takeInScreen);
window.addEventListener("resize", () => {
  turnAll(0);
  showMoment(waiting[0]);
});

pauseButton.addEventListener("click", () => {
  pauseButton.setAttribute("aria-pressed", pauseButton.getAttribute("aria-pressed") === "false");
});
controls.querySelector("[data-tv-next]").addEventListener("click", () => turnAll(1));
controls.querySelector("[data-tv-full]").addEventListener("click", () => {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen?.();
});
document.addEventListener("keydown", (event) => {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (step && !event.altKey) turnAll(step);
});
for (const type of ["pointermove", "pointerdown"]) {
  document.addEventListener(type, () => {
    controls.classList.add("awake");
    clearTimeout(awakeTimer);
    awakeTimer = setTimeout(() => controls.classList.remove("awake"), AWAKE_MS);
  });
}

// Browsers offer this only on HTTPS and on the laptop itself, and end it when the tab is hidden.
const stayAwake = () => navigator.wakeLock?.request().catch(() => {});
document.addEventListener("visibilitychange", stayAwake);
stayAwake();

takeInScreen();
slideTimer = setInterval(turnByItself, SLIDE_MS);
setInterval(tick, 1000);
setInterval(() => (screen().dataset.live = "overdue"), REFRESH_MS);
