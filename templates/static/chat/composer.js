// The box that the visitor types in, with completions from the stored questions.

import { complete } from "./api.js";
import { maxQuestionLength, text } from "./config.js";
import { html } from "./dom.js";

const PAUSE_MS = 150;
const LONGEST_COMPLETED = 40;

const sendButton = document.getElementById("send");
const list = document.getElementById("completions");
const warning = document.getElementById("warning");
export const input = document.getElementById("question");

let active = -1;
let timer;

const tooLong = (question) => [...question].length > maxQuestionLength;

function offer(entries) {
  // Pressing an option must not take the focus, or the list would close before the click.
  const option = ({ question }, index) =>
    html("li", { id: `option-${index}`, role: "option", onmousedown: (event) => event.preventDefault() }, question);
  list.replaceChildren(...entries.map(option));
  list.hidden = !entries.length;
  input.setAttribute("aria-expanded", !list.hidden);
  activate(-1);
}

function activate(index) {
  active = index;
  [...list.children].forEach((option, other) => option.setAttribute("aria-selected", other === index));
  input.setAttribute("aria-activedescendant", list.children[index]?.id ?? "");
}

function dismiss() {
  clearTimeout(timer);
  timer = null;
  offer([]);
}

function onInput() {
  const typed = input.value.trim();
  warning.textContent = tooLong(typed) ? text.tooLong : "";
  if (!typed || typed.length > LONGEST_COMPLETED) return dismiss();
  clearTimeout(timer);
  activate(-1);
  const mine = (timer = setTimeout(async () => {
    const entries = await complete(typed);
    if (timer === mine) offer(entries);
  }, PAUSE_MS));
}

function onKey(event) {
  // These keys belong to the input method. Safari ends the composition first, and tells it only by code 229.
  if (event.isComposing || event.keyCode === 229) return event.stopPropagation();
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const places = list.children.length + 1; // the options, and the visitor's own text
  if (event.key === "Enter") sendButton.click();
  else if (step && !list.hidden) activate(((active + 1 + step + places) % places) - 1);
  else if (event.key === "Escape" && !list.hidden) dismiss();
  else return;
  event.preventDefault();
  event.stopPropagation();
}

/** Call `onQuestion` with each question that the visitor sends. */
export function listen(onQuestion) {
  function send(question) {
    if (!question || tooLong(question)) return;
    input.value = "";
    dismiss();
    onQuestion(question);
  }
  input.disabled = false; // until now, Enter would have done nothing
  input.addEventListener("input", onInput);
  input.addEventListener("keydown", onKey);
  input.addEventListener("blur", dismiss);
  list.addEventListener("click", (event) => event.target !== list && send(event.target.textContent));
  sendButton.addEventListener("click", () => send(list.children[active]?.textContent ?? input.value.trim()));
}
