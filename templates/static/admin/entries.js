// Selecting rows of the list, and the bar of actions that appears then.

import { on } from "./admin.js";

function refresh(form, changed) {
  const rows = [...form.querySelectorAll("[name=id]")];
  const all = form.querySelector("[data-all]");
  const every = form.elements.every; // absent from a list of one page
  if (changed === all || (changed === every && every.checked)) rows.forEach((row) => (row.checked = changed.checked));

  const count = rows.filter((row) => row.checked).length;
  all.checked = count === rows.length;
  all.indeterminate = count > 0 && !all.checked;
  if (every && !all.checked) every.checked = false;
  form.querySelector("[data-count]").textContent = (every?.checked ? Number(every.value) : count).toLocaleString();
  form.querySelector(".bulk").hidden = count === 0;
}

on("change", "#selection [type=checkbox]", (box) => refresh(box.form, box));

// The back button restores ticks without a change event.
addEventListener("pageshow", () => document.querySelectorAll("#selection").forEach((form) => refresh(form, null)));
