// Each matched pair's score under every measure, with the deciding ones marked.

import { html } from "../dom.js";
import { decimal } from "./measure.js";

const MEASURES = ["topic", "hownet", "cilin", "vector"];
const DECIDING = { "two-layer": ["topic", "hownet", "cilin"], vector: ["vector"] };

export const wordsOf = (pair, words) => [words.question[pair.question].word, words.stored[pair.stored].word];

export function pairTable({ words, pairs }, text) {
  if (!pairs.length) return html("p", { class: "hint" }, text.noPairs);
  const headings = [text.pair, ...MEASURES.map((measure) => text.measures[measure]), text.pairScore];
  return [
    html(
      "table",
      { class: "pairs", "aria-label": text.words },
      html("thead", {}, html("tr", {}, headings.map((heading) => html("th", { scope: "col" }, heading)))),
      html("tbody", {}, pairs.map((pair) => row(pair, words, text))),
    ),
    html("p", { class: "hint" }, text.measuresHint),
  ];
}

function row(pair, words, text) {
  const cell = (measure) =>
    pair[measure] == null
      ? html("td", { class: "unknown" }, "–")
      : html("td", {}, html(DECIDING[pair.decided_by]?.includes(measure) ? "mark" : "span", {}, decimal(pair[measure])));
  return html(
    "tr",
    {},
    html(
      "th",
      { scope: "row" },
      html("span", {}, wordsOf(pair, words).join(" – ")),
      " ",
      html("small", {}, text.decidedBy[pair.decided_by]),
    ),
    MEASURES.map(cell),
    html("td", {}, html("b", {}, decimal(pair.score))),
  );
}
