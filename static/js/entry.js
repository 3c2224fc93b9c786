// Entering a match: a tap on a player puts them on the chosen side, or takes them off again.

const COLOURS = 8;
const sides = () => [...document.querySelectorAll(".entry-side")];
const box = (side) => side.querySelector("textarea");
const namesOn = (side) => box(side).value.split("\n").map((name) => name.trim()).filter(Boolean);
const sideOf = (name) => sides().findIndex((side) => namesOn(side).includes(name));

function choose(chosen) {
  for (const side of sides()) side.classList.toggle("active", side === chosen);
}

// Until someone types a place, places follow the scores, or else the order of the sides.
function suggestPlaces() {
  const form = document.getElementById("entry");
  if ("placed" in form.dataset) return;
  const sign = "lowScoreWins" in form.dataset ? -1 : 1;
  const scores = sides().map((side) => sign * parseFloat(side.querySelector("[name=score]").value.replace(",", ".")));
  sides().forEach((side, index) => {
    const ahead = scores.some(Number.isNaN) ? index : scores.filter((score) => score > scores[index]).length;
    side.querySelector("[name=place]").value = ahead + 1;
  });
}

function redraw() {
  suggestPlaces();
  const all = sides();
  const { sideName } = document.getElementById("entry").dataset;
  all.forEach((side, index) => {
    side.className = side.className.replace(/team-\d/, `team-${index % COLOURS}`);
    const title = side.querySelector("[name=side]")?.value || sideName.replace("0", index + 1);
    side.querySelector("legend").textContent = side.querySelector("[data-choose]").textContent = title;
    side.querySelector("[data-remove]").hidden = all.length <= 2;
    side.querySelector("[name=winner]")?.setAttribute("value", index);
    box(side).rows = Math.max(box(side).rows, namesOn(side).length);
  });
  for (const button of document.querySelectorAll("[data-player]")) {
    const index = sideOf(button.dataset.player);
    button.setAttribute("aria-pressed", index >= 0);
    button.className = index >= 0 ? `team-${index % COLOURS}` : "";
  }
}

function addSide() {
  const last = sides().pop();
  const side = last.cloneNode(true);
  for (const field of side.querySelectorAll("textarea, input, select")) Object.assign(field, { value: "", checked: false });
  last.after(side);
  const places = sides().map((each) => Number(each.querySelector("[name=place]").value));
  side.querySelector("[name=place]").value = Math.max(places.length, Math.max(...places) + 1);
  choose(side);
  return side;
}

// Those who lose a secret role go back to the crowd, which is the first side.
function castAs(name, chosen) {
  const [crowd] = sides();
  const current = sides()[sideOf(name)];
  if (current) box(current).value = namesOn(current).filter((each) => each !== name).join("\n");
  const side = current === chosen ? chosen !== crowd && crowd : chosen;
  if (side) box(side).value = [...namesOn(side), name].join("\n");
}

function toggle(name, solo) {
  const current = sides()[sideOf(name)];
  if (current && solo && sides().length > 2) {
    current.remove(); // left empty, it would be refused
    return;
  }
  if (current) {
    box(current).value = namesOn(current).filter((each) => each !== name).join("\n");
    return;
  }
  let side = document.querySelector(".entry-side.active") ?? sides()[0];
  if (solo) {
    const canAdd = document.querySelector("[data-add-side]");
    side = sides().find((each) => namesOn(each).length === 0) ?? (canAdd && addSide());
  }
  if (side) box(side).value = [...namesOn(side), name].join("\n");
}

document.addEventListener("click", ({ target }) => {
  const form = target.closest("#entry");
  if (!form) return;
  const side = target.closest(".entry-side");
  if (side && !target.closest(".won")) choose(side);
  if (target.matches("[data-player]") && "roles" in form.dataset) castAs(target.dataset.player, form.querySelector(".entry-side.active") ?? sides()[0]);
  else if (target.matches("[data-player]")) toggle(target.dataset.player, "solo" in form.dataset);
  else if (target.matches("[data-add-side]")) addSide();
  else if (target.matches("[data-remove]")) side.remove();
  else return;
  redraw();
});

document.addEventListener("input", ({ target }) => {
  const form = target.closest("#entry");
  if (!form) return;
  if (target.name === "place") form.dataset.placed = "";
  redraw();
});

// A side can start with names on it.
const prepare = () => document.getElementById("entry") && redraw();
prepare();
document.addEventListener("htmx:load", prepare);
