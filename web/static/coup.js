// The call and the hands, as every screen shows them.

import { cardElement } from "./cards.js";
import { $, el, fill, title } from "./dom.js";

export function showCoup(state) {
  const { screen, coup } = state;
  $("#call").textContent = state.call;
  $("#reason").textContent = state.reason;
  $("#call-band").dataset.tone = toneOf(state);
  document.body.dataset.phase = state.phase;

  const next = state.phase === "dealing" && coup.step.type === "draw" ? coup.step.hand : null;
  fill($("#hands"), [screen.hands, next], () => screen.hands.map((hand) => handElement(hand, next)));
}

function toneOf({ alarm, questions, phase, coup }) {
  if (alarm || questions[0]?.kind === "dispute") return "alarm";
  if (questions.length) return questions[0].kind === "wait" ? "plain" : "question";
  if (phase === "result") return coup.winner ?? "plain";
  return (phase === "dealing" && coup.next) || "plain";
}

function handElement({ name, cards, total, won }, next) {
  const hand = el(
    "div",
    { className: "hand", id: `${name}-hand` },
    el(
      "h2",
      {},
      title(name),
      won && el("span", { className: "badge" }, "wins"),
      el("span", { className: "total" }, total ?? (cards.length ? "?" : "")),
    ),
    el(
      "div",
      { className: "cards" },
      ...cards.map(cardElement),
      name === next && el("span", { className: "card owed" }, el("small", {}, "next")),
    ),
  );
  hand.dataset.tone = name;
  hand.classList.toggle("won", won);
  return hand;
}
