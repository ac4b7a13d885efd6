// The matched words in plain language: what the two sentences share, and the sense that each word has in its own.

import { html } from "../dom.js";
import { wordsOf } from "./pairs.js";

const CLOSE = 0.6; // the least score of two words that are called alike
const TELLING = 0.25; // the least weight of a word worth naming, beside the heaviest: 我 and 的 are not
const NAMED = 4;
const SEMEME = /([A-Za-z]+)\|(\p{Script=Han}+)/gu; // HowNet names each in both languages: money|货币

export function gist({ words, pairs }, text) {
  const weight = (pair) => words.question[pair.question].weight;
  const least = TELLING * Math.max(...words.question.map((word) => word.weight));
  const close = pairs.filter((pair) => pair.score >= CLOSE && weight(pair) >= least);
  const named = close.sort((a, b) => weight(b) - weight(a)).slice(0, NAMED).map((pair) => wordsOf(pair, words));
  const shared = named.filter(([a, b]) => a === b).map(([word]) => word);
  const alike = named.filter(([a, b]) => a !== b);
  const sentences = [shared.length > 0 && text.shared(shared), alike.length > 0 && text.alike(alike)];
  return named.length > 0 && html("p", { class: "notice gist" }, sentences);
}

export function senseList({ words, pairs, hierarchy }, text) {
  const lines = new Map();
  for (const pair of pairs) {
    wordsOf(pair, words).forEach((word, side) => {
      const sememes = [...(pair.senses?.[side] ?? "").matchAll(SEMEME)].map(([, ...names]) => text.sememe(...names));
      const sense = [...new Set(sememes)].join(" · ");
      if (sense) lines.set(word + sense, [html("dt", {}, word), html("dd", {}, sense)]);
    });
  }
  const content = [html("dl", {}, [...lines.values()].flat()), html("p", { class: "hint" }, text.sensesHint(hierarchy))];
  return lines.size > 0 && html("details", { class: "senses" }, html("summary", {}, text.senses), content);
}
