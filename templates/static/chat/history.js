// The conversation, kept in the visitor's browser. Where storage is blocked or full, it lasts until the page closes.

import { api } from "./config.js";

const KEY = `qa-bot:${api}`;
const KEPT_MESSAGES = 60;
const KEPT_MS = 7 * 24 * 60 * 60 * 1000;

export function loadHistory() {
  try {
    return JSON.parse(localStorage.getItem(KEY)).filter((message) => message.at > Date.now() - KEPT_MS);
  } catch {
    return [];
  }
}

export function saveHistory(messages) {
  try {
    localStorage.setItem(KEY, JSON.stringify(messages.slice(-KEPT_MESSAGES)));
  } catch {
    // Nothing else depends on it.
  }
}
