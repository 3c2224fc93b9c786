// Sends forms with their CSRF token, and says so when one fails. The form stays as it was typed.

const isBackground = (event) => event.detail.elt.matches?.("[data-live], [data-background]");

const toast = () => document.getElementById("toast");

function showError(text) {
  toast().querySelector("p").textContent = text;
  toast().hidden = false;
}

function clearErrors() {
  toast().hidden = true;
  for (const error of document.querySelectorAll("[data-field-error]")) error.remove();
  for (const input of document.querySelectorAll("[aria-invalid]")) input.removeAttribute("aria-invalid");
}

// Returns the messages that have no field on the page to stand beside.
function showFieldErrors(form, errors) {
  const unplaced = [];
  for (const [name, text] of Object.entries(errors).reverse()) {
    const input = form.querySelector(`.field [name="${CSS.escape(name)}"]`);
    if (!input) {
      unplaced.unshift(text);
      continue;
    }
    const error = Object.assign(document.createElement("p"), { className: "errorlist", textContent: text });
    error.setAttribute("role", "alert");
    error.toggleAttribute("data-field-error", true);
    input.closest(".field").append(error);
    input.closest("details")?.toggleAttribute("open", true);
    input.setAttribute("aria-invalid", "true");
    input.focus();
  }
  return unplaced;
}

document.addEventListener("htmx:configRequest", (event) => {
  event.detail.headers["X-CSRFToken"] = document.querySelector("[data-csrf]").dataset.csrf;
  // An upload or a restore may take minutes; anything else that is silent this long is lost.
  if (!event.detail.elt.closest("[data-slow]")) event.detail.timeout = 30000;
  if (!isBackground(event)) clearErrors();
});

document.addEventListener("htmx:responseError", (event) => {
  if (isBackground(event)) return;
  const { xhr, elt } = event.detail;
  const byField = xhr.getResponseHeader("Field-Errors");
  const isText = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
  if (!byField) return showError(isText ? xhr.responseText : toast().dataset.failed);
  const unplaced = showFieldErrors(elt.closest("form") ?? elt, JSON.parse(byField));
  if (unplaced.length > 0) showError(xhr.responseText);
});

for (const failure of ["htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(failure, (event) => {
    if (!isBackground(event)) showError(toast().dataset.silent);
  });
}

document.addEventListener("click", (event) => {
  event.target.closest("[data-dismiss]")?.parentElement.toggleAttribute("hidden", true);
  if (event.target.closest("[data-print]")) window.print();
});

// Safari has this only from version 16.
if (!HTMLFormElement.prototype.requestSubmit) {
  HTMLFormElement.prototype.requestSubmit = function () {
    const button = this.appendChild(Object.assign(document.createElement("button"), { hidden: true }));
    button.click();
    button.remove();
  };
}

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
