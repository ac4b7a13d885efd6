// The panel that shows a reply's breakdown. The pictures' code is fetched when it is first opened.

import { lang, text } from "./config.js";

const panel = document.getElementById("why");
const pictures = document.getElementById("pictures");
const closeButton = document.getElementById("why-close");
let opener;

function show(shown) {
  panel.hidden = !shown;
  document.body.classList.toggle("explaining", shown);
}

export async function explain({ reply, question, id }, title, button) {
  opener = button;
  document.getElementById("why-title").textContent = title;
  document.getElementById("why-question").textContent = question;
  pictures.replaceChildren();
  show(true);
  closeButton.focus();
  try {
    const { breakdown } = await import("./breakdown/index.js");
    const selected = Math.max(0, reply.candidates.findIndex((candidate) => candidate.id === id));
    pictures.replaceChildren(breakdown(reply, { lang, selected }));
  } catch (error) {
    console.error(error);
    pictures.replaceChildren(text.noPictures);
  }
}

/** Close the panel, and return whether it was open. */
export function closeWhy() {
  if (panel.hidden) return false;
  show(false);
  opener.focus();
  return true;
}

closeButton.addEventListener("click", closeWhy);
