// A tap on a side gives it the next free place; a second tap takes that back.
document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-next-place]");
  if (!button) return;
  const place = button.parentElement.querySelector("[name=place]");
  const given = [...button.form.querySelectorAll("[name=place]")].map((each) => Number(each.value)).filter(Boolean);
  place.value = place.value ? "" : firstFreePlace(given);
});

// After two shared first places, that is the third.
function firstFreePlace(given) {
  let place = 1;
  while (given.includes(place) || given.filter((each) => each < place).length >= place) place += 1;
  return place;
}

// The first run offers this browser's time zone.
function guessZone(root) {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  for (const option of root.querySelectorAll("[data-guess-zone] option")) {
    if (option.value === zone) option.selected = true;
  }
}

// Here, because the page's HTML is shared between all phones.
function markOwnMatch(root) {
  const me = document.querySelector("[data-me]").dataset.me;
  for (const card of root.querySelectorAll(`[data-players~="${me}"]`)) card.classList.add("mine");
}

for (const prepare of [guessZone, markOwnMatch]) {
  prepare(document);
  document.addEventListener("htmx:load", (event) => prepare(event.target));
}
