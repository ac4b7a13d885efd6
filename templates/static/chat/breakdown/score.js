// A bar for each part of the score, and the total beside the score of "no entry fits".

import { html } from "../dom.js";
import { decimal, signed } from "./measure.js";

export function scoreBars({ parts, score, no_match_score: noMatch }, text) {
  const counted = parts.filter((part) => Math.abs(part.points) >= 0.005).sort((a, b) => b.points - a.points);
  const idle = parts.filter((part) => !counted.includes(part));
  const values = [0, score, noMatch ?? 0, ...parts.map((part) => part.points)];
  const low = Math.min(...values);
  const span = Math.max(...values) - low || 1;
  const position = (value) => `${((value - low) / span) * 100}%`;

  function row(kind, label, sum, value, shown) {
    const style = { "--zero": position(0), "--from": position(Math.min(value, 0)), "--to": position(Math.max(value, 0)) };
    return html(
      "tr",
      { class: kind },
      html("th", { scope: "row" }, label),
      html("td", { class: "sum" }, sum),
      html("td", { class: "track", style }, html("span", { class: value < 0 ? "bar negative" : "bar" })),
      html("td", { class: "points" }, shown),
    );
  }

  const partRow = (part) =>
    row("part", text.part(part), `${decimal(part.value)} × ${decimal(part.weight).replace(/\.?0+$/, "")}`, part.points, signed(part.points));

  return [
    html(
      "table",
      { class: "score", "aria-label": text.score },
      html("tbody", {}, counted.map(partRow)),
      html(
        "tfoot",
        {},
        row("total", text.total, "", score, decimal(score)),
        noMatch != null && row("no-match", text.noMatch, "", noMatch, decimal(noMatch)),
      ),
    ),
    idle.length > 0 && html("p", { class: "hint" }, text.idle(idle.map(text.part))),
  ];
}
