// Sends forms with their CSRF token, and says so when one fails. The form stays as it was typed.

const isBackground = (event) => event.detail.elt.matches?.("[data-live]");

function showError(text) {
  const toast = document.getElementById("toast");
  toast.querySelector("p").textContent = text;
  toast.hidden = false;
}

document.addEventListener("htmx:configRequest", (event) => {
  event.detail.headers["X-CSRFToken"] = document.querySelector("[data-csrf]").dataset.csrf;
  // An upload or a restore may take minutes; anything else that is silent this long is lost.
  if (!event.detail.elt.closest("[data-slow]")) event.detail.timeout = 30000;
  if (!isBackground(event)) document.getElementById("toast").hidden = true;
});

document.addEventListener("htmx:responseError", (event) => {
  if (isBackground(event)) return;
  const { xhr } = event.detail;
  const isText = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
  showError(isText ? xhr.responseText : `That did not work (error ${xhr.status}). Try again.`);
});

for (const failure of ["htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(failure, (event) => {
    if (!isBackground(event)) showError("No answer from the site. Check the Wi-Fi and tap again: nothing is stored twice.");
  });
}

document.addEventListener("click", (event) => {
  event.target.closest("[data-dismiss]")?.parentElement.toggleAttribute("hidden", true);
  if (event.target.closest("[data-print]")) window.print();
});

document.addEventListener("change", (event) => {
  if (event.target.matches("[data-submit-on-change]")) event.target.form.requestSubmit();
});

// The site can answer between the two halves of a double tap, and the second would then hit
// whatever the new page has in that spot: "Rematch" twice would report a winner.
const DOUBLE_TAP_MS = 450;
let clickedAt = -DOUBLE_TAP_MS;

document.addEventListener("click", () => (clickedAt = performance.now()), { capture: true });

document.addEventListener("htmx:afterSwap", ({ detail }) => {
  if (!detail.boosted) return;
  const left = clickedAt + DOUBLE_TAP_MS - performance.now();
  if (left <= 0) return;
  document.documentElement.classList.add("just-tapped");
  setTimeout(() => document.documentElement.classList.remove("just-tapped"), left);
});
