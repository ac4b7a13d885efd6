// Both parse trees, with the rules that they share picked out. A tree is [label, ...children]; a word is a string.

import { html, svg } from "../dom.js";
import { textWidth } from "./measure.js";

const LEVEL = 32;
const MARGIN = 10;
const WORD_FONT = 13;
const LABEL_FONT = 11;
const SMALLEST_SCALE = 0.75; // a wide tree shrinks this far, and then scrolls

const isWord = (node) => typeof node === "string";
const children = (node) => (isWord(node) ? [] : node.slice(1));
const rule = (node) => JSON.stringify([node[0], ...children(node).map((child) => (isWord(child) ? child : child[0]))]);
const rules = (node) => (isWord(node) ? [] : [rule(node), ...children(node).flatMap(rules)]);
const levels = (node) => (isWord(node) ? 0 : 1 + Math.max(0, ...children(node).map(levels)));

export function treePair(trees, text) {
  const figure = (side, other) =>
    html(
      "figure",
      {},
      html("figcaption", {}, text[side]),
      // Focusable, so that a wide tree can be scrolled by keyboard.
      html(
        "div",
        { class: "scroller", tabindex: 0, role: "img", "aria-label": `${text[side]}: ${trees[side].flat(Infinity).join(" ")}` },
        draw(trees[side], new Set(rules(trees[other]))),
      ),
    );
  return html("div", { class: "trees" }, figure("question", "stored"), figure("stored", "question"));
}

function draw(tree, shared) {
  const depth = levels(tree);
  const shapes = [];
  let width = 0;

  /** Draw a node above its children, with the words side by side on the lowest level, and return its place. */
  function place(node, parentLabel) {
    const y = MARGIN + (depth - levels(node)) * LEVEL;
    if (!children(node).length) {
      const word = isWord(node) ? node : node[0];
      const room = Math.max(textWidth(word, WORD_FONT), textWidth(parentLabel, LABEL_FONT)) + MARGIN;
      const x = width + room / 2;
      width += room;
      shapes.push(svg("text", { x, y, class: "word" }, word));
      return { x, y };
    }
    const below = children(node).map((child) => place(child, node[0]));
    const x = (below[0].x + below[below.length - 1].x) / 2;
    const path = below.map((child) => `M${x} ${y + 8}L${child.x} ${y + LEVEL - 9}V${child.y - 9}`).join("");
    const kind = shared.has(rule(node)) ? "node shared" : "node";
    shapes.push(svg("g", { class: kind }, svg("path", { d: path }), svg("text", { x, y }, node[0])));
    return { x, y };
  }

  place(tree, "");
  const style = { "min-width": `${width * SMALLEST_SCALE}px` };
  return svg("svg", { viewBox: `0 0 ${width} ${depth * LEVEL + 2 * MARGIN}`, width, style }, shapes);
}
