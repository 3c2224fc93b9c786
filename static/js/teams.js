// A second tapped player completes a swap. One alone shows the "move" buttons (see teams.css).

document.addEventListener("change", ({ target }) => {
  const form = target.closest("[data-adjust]");
  if (!form) return;
  const tapped = [...form.querySelectorAll(":checked")];
  const groups = new Set(tapped.map((box) => box.closest("[role=group]")));
  if (tapped.length === 2 && groups.size === 2) form.requestSubmit();
  // A team-mate was tapped, or the last swap failed: start again from this tap.
  else if (tapped.length > 1) for (const box of tapped) box.checked = box === target;
});
