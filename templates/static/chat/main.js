// Starts the chat, on its own page or in the widget's frame.

import { input, listen } from "./composer.js";
import { Conversation } from "./conversation.js";
import { drawMessage } from "./messages.js";
import { closeWhy } from "./why.js";

const log = document.getElementById("log");
const leaveButton = document.getElementById("leave");
const nodes = new Map();
const dots = drawMessage({ kind: "waiting" });

const conversation = new Conversation({
  added(message) {
    const node = drawMessage(message, conversation);
    nodes.set(message, node);
    log.insertBefore(node, dots.parentNode && dots);
    scrollTo(node);
  },
  removed(message) {
    if (nodes.get(message).contains(document.activeElement)) log.focus();
    nodes.get(message).remove();
    nodes.delete(message);
  },
  waiting(isWaiting) {
    if (!isWaiting) return dots.remove();
    log.append(dots);
    scrollTo(dots);
  },
});

/** Show as much of the message as fits, from its start: a long answer is read from the top. */
function scrollTo(node) {
  log.scrollTop = node.offsetTop - 56;
}

function focusInput() {
  // On a phone the keyboard would cover the greeting.
  (matchMedia("(pointer: coarse)").matches ? log : input).focus();
}

// The browser lets only the bot's allowed sites frame this page, so the parent needs no further check.
const tellWidget = (event) => parent.postMessage({ qaBot: event }, "*");

function onWidgetCommand({ source, data }) {
  if (source !== parent || data?.qaBot !== "open") return;
  if (data.draft) input.value = data.draft;
  if (data.question) {
    closeWhy();
    conversation.ask(data.question);
  }
  if (data.focus) focusInput();
}

log.append(drawMessage({ kind: "greeting" }, conversation));
conversation.messages.forEach((message) => conversation.view.added(message));
listen((question) => conversation.ask(question));

document.getElementById("restart").addEventListener("click", () => {
  closeWhy();
  conversation.clear();
  focusInput();
});
addEventListener("keydown", (event) => event.key === "Escape" && (closeWhy() || leaveButton?.click()));

if (leaveButton) {
  leaveButton.addEventListener("click", () => tellWidget("close"));
  addEventListener("message", onWidgetCommand);
  tellWidget("ready");
} else {
  input.value = new URLSearchParams(location.search).get("q") ?? "";
  if (parent === window) focusInput();
}
