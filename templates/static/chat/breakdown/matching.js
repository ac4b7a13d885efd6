// The two sentences, with a line between each pair of matched words.
// Short sentences lie in two rows; long ones stand in two columns, which fit a phone at any length.

import { svg } from "../dom.js";
import { clip, decimal, textWidth } from "./measure.js";

const FONT = 14;
const CHIP = { height: 28, padding: 7, gap: 5 };
const ROWS = { longest: 430, drop: 64 };
const COLUMNS = { width: 330, chip: 116 };
const CAPTION = 22;
const LEAST_SCORE = 0.2; // the matching pairs off every word that it can, even with one that is nothing like it

export function matching({ words, pairs: all }, text) {
  const pairs = all.filter((pair) => pair.score >= LEAST_SCORE || pair.decided_by === "antonym");
  const sides = ["question", "stored"].map((side) => chips(words[side], pairs, side));
  const layout = Math.max(...sides.map(rowWidth)) <= ROWS.longest ? inRows(sides) : inColumns(sides);
  const sentence = (side) => `${text[side]}: ${words[side].map(({ word }) => word).join(" ")}`;
  const { width, height, captions } = layout;

  return svg(
    "svg",
    {
      class: "matching",
      viewBox: `0 0 ${width} ${height}`,
      width,
      role: "img",
      "aria-label": `${sentence("question")}. ${sentence("stored")}`,
    },
    [text.question, text.stored].map((caption, side) => svg("text", { class: "caption", ...captions[side] }, caption)),
    pairs.map((pair) => link(pair, layout.curve(...sides.map((side) => side.find((chip) => chip.pair === pair))), text)),
    sides.flat().map(drawChip),
  );
}

/** One chip for each matched word, and one for each run of words that matched nothing. */
function chips(words, pairs, side) {
  const found = [];
  words.forEach(({ word }, index) => {
    const pair = pairs.find((candidate) => candidate[side] === index);
    const last = found[found.length - 1];
    if (!pair && last && !last.pair) last.label += /\w$/.test(last.label) ? ` ${word}` : word;
    else found.push({ label: word, pair });
  });
  return found;
}

const chipWidth = ({ label }) => textWidth(label, FONT) + 2 * CHIP.padding;

const rowWidth = (side) => side.reduce((width, chip) => width + chipWidth(chip) + CHIP.gap, 0);

function inRows(sides) {
  const width = Math.max(120, ...sides.map(rowWidth));
  const tops = [CAPTION, CAPTION + CHIP.height + ROWS.drop];
  sides.forEach((side, row) => {
    let x = (width - rowWidth(side) + CHIP.gap) / 2;
    for (const chip of side) {
      Object.assign(chip, { x, y: tops[row], width: chipWidth(chip) });
      x += chip.width + CHIP.gap;
    }
  });
  const height = tops[1] + CHIP.height + CAPTION;
  const [top, bottom] = [tops[0] + CHIP.height, tops[1]];
  const middle = (top + bottom) / 2;
  return {
    width,
    height,
    captions: [8, height - 8].map((y) => ({ x: width / 2, y })),
    curve(a, b) {
      const [from, to] = [a, b].map((chip) => chip.x + chip.width / 2);
      return `M${from} ${top}C${from} ${middle} ${to} ${middle} ${to} ${bottom}`;
    },
  };
}

function inColumns(sides) {
  const { width, chip: chipSize } = COLUMNS;
  const step = CHIP.height + CHIP.gap;
  const longest = Math.max(...sides.map((side) => side.length));
  const lefts = [1, width - chipSize - 1];
  sides.forEach((side, column) => {
    const top = CAPTION + ((longest - side.length) * step) / 2;
    side.forEach((chip, row) => Object.assign(chip, { x: lefts[column], y: top + row * step, width: chipSize }));
  });
  return {
    width,
    height: CAPTION + longest * step,
    captions: lefts.map((left) => ({ x: left + chipSize / 2, y: 8 })),
    curve(a, b) {
      const [from, to] = [a, b].map((chip) => chip.y + CHIP.height / 2);
      return `M${a.x + chipSize} ${from}C${width / 2} ${from} ${width / 2} ${to} ${b.x} ${to}`;
    },
  };
}

const kindOf = (pair) => (pair ? (pair.decided_by === "antonym" ? "opposed" : "matched") : "unmatched");

function link(pair, path, text) {
  return svg(
    "path",
    { d: path, class: `link ${kindOf(pair)}`, style: { "--strength": pair.score } },
    svg("title", {}, `${text.decidedBy[pair.decided_by]} ${decimal(pair.score)}`),
  );
}

function drawChip({ label, pair, x, y, width }) {
  return svg(
    "g",
    { class: `chip ${kindOf(pair)}` },
    svg("title", {}, label),
    svg("rect", { x, y, width, height: CHIP.height, rx: 7 }),
    svg("text", { x: x + width / 2, y: y + CHIP.height / 2 }, clip(label, FONT, width - CHIP.padding)),
  );
}
