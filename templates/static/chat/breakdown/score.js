// The score as a waterfall: each part's bar starts where the last one ended, and a line marks "no entry fits".

import { html } from "../dom.js";
import { decimal, signed } from "./measure.js";

export function scoreBars({ parts, score, no_match_score: noMatch }, text) {
  const counted = parts.filter((part) => Math.abs(part.points) >= 0.005).sort((a, b) => b.points - a.points);
  const idle = parts.filter((part) => !counted.includes(part));
  const steps = counted.reduce((sums, part, index) => [...sums, sums[index] + part.points], [0]);
  const low = Math.min(...steps, score, noMatch ?? 0);
  const span = Math.max(...steps, score, noMatch ?? 0) - low || 1;
  const position = (value) => `${((value - low) / span) * 100}%`;

  function row(kind, label, sum, shown, [from, to]) {
    const style = { "--from": position(Math.min(from, to)), "--to": position(Math.max(from, to)) };
    return html(
      "tr",
      { class: kind },
      html("th", { scope: "row" }, label, " ", html("small", {}, sum)),
      html("td", { class: "track", style }, html("span", { class: to < from ? "bar negative" : "bar" })),
      html("td", { class: "points" }, shown),
    );
  }

  function partRow(part, index) {
    const sum = `${decimal(part.value)} × ${decimal(part.weight).replace(/\.?0+$/, "")}`;
    return row("part", text.part(part), sum, signed(part.points), steps.slice(index));
  }

  return [
    html(
      "table",
      { class: "score", "aria-label": text.score, style: noMatch == null ? {} : { "--no-match": position(noMatch) } },
      html("tbody", {}, counted.map(partRow)),
      html(
        "tfoot",
        {},
        row("total", text.total, "", decimal(score), [0, score]),
        noMatch != null && row("no-match", text.noMatch, "", decimal(noMatch), [0, noMatch]),
      ),
    ),
    idle.length > 0 && html("p", { class: "hint" }, text.idle(idle.map(text.part))),
  ];
}
