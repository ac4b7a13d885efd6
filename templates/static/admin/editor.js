// The entry form: formatting, live preview, images and related entries.

import { follow, fragment, on } from "./admin.js";

const form = document.getElementById("entry");
const answer = form.elements.answer;
const image = document.getElementById("image");
const imageError = document.getElementById("image-error");
const search = document.getElementById("related-search");
const picked = form.querySelector(".picked");

function post(url, name, value) {
  const body = new FormData();
  body.set("csrf_token", form.elements.csrf_token.value);
  body.set(name, value);
  return fragment(url, { method: "POST", body });
}

function insert(text) {
  answer.focus();
  document.execCommand("insertText", false, text); // unlike setRangeText, Ctrl+Z undoes it
}

async function addImages(files) {
  imageError.hidden = true;
  try {
    for (const file of files) insert(await post(image.dataset.url, "image", file));
  } catch (error) {
    imageError.textContent = error.message;
    imageError.hidden = false;
  }
  image.value = "";
}

function takeImages(event, transfer) {
  // Excel and Word put a picture of the text on the clipboard beside it.
  if (!transfer.files.length || transfer.types.includes("text/plain")) return;
  event.preventDefault();
  addImages([...transfer.files]);
}

follow(answer, document.getElementById("preview"), () => post(answer.dataset.url, "answer", answer.value));

on("click", "[data-before]", ({ dataset: { before, after } }) => {
  const start = answer.selectionStart;
  const text = answer.value.slice(start, answer.selectionEnd) || "文字";
  insert(before + text + after);
  answer.setSelectionRange(start + before.length, start + before.length + text.length);
});

on("click", "[data-choose-image]", () => image.click());
image.addEventListener("change", () => addImages([...image.files]));
answer.addEventListener("paste", (event) => takeImages(event, event.clipboardData));
answer.addEventListener("drop", (event) => takeImages(event, event.dataTransfer));

follow(search, form.querySelector(".found"), () => {
  const query = new URLSearchParams({ q: search.value });
  for (const id of [search.dataset.own, ...new FormData(form).getAll("related")]) query.append("without", id);
  return fragment(`${search.dataset.url}?${query}`);
});

search.addEventListener("keydown", (event) => {
  if (event.key === "Enter") event.preventDefault(); // it would save the entry
});

on("click", "[data-pick], [data-drop]", (button) => {
  const row = button.closest("li");
  const field = row.querySelector("input");
  field.disabled = !field.disabled;
  field.dispatchEvent(new Event("input", { bubbles: true }));
  if (field.disabled) row.remove();
  else picked.append(row);
  search.focus();
});
