// How each kind of message looks.

import { bot, text } from "./config.js";
import { html, svg } from "./dom.js";
import { explain } from "./why.js";

const icon = (name) => svg("svg", { class: "icon", "aria-hidden": true }, svg("use", { href: `#icon-${name}` }));

const button = (kind, onclick, ...content) => html("button", { type: "button", class: kind, onclick }, content);

/** Markup that the server has sanitised. Links open beside the chat, which may be in a small frame. */
function rich(markup) {
  const node = html("div", { class: "rich" });
  node.innerHTML = markup;
  for (const link of node.querySelectorAll("a")) link.target = "_blank";
  return node;
}

function questionList(title, entries, pick) {
  const item = (entry) => html("li", {}, button("option", () => pick(entry), html("span", {}, entry.question), icon("next")));
  return entries.length > 0 && html("div", { class: "options" }, html("p", {}, title), html("ul", {}, entries.map(item)));
}

function whyButton(message, label) {
  const explained = bot.show_breakdown && message.reply?.candidates[0]?.breakdown;
  return explained && button("action explain", (event) => explain(message, label, event.currentTarget), icon("chart"), label);
}

function voteButtons(message, conversation) {
  const votes = ["helpful", "unhelpful"];
  const buttons = votes.map((vote) => button(`action ${vote}`, () => cast(vote), icon("thumb"), text[vote]));
  const show = () =>
    buttons.forEach((node, index) => {
      node.setAttribute("aria-pressed", message.vote === votes[index]);
      node.setAttribute("aria-disabled", Boolean(message.vote));
    });
  function cast(vote) {
    if (!message.vote) conversation.vote(message, vote);
    show();
  }
  show();
  return buttons;
}

const bubble = (...content) => html("div", { class: "bubble" }, content);

const actions = (...content) => html("div", { class: "actions" }, content);

const KINDS = {
  visitor: (message) => bubble(message.text),

  greeting: (_, conversation) =>
    bubble(rich(bot.greeting_html), questionList(text.popular, bot.popular, (entry) => conversation.ask(entry.question))),

  answer: (message, conversation) => [
    bubble(
      html("p", { class: "title" }, message.title),
      rich(message.html),
      questionList(text.related, message.related, (entry) => conversation.ask(entry.question)),
    ),
    actions(voteButtons(message, conversation), whyButton(message, text.whyAnswer)),
  ],

  choices: (message, conversation) => [
    bubble(questionList(text.didYouMean, message.choices, (entry) => conversation.choose(message, entry))),
    actions(
      button("pill", () => message.rejected || conversation.rejectChoices(message), text.noneOfThese),
      whyButton(message, text.whyChoices),
    ),
  ],

  miss: (message, conversation) => [
    bubble(message.sorry ? text.sorry : rich(bot.fallback_html)),
    actions(
      message.offerHandoff && button("pill", () => conversation.handOff(message), text.handoff),
      whyButton(message, text.whyMiss),
    ),
  ],

  pleasantry: (message) => bubble(text.pleasantries[message.topic]),

  contact: () => bubble(html("p", { class: "title" }, text.contact), bot.contact_html ? rich(bot.contact_html) : text.noContact),

  failure: (message, conversation) => [
    bubble(message.text),
    actions(message.request && button("pill", () => conversation.retry(message), text.retry)),
  ],

  waiting: () => bubble(html("span", { class: "dots", "aria-hidden": true }, html("i"), html("i"), html("i"))),
};

export function drawMessage(message, conversation) {
  const speaker = { visitor: text.you, waiting: "" }[message.kind] ?? text.assistant;
  const content = KINDS[message.kind](message, conversation);
  return html("div", { class: `message ${message.kind}` }, html("span", { class: "unseen" }, speaker), content);
}
