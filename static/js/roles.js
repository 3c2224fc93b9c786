// A secret shows only while its button is held. It is fetched at the first press.

function press({ target }) {
  const form = target.closest?.("[data-hold]")?.form;
  if (!form) return;
  form.classList.add("held");
  if (!form.querySelector(".secret").children.length) htmx.trigger(form, "hold");
}

function release() {
  for (const form of document.querySelectorAll(".held")) form.classList.remove("held");
}

document.addEventListener("pointerdown", press);
document.addEventListener("keydown", (event) => [" ", "Enter"].includes(event.key) && press(event));
for (const name of ["pointerup", "pointercancel", "keyup", "visibilitychange"]) document.addEventListener(name, release);
addEventListener("blur", release);

// A long press would otherwise open the phone's own menu.
document.addEventListener("contextmenu", (event) => event.target.closest("[data-hold]") && event.preventDefault());

// Back must not bring a role to the next person who holds the phone.
addEventListener("pagehide", () => document.querySelector(".secret")?.replaceChildren());
addEventListener("pageshow", (event) => event.persisted && location.reload());
