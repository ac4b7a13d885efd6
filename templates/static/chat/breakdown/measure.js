// Numbers as they are shown, and the room that text takes in a picture.

export const decimal = (value) => value.toFixed(2).replace(/^-(0\.00)$/, "$1").replace("-", "−");

export const signed = (value) => (value >= 0.005 ? "+" : "") + decimal(value);

export const percent = (share) => (share < 0.005 ? "<1%" : `${Math.round(share * 100)}%`);

/** Estimate a width in pixels: pictures are laid out before they are in the page, where it could be measured. */
export const textWidth = (text, fontSize) =>
  [...text].reduce((width, character) => width + (character > "\u00ff" ? 1 : 0.62) * fontSize, 0);

/** Shorten the text with an ellipsis until it fits. */
export function clip(text, fontSize, room) {
  if (textWidth(text, fontSize) <= room) return text;
  const kept = [...text].slice(0, Math.ceil((2 * room) / fontSize));
  while (textWidth(`${kept.join("")}…`, fontSize) > room) kept.pop();
  return `${kept.join("")}…`;
}
