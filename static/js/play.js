const submit = (form) => htmx.trigger(form, "submit");

// A tap on a side gives it the next free place; a second tap takes that back.
document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-next-place]");
  if (!button) return;
  const place = button.parentElement.querySelector("[name=place]");
  const given = [...button.form.querySelectorAll("[name=place]")].map((each) => Number(each.value)).filter(Boolean);
  place.value = place.value ? "" : firstFreePlace(given);
  const isComplete = [...button.form.querySelectorAll("[name=place]")].every((each) => each.value);
  if (isComplete && "saveWhenPlaced" in button.form.dataset) submit(button.form);
});

// A recent choice is one tap away.
document.addEventListener("click", ({ target }) => {
  if (target.dataset.fill) document.getElementById(target.dataset.fill).value = target.textContent;
});

// After two shared first places, that is the third.
function firstFreePlace(given) {
  let place = 1;
  while (given.includes(place) || given.filter((each) => each < place).length >= place) place += 1;
  return place;
}

// The first run offers this browser's time zone.
function guessZone(root) {
  const select = root.querySelector("[data-guess-zone]");
  const zone = select && window.Intl?.DateTimeFormat().resolvedOptions().timeZone;
  if (zone && [...select.options].some((option) => option.value === zone)) select.value = zone;
}

// Here, because the page's HTML is shared between all phones.
function markOwnMatch(root) {
  const { me, you, yourTeam } = document.querySelector("[data-me]").dataset;
  for (const card of root.querySelectorAll(`[data-players~="${me}"]`)) {
    card.classList.add("mine");
    const hand = card.querySelector(`[data-hand="${me}"]`);
    hand?.closest("details")?.before(hand);
    hand?.querySelector("fieldset").removeAttribute("disabled");
    const name = card.querySelector(`[data-seat="${me}"]`);
    if (!name) continue;
    (name.querySelector("bdi") ?? name).dataset.mark = you;
    const team = name.closest("li")?.closest(".side");
    team?.classList.add("own-team");
    team?.querySelector(".side-name").setAttribute("title", yourTeam);
  }
}

// <div data-shown-for="format swiss heats"> shows only while the field `format` has such a value.
function showWhatApplies(root) {
  for (const part of root.querySelectorAll("[data-shown-for]")) {
    const [name, ...values] = part.dataset.shownFor.split(" ");
    part.hidden = !values.includes(part.closest("form").elements[name].value);
  }
}

document.addEventListener("change", ({ target }) => target.form && showWhatApplies(target.form));

// A list is put in order by dragging, or by moving an item up a step at a time.
document.addEventListener("click", ({ target }) => {
  const item = target.matches("[data-up]") && target.closest("li");
  if (item) item.previousElementSibling?.before(item);
});

document.addEventListener("pointerdown", ({ target }) => {
  const list = target.closest("[data-sortable]");
  if (list && !Sortable.get(list)) Sortable.create(list, { handle: ".handle", forceFallback: true });
}, { capture: true });

for (const prepare of [guessZone, markOwnMatch, showWhatApplies]) {
  prepare(document);
  document.addEventListener("htmx:load", (event) => prepare(event.target));
}
