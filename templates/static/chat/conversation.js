// What is said, and what follows from it. Messages are plain data, so that they can be stored and drawn again.

import * as api from "./api.js";
import { bot, text } from "./config.js";
import { loadHistory, saveHistory } from "./history.js";

const NEGLIGIBLE = 0.005; // a runner-up with less confidence is not worth reading

export class Conversation {
  messages = loadHistory();
  #queue = Promise.resolve();

  /** The view is told of each change: `added(message)`, `removed(message)` and `waiting(boolean)`. */
  constructor(view) {
    this.view = view;
  }

  ask(question) {
    this.#add({ kind: "visitor", text: question });
    this.#request({ question });
  }

  /** The visitor picked one of a message's choices. */
  choose({ askId, reply, question }, { id, question: chosen }) {
    api.react(askId, "chose", id);
    this.#add({ kind: "visitor", text: chosen });
    this.#request({ id, origin: { askId, reply, question } });
  }

  rejectChoices(message) {
    api.react(message.askId, "none_of_these");
    this.#update(message, { rejected: true });
    this.#miss({ askId: message.askId });
  }

  vote(message, vote) {
    api.react(message.askId, vote, message.id);
    this.#update(message, { vote });
    if (vote === "unhelpful") this.#miss({ askId: message.askId, sorry: true });
  }

  /** If the owner has given no contact details, the FAQ may have them. */
  handOff({ askId }) {
    api.react(askId, "handoff");
    if (bot.contact_html) this.#add({ kind: "contact" });
    else this.ask(text.handoff);
  }

  retry(failure) {
    this.#remove(failure);
    this.#request(failure.request);
  }

  clear() {
    [...this.messages].forEach((message) => this.#remove(message));
  }

  /** Requests wait their turn, so that replies come in the order of their questions. */
  #request(request) {
    this.#queue = this.#queue.then(async () => {
      this.view.waiting(true);
      try {
        if (request.id) this.#answer(await api.fetchEntry(request.id), request.origin);
        else this.#respond(request.question, await api.ask(request.question));
      } catch (error) {
        this.#add({ kind: "failure", text: error.message, request: error.final ? null : request });
      }
      this.view.waiting(false);
    });
  }

  #respond(question, reply) {
    const { status, candidates, small_talk: smallTalk } = reply;
    const origin = { askId: reply.ask_id, question, reply: { status, candidates } };
    if (smallTalk === "handoff" && (bot.contact_html || status !== "answer")) this.#add({ kind: "contact" });
    else if (status === "answer") this.#answer({ ...candidates[0], ...reply }, origin);
    else if (smallTalk) this.#add({ kind: "pleasantry", topic: smallTalk });
    else if (status === "suggest") {
      const worthy = candidates.filter(({ confidence }, rank) => rank === 0 || confidence >= NEGLIGIBLE);
      const choices = worthy.map(({ id, question }) => ({ id, question }));
      this.#add({ kind: "choices", choices, ...origin });
    } else this.#miss(origin);
  }

  #answer({ id, question: title, answer_html: html, related }, origin) {
    this.#add({ kind: "answer", id, title, html, related, ...origin });
  }

  /** Say that there is no answer, and offer a person if it is the second time in a row. */
  #miss(details) {
    const outcomes = this.messages.filter(({ kind, vote }) => kind === "miss" || (kind === "answer" && vote !== "unhelpful"));
    this.#add({ kind: "miss", offerHandoff: outcomes.pop()?.kind === "miss", ...details });
  }

  #add(message) {
    this.messages.push(Object.assign(message, { at: Date.now() }));
    saveHistory(this.messages);
    this.view.added(message);
  }

  #update(message, changes) {
    Object.assign(message, changes);
    saveHistory(this.messages);
  }

  #remove(message) {
    this.messages = this.messages.filter((other) => other !== message);
    saveHistory(this.messages);
    this.view.removed(message);
  }
}
