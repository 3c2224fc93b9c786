// A second tapped player completes a swap. One alone shows the "move" buttons (see teams.css).

document.addEventListener("change", (event) => {
  const form = event.target.closest("[data-adjust]");
  const tapped = form?.querySelectorAll(":checked") ?? [];
  if (tapped.length === 2) form.requestSubmit();
  // The last swap failed: start again from this tap.
  if (tapped.length > 2) for (const box of tapped) box.checked = box === event.target;
});
