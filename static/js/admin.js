// A game's form holds the settings of every rating system: show those of the chosen one.
function showChosenSystem() {
  const choice = document.getElementById("id_rating_system");
  for (const section of document.querySelectorAll(".system")) {
    section.hidden = !section.classList.contains(`system-${choice.value}`);
  }
}

document.addEventListener("change", showChosenSystem);

// On a phone, a list is a stack of cards, in which each value needs its column's name.
function labelCells() {
  const headings = [...document.querySelectorAll("#result_list thead th")];
  for (const cell of document.querySelectorAll("#result_list tbody td")) {
    cell.dataset.label = headings[cell.cellIndex].textContent.replace(/[↑↓]/, "").trim();
    cell.classList.toggle("blank", cell.textContent === "–");
  }
}

for (const prepare of [showChosenSystem, labelCells]) {
  prepare();
  document.addEventListener("htmx:afterSwap", prepare);
}
