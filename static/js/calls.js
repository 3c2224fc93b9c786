// Shows the calls in <aside id="calls">, which live.js keeps up to date, and rings once for each.
// It also runs every <span data-countdown="SECONDS">.

const TICK_MS = 250;
const REMEMBERED_MS = 2 * 24 * 3600 * 1000;
const SOUND_OWED_MS = 10000; // by a tab that may not play it, to another one that may
const STRAY_TAP_MS = 600;
const DOUBLE_TAP_MS = 350;
const LONGEST_WRITE_MS = 30000;

const root = document.documentElement;
const banner = () => document.getElementById("calls");
const all = (selector, part = document) => [...part.querySelectorAll(selector)];

// Counted from when the page got it, so that a phone's own clock may be wrong.
const firstSeen = new WeakMap();

function secondsLeft(element, seconds) {
  if (!firstSeen.has(element)) firstSeen.set(element, Date.now());
  return Math.max(0, Math.ceil(seconds - Math.max(0, Date.now() - firstSeen.get(element)) / 1000));
}

function countDown(clock) {
  const left = secondsLeft(clock, clock.dataset.countdown);
  const [hours, minutes] = [Math.floor(left / 3600), Math.floor(left / 60) % 60];
  const padded = (number) => String(number).padStart(2, "0");
  const text = `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(left % 60)}`;
  if (clock.textContent !== text) clock.textContent = text;
  clock.closest("[data-until-zero]")?.toggleAttribute("hidden", left === 0);
}

// What has been done about each call, which all tabs of this browser share.
const memory = () => JSON.parse(localStorage.getItem("calls") ?? "{}");
const keyOf = (call) => `${document.querySelector("[data-me]").dataset.me}-${call.dataset.call}`;

function remember(key, facts) {
  const kept = Object.fromEntries(Object.entries(memory()).filter(([, { at }]) => Date.now() - at < REMEMBERED_MS));
  kept[key] = { at: Date.now(), ...kept[key], ...facts };
  localStorage.setItem("calls", JSON.stringify(kept));
}

const textOf = (call, part) => call.querySelector(`.call-${part}`).textContent;
const linkOnThisPage = (call) => all("a", call).find((link) => link.pathname === location.pathname);

const tell = (type, detail) => document.dispatchEvent(new CustomEvent(type, { detail }));

function announce(call, key) {
  const [headline, text, isFirst] = [textOf(call, "headline"), textOf(call, "detail"), !memory()[key]];
  if (isFirst) remember(key, {});
  if (isFirst) document.getElementById("call-spoken").textContent = `${headline}. ${text}`;
  const isOwed = () => !memory()[key].sounded && Date.now() - memory()[key].at < SOUND_OWED_MS;

  function takeSound() {
    const mayPlay = isOwed();
    remember(key, { sounded: true });
    return mayPlay;
  }

  if ("rings" in call.dataset && isOwed()) tell("call-rings", { key, headline, text, isFirst, takeSound });
}

// Whoever starts a match knows of it. Until their answer is in, the browser's other tabs wait.
const isWriting = () => Date.now() - localStorage.getItem("writing") < LONGEST_WRITE_MS;
const isWrite = ({ requestConfig }) => requestConfig?.verb === "post" && !requestConfig.elt.matches("[data-background]");

function noteOwnDoing() {
  for (const call of all("[data-call]")) {
    const asksSomething = call.querySelector("form");
    if (!asksSomething && !memory()[keyOf(call)] && "rings" in call.dataset) {
      remember(keyOf(call), { sounded: true, dismissed: Boolean(linkOnThisPage(call)) });
    }
  }
}

const met = new Set();
let shown = [];

function showCalls() {
  const calls = all("[data-call]");
  const known = calls.length ? memory() : {};
  for (const call of calls) {
    const isOver = "lasts" in call.dataset && secondsLeft(call, call.dataset.lasts) === 0;
    call.hidden = isOver || Boolean(known[keyOf(call)]?.dismissed);
    linkOnThisPage(call)?.toggleAttribute("hidden", true);
  }
  const open = calls.filter((call) => !call.hidden);
  const keys = open.map(keyOf);
  banner()?.toggleAttribute("hidden", open.length === 0);
  for (const key of shown) if (!keys.includes(key)) tell("call-ends", { key });
  if (keys.some((key) => !shown.includes(key) && !known[key])) ignoreStrayTap();
  shown = keys;
  for (const call of open) {
    const key = keyOf(call);
    if (met.has(key) || isWriting()) continue;
    met.add(key);
    announce(call, key);
  }
  showInTitle(open[0]);
}

// A finger that was on its way to the page must not answer a call, or dismiss it.
function ignoreStrayTap() {
  const { classList } = banner();
  classList.add("just-shown");
  setTimeout(() => classList.remove("just-shown"), STRAY_TAP_MS);
}

let ownTitle = null;
let titleWithCall = null;

function showInTitle(call) {
  if (document.title !== titleWithCall) ownTitle = document.title;
  const left = call?.querySelector(".call-answers [data-countdown]")?.textContent;
  const title = call ? [left, textOf(call, "headline"), ownTitle].filter(Boolean).join(" · ") : ownTitle;
  if (document.title !== title) document.title = title;
  titleWithCall = call ? document.title : null;
}

// The page gets room above it and scrolls by as much, so nothing moves and all can be reached.
// Room that is in sight stays until the next tap that changes the page.
let room = 0;

function makeRoom(mayMove) {
  const needed = banner()?.offsetHeight ?? 0;
  const wanted = mayMove ? needed : Math.max(needed, room - Math.floor(Math.max(0, scrollY)));
  if (wanted === room) return;
  const [wasAtTop, top] = [scrollY <= 0, document.body.getBoundingClientRect().top];
  root.style.setProperty("--calls-room", `${(room = wanted)}px`);
  scrollBy(0, mayMove && wasAtTop ? -scrollY : document.body.getBoundingClientRect().top - top);
}

let isTouched = false;

function update(mayMove = false) {
  all("[data-countdown]").forEach(countDown);
  showCalls();
  if (mayMove || !isTouched) makeRoom(mayMove);
}

// The second half of a double tap must not hit what the banner has covered.
function updateAfterTap() {
  update(true);
  root.classList.add("just-tapped");
  setTimeout(() => root.classList.remove("just-tapped"), DOUBLE_TAP_MS);
}

for (const type of ["pointerdown", "pointerup", "pointercancel"]) {
  document.addEventListener(type, () => (isTouched = type === "pointerdown"));
}

document.addEventListener("click", ({ target }) => {
  const call = target.closest("[data-call]");
  const dismisses = target.closest("[data-dismiss-call]") || (target.closest("a") && !call?.querySelector("form"));
  if (call && dismisses) remember(keyOf(call), { dismissed: true, sounded: true });
  if (target.closest("[data-dismiss-call]")) updateAfterTap();
});

document.addEventListener("htmx:beforeSend", ({ detail }) => {
  if (!isWrite(detail)) return;
  const began = String(Date.now());
  const end = () => localStorage.getItem("writing") === began && localStorage.removeItem("writing");
  localStorage.setItem("writing", began);
  detail.xhr.addEventListener("loadend", end);
  addEventListener("pagehide", end, { once: true });
});

document.addEventListener("htmx:afterSettle", ({ detail }) => {
  const isAnswer = isWrite(detail) && detail.target.id === "calls";
  if (isAnswer || (isWrite(detail) && detail.boosted)) noteOwnDoing();
  if (!isAnswer) return update(Boolean(detail.boosted));
  updateAfterTap();
  tell("league-changed");
});

// Each live part says whether this player's calls have changed (league/calls/middleware.py).
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const [version, stamp] = detail.xhr.getResponseHeader("Calls")?.split(" ") ?? [];
  if (!stamp || stamp !== banner()?.dataset.stamp) return;
  banner().dataset.live = version;
  if (detail.target === banner()) detail.shouldSwap = false; // which keeps the keyboard's focus
});

// Back can bring a page out of the cache, whose seconds are then old.
if (performance.getEntriesByType("navigation")[0]?.type === "back_forward" && banner()) {
  Object.assign(banner().dataset, { live: "", stamp: "" });
}

addEventListener("storage", () => update());
update(true);
setInterval(update, TICK_MS);
