// Keeps each <div id="…" data-live="VERSION"> up to date: it polls for the league's version, and
// on a new one takes the element with the same id from the page's live part (or from
// data-live-url). Inside it, a form with an id and hx-preserve keeps what was typed. In a
// hidden tab it follows only those with data-while-hidden.

const POLL_MS = 1500;
const HIDDEN_POLL_MS = 3000;
const POLL_TIMEOUT_MS = 4000;
const OFFLINE_AFTER_FAILURES = 2;
const TAP_MS = 700;
const HOLD_MS = 5000;

let failures = 0;
let touchedAt = -TAP_MS;
let folds = [];

const isBusy = () => document.querySelector(".htmx-request:not([data-live], [data-background])");

async function refresh(region) {
  await htmx.ajax("GET", region.dataset.liveUrl ?? location.href, {
    source: region,
    headers: { "Live-Part": "1" },
    target: region,
    select: `#${region.id}`,
    swap: "outerHTML",
  });
}

async function poll() {
  const regions = [...document.querySelectorAll(document.hidden ? "[data-while-hidden]" : "[data-live]")];
  if (regions.length === 0) return;
  const known = regions.every((each) => each.dataset.live === regions[0].dataset.live);
  const patience = new AbortController(); // AbortSignal.timeout is newer than iOS 15 and many TVs
  setTimeout(() => patience.abort(), POLL_TIMEOUT_MS);
  const reply = await fetch(`/pulse/?v=${known ? regions[0].dataset.live : ""}`, { signal: patience.signal });
  if (!reply.ok) throw new Error(`The poll got ${reply.status}`);
  if (reply.status === 204 || isBusy()) return;
  const version = await reply.text();
  // What is at the top comes along with any other region, and then needs no request of its own.
  for (const region of regions.reverse()) {
    if (region.isConnected && region.dataset.live !== version) await refresh(region);
  }
}

async function keepPolling() {
  failures = await poll().then(() => 0, () => failures + 1);
  const offline = failures >= OFFLINE_AFTER_FAILURES;
  document.getElementById("offline").hidden = !offline;
  document.documentElement.classList.toggle("is-offline", offline);
  setTimeout(keepPolling, document.hidden ? HIDDEN_POLL_MS : POLL_MS);
}

// Sent by a view that changed something and has no page of its own to answer with.
document.addEventListener("league-changed", () => setTimeout(() => poll().catch(() => {})));

// A phone that wakes up does not wait for its next poll.
document.addEventListener("visibilitychange", () => poll().catch(() => {}));

document.addEventListener("pointerdown", () => (touchedAt = performance.now()));
document.addEventListener("pointerup", () => (touchedAt = -TAP_MS));

document.addEventListener("htmx:beforeSwap", (event) => {
  const { target, xhr } = event.detail;
  if (!target.matches("[data-live]") || event.detail.requestConfig.verb !== "get") return;
  // Access has ended, or the page is now another one, such as the recap of a closed event.
  const gone = [403, 404].includes(xhr.status) || (xhr.status === 200 && !xhr.responseText.includes(`id="${target.id}"`));
  if (gone) location.reload();
  // A swap under a finger would lose the tap. The next poll tries again.
  if (gone || isBusy() || performance.now() - touchedAt < TAP_MS) event.detail.shouldSwap = false;
  if (!event.detail.shouldSwap) return;
  folds = [...target.querySelectorAll("details[id]")].map(({ id, open }) => [id, open]);
  holdInPlace();
});

// Text above may grow in a refresh, and the next tap in a list must not land on its neighbour.
let tapped = null;
let held = null;

document.addEventListener("click", ({ target }) => (tapped = { id: target.closest("[id]")?.id, at: performance.now() }));

function holdInPlace() {
  const typing = document.activeElement?.matches("input, textarea") && document.activeElement;
  const element = typing || (performance.now() - tapped?.at < HOLD_MS && document.getElementById(tapped.id));
  const top = element && element.getBoundingClientRect().top;
  held = element && top > 0 && top < innerHeight ? { id: element.id, top } : null;
}

// A preserved form that has been accepted starts empty again.
document.addEventListener("htmx:beforeOnLoad", ({ detail }) => {
  if (detail.xhr.status < 400 && detail.elt.matches("form[hx-preserve]")) detail.elt.reset();
});

document.addEventListener("htmx:afterSwap", () => {
  for (const [id, open] of folds.splice(0)) document.getElementById(id)?.toggleAttribute("open", open);
  const element = held && document.getElementById(held.id);
  if (element) scrollBy(0, element.getBoundingClientRect().top - held.top);
  held = null;
});

setTimeout(keepPolling, POLL_MS);

// <span data-minutes="12"> counts on by itself, so that a phone's own clock may be wrong.
const firstSeen = new WeakMap();
setInterval(() => {
  for (const clock of document.querySelectorAll("[data-minutes]")) {
    if (!firstSeen.has(clock)) firstSeen.set(clock, Date.now());
    const minutes = Number(clock.dataset.minutes) + Math.floor((Date.now() - firstSeen.get(clock)) / 60000);
    const { underAnHour, overAnHour } = document.querySelector("[data-under-an-hour]").dataset;
    const text = minutes < 60 ? underAnHour : overAnHour;
    clock.textContent = text.replace("{hours}", Math.floor(minutes / 60)).replace("{minutes}", minutes % 60);
  }
}, 1000);
