// Gets someone's attention when calls.js asks: by sound, vibration and a system notification.
// A browser may allow none of them, so each fails quietly.

const NOTES = [660, 880, 1320, 0, 660, 880, 1320]; // in hertz
const NOTE_SECONDS = 0.14;
const AUDIO_WAKES_MS = 500;
const AUDIO_RESTS_MS = 2000;
const VIBRATION = [250, 100, 250, 100, 400];

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

let audio = null;
let resting = null;

// Browsers allow sound only after a tap, and Safari only if it was started within one.
async function wakeAudio() {
  if (!window.AudioContext) return false;
  audio ??= new AudioContext();
  await Promise.race([audio.resume().catch(() => {}), pause(AUDIO_WAKES_MS)]);
  clearTimeout(resting);
  resting = setTimeout(() => audio.suspend(), AUDIO_RESTS_MS); // or it would drain the battery
  return audio.state === "running";
}

// After `wakeAudio`. Notes given to audio that is asleep would sound at some later tap.
function chime() {
  NOTES.forEach((frequency, number) => {
    if (!frequency) return;
    const start = audio.currentTime + number * NOTE_SECONDS;
    const end = start + 2 * NOTE_SECONDS;
    const [note, volume] = [audio.createOscillator(), audio.createGain()];
    note.type = "triangle";
    note.frequency.value = frequency;
    volume.gain.setValueAtTime(0.5, start);
    volume.gain.exponentialRampToValueAtTime(0.001, end);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(end);
  });
}

function vibrate() {
  if (navigator.userActivation?.hasBeenActive !== false) navigator.vibrate?.(VIBRATION);
}

const permission = () => (isSecureContext && "serviceWorker" in navigator ? window.Notification?.permission : null);

const mayAskToNotify = () => permission() === "default";

async function askToNotify() {
  if (mayAskToNotify()) await Notification.requestPermission();
  prepareToNotify();
  showSettings();
}

let registered = null;

function prepareToNotify() {
  const address = document.querySelector("[data-notifications]")?.dataset.notifications;
  if (address && permission() === "granted") registered ??= register(address).catch(() => null);
  return registered;
}

async function register(address) {
  const registration = await navigator.serviceWorker.register(address);
  const worker = registration.installing ?? registration.waiting;
  while (!registration.active && worker.state !== "redundant") {
    await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
  }
  return registration.active && registration;
}

async function notify(tag, title, body, silent) {
  const icon = document.querySelector("[rel=apple-touch-icon]").href;
  const registration = await prepareToNotify();
  await registration?.showNotification(title, { tag, body, icon, silent, data: location.href }).catch(() => {});
}

async function closeNotification(tag) {
  const shown = await (await registered)?.getNotifications({ tag }).catch(() => []);
  for (const notification of shown ?? []) notification.close();
}

const isSoundOn = () => localStorage.getItem("sound") !== "off";

// Another tab may have been first, and yet have had no right to play the sound.
document.addEventListener("call-rings", async ({ detail: { key, headline, text, isFirst, takeSound } }) => {
  if (isFirst) vibrate();
  if (isFirst && (document.hidden || !document.hasFocus())) notify(key, headline, text, !isSoundOn());
  if (isSoundOn() && (await wakeAudio()) && takeSound()) chime();
});

document.addEventListener("call-ends", ({ detail: { key } }) => closeNotification(key));

function showSettings() {
  document.documentElement.classList.toggle("sound-off", !isSoundOn());
  for (const button of document.querySelectorAll("[data-sound-switch][role=switch]")) button.setAttribute("aria-checked", isSoundOn());
  for (const button of document.querySelectorAll("[data-allow-notifications]")) button.hidden = !mayAskToNotify();
}

document.addEventListener("click", ({ target }) => {
  if (target.closest('[data-allow-notifications], form[action$="/queue/"] button:not([name=leave])')) askToNotify();
  if (!target.closest("[data-sound-switch]")) return;
  localStorage.setItem("sound", isSoundOn() ? "off" : "on");
  showSettings();
  if (isSoundOn()) wakeAudio().then((isAwake) => isAwake && chime());
});

// Once is enough for the browser, and audio that starts at each tap could interrupt music.
let isAudioAllowed = false;

for (const type of ["click", "keydown"]) {
  document.addEventListener(type, async () => {
    if (document.getElementById("calls") && isSoundOn() && !isAudioAllowed) isAudioAllowed = await wakeAudio();
  });
}

document.addEventListener("htmx:afterSettle", showSettings);
addEventListener("storage", showSettings);
showSettings();
prepareToNotify();
