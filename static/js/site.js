// Sends forms with their CSRF token, and leads to the errors of one that fails.

const isBackground = (event) => event.detail.elt.matches?.("[data-live], [data-background]");

const toast = () => document.getElementById("toast");

function showError(text) {
  toast().querySelector("p").textContent = text;
  toast().hidden = false;
}

function hideToast() {
  toast().querySelector("p").textContent = "";
  toast().hidden = true;
}

const errorsIn = (part) => [...part.querySelectorAll(".errorlist:not(:empty)")];

// An input names its errors, or the group around it does.
function inputsOf(errors) {
  const described = `[aria-describedby~="${CSS.escape(errors.id)}"]`;
  return [...document.querySelectorAll(`${described}, ${described} *`)].filter((each) => each.matches("input, select, textarea"));
}

function clear(errors) {
  errors.replaceChildren();
  for (const input of inputsOf(errors)) input.removeAttribute("aria-invalid");
}

// Returns whether any error is in sight.
function goToFirstError(part) {
  for (const errors of errorsIn(part)) {
    errors.closest("details")?.toggleAttribute("open", true);
    for (const input of inputsOf(errors)) input.setAttribute("aria-invalid", "true");
  }
  const first = errorsIn(part).find((errors) => errors.offsetParent);
  if (!first) return false;
  const [input] = inputsOf(first);
  input?.focus({ preventScroll: true });
  (input ?? first).scrollIntoView({ block: "center" });
  return true;
}

goToFirstError(document);

// A 422 brings a form's errors (templates/core/refused.html), or in the admin its whole page.
document.addEventListener("htmx:beforeSwap", (event) => {
  if (event.detail.xhr.status === 422 && !isBackground(event)) Object.assign(event.detail, { shouldSwap: true, isError: false });
});

document.addEventListener("htmx:afterRequest", (event) => {
  const { xhr, requestConfig: { elt } } = event.detail;
  if (xhr.status !== 422 || isBackground(event)) return;
  if (goToFirstError(elt.isConnected ? (elt.closest("form") ?? elt) : document)) return;
  toast().hidden = !toast().querySelector("p").textContent;
});

document.addEventListener("input", ({ target }) => {
  for (const errors of errorsIn(document)) {
    const inputs = inputsOf(errors); // with none, it is about its whole form
    if (inputs.length ? inputs.includes(target) : target.form?.contains(errors)) clear(errors);
  }
});

// A field that came back has the faulty text as its default, which a reset must not bring back.
const blanks = new WeakMap();

document.addEventListener("htmx:oobBeforeSwap", ({ detail: { target, fragment } }) => {
  if (target.matches(".field")) blanks.set(fragment.firstElementChild, blanks.get(target) ?? target);
});

document.addEventListener("reset", ({ target }) => {
  for (const field of target.querySelectorAll(".field")) if (blanks.has(field)) field.replaceWith(blanks.get(field));
});

document.addEventListener("htmx:configRequest", (event) => {
  event.detail.headers["X-CSRFToken"] = document.querySelector("[data-csrf]").dataset.csrf;
  // An upload or a restore may take minutes; anything else that is silent this long is lost.
  if (!event.detail.elt.closest("[data-slow]")) event.detail.timeout = 30000;
  if (isBackground(event)) return;
  hideToast();
  const form = event.detail.elt.closest("form");
  if (form) errorsIn(form).forEach(clear);
});

document.addEventListener("htmx:responseError", (event) => {
  if (isBackground(event)) return;
  const { xhr } = event.detail;
  const isText = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
  showError(isText ? xhr.responseText : toast().dataset.failed);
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

// Plain HTTP has no clipboard API, so a tap selects the whole secret for copying.
document.addEventListener("click", (event) => event.target.closest("input.secret")?.select());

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
