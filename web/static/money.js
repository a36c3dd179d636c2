import { notify } from "./dom.js";

export function formatMoney(cents) {
  const size = Math.abs(cents);
  const fraction = size % 100 ? `.${String(size % 100).padStart(2, "0")}` : "";
  return `${cents < 0 ? "−" : ""}${Math.floor(size / 100)}${fraction}`;
}

// Cents, or null after saying what is wrong. An empty field is 0.
export function readMoney(text) {
  const match = /^[$€£]?\s*(\d{0,12})(?:[.,](\d{1,2}))?$/.exec(text.trim());
  if (match) return Number(match[1]) * 100 + Number((match[2] ?? "").padEnd(2, "0"));
  notify(`Cannot read the amount “${text}”: type it as 25 or 12.50.`);
  return null;
}
