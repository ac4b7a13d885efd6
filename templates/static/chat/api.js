// The bot's public API.

import { api, text } from "./config.js";

const TIMEOUT_MS = 20000;

/** Resolve to the reply's JSON, or reject with an error whose message is for the visitor. */
async function call(path, body) {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), TIMEOUT_MS);
  const post = body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  let response;
  try {
    response = await fetch(api + path, { signal: controller.signal, ...post });
    if (response.ok) return response.status === 204 ? null : await response.json();
  } catch {
    throw new Error(text.offline);
  }
  const final = text.refusals[response.status];
  throw Object.assign(new Error(final ?? (response.status === 429 ? text.tooFast : text.unavailable)), { final });
}

export const ask = (question) => call("/ask", { question });

export const fetchEntry = (id) => call(`/entries/${encodeURIComponent(id)}`);

// A visitor can go on without completions, and without their feedback arriving: neither is worth an error message.
export const complete = (typed) =>
  call(`/complete?${new URLSearchParams({ q: typed })}`).then((reply) => reply.entries, () => []);

export const react = (askId, kind, entryId) =>
  askId && call("/feedback", { ask_id: askId, kind, entry_id: entryId }).catch(() => {});
