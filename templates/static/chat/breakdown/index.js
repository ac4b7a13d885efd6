// The pictures that explain a reply: used by the chat and by the admin's test box.

import { html } from "../dom.js";
import { matching } from "./matching.js";
import { gist, senseList } from "./meanings.js";
import { decimal, percent } from "./measure.js";
import { pairTable } from "./pairs.js";
import { scoreBars } from "./score.js";
import { TEXT } from "./text.js";
import { treePair } from "./trees.js";

/** Return an element that explains a reply of the ask route, starting with the candidate at index `selected`. */
export function breakdown(reply, { lang = "zh", selected = 0 } = {}) {
  const text = TEXT[lang];
  const details = html("div", { class: "evidence" });
  const rows = reply.candidates.map((candidate, index) => candidateRow(candidate, text, () => select(index)));

  function select(index) {
    rows.forEach((row, other) => row.setAttribute("aria-pressed", other === index));
    details.replaceChildren(explanation(reply.candidates[index], text));
  }

  const heldBack = reply.status === "suggest" && reply.candidates[0].breakdown.conflicts.length > 0;
  const verdict = text.verdict[heldBack ? "conflict" : reply.status];
  const content = html(
    "div",
    { class: "breakdown", hidden: true },
    section(verdict, null, rows.length ? text.candidatesHint : text.noCandidates, rows),
    details,
  );
  if (rows.length) select(selected);

  const host = html("div", { class: "qa-breakdown" });
  const href = new URL("breakdown.css", import.meta.url);
  const stylesheet = html("link", { rel: "stylesheet", href, onload: () => (content.hidden = false) });
  host.attachShadow({ mode: "open" }).append(stylesheet, content);
  return host;
}

function section(title, figure, hint, ...content) {
  return html(
    "section",
    {},
    html("header", {}, html("h3", {}, title), figure && html("span", { class: "figure" }, figure)),
    html("p", { class: "hint" }, hint),
    content,
  );
}

function candidateRow({ question, matched, confidence }, text, onclick) {
  return html(
    "button",
    { type: "button", class: "candidate", onclick, style: { "--share": `${confidence * 100}%` } },
    html("span", {}, question, matched !== question && html("small", {}, text.through(matched))),
    html("span", { class: "meter" }),
    html("b", {}, percent(confidence)),
  );
}

function explanation({ breakdown: facts }, text) {
  return html(
    "div",
    {},
    facts.exact && html("p", { class: "notice" }, text.exact),
    facts.conflicts.length > 0 ? conflictNotice(facts.conflicts, text) : !facts.exact && gist(facts, text),
    section(text.words, null, text.wordsHint, matching(facts, text), pairTable(facts, text), senseList(facts, text)),
    section(text.score, text.paperScore(decimal(facts.paper_score)), text.scoreHint[facts.profile], scoreBars(facts, text)),
    section(text.trees, text.kernel(decimal(facts.trees.kernel)), text.treesHint, treePair(facts.trees, text)),
  );
}

function conflictNotice(conflicts, text) {
  const lines = conflicts.map(({ kind, question, stored }) => html("li", {}, text.conflict[kind](question, stored)));
  return html("div", { class: "notice conflict" }, html("b", {}, text.conflicts), html("ul", {}, lines));
}
