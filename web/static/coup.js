// The call, the two hands, and what to take and pay.

import { cardElement } from "./cards.js";
import { $, el, fill, title } from "./dom.js";
import { formatMoney } from "./money.js";

export function showCoup(state) {
  const { screen, coup } = state;
  $("#call").textContent = state.call;
  $("#reason").textContent = state.reason;
  $("#call-band").dataset.tone = toneOf(state);

  const next = state.phase === "dealing" && coup.step.type === "draw" ? coup.step.hand : null;
  fill($("#hands"), [screen.hands, next], () => screen.hands.map((hand) => handElement(hand, next)));
  $("#waiting").hidden = !screen.waiting.length;
  fill($("#waiting"), screen.waiting, () => ["Waiting:", ...screen.waiting.map(cardElement)]);
  const earlier = state.phase === "betting" ? screen.summary : null;
  fill($("#settlement"), [screen.payouts, screen.pays, earlier], () => [
    earlier && el("p", { className: "earlier" }, `Last coup: ${earlier}`),
    ...(screen.payouts.length ? payoutGroups(screen.payouts) : paysLines(screen.pays)),
  ]);
}

function toneOf({ alarm, questions, phase, coup }) {
  if (alarm) return "alarm";
  if (questions.length) return "question";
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

// Losing bets are taken before winning ones are paid.
function payoutGroups(payouts) {
  const groups = [
    ["Take", (payout) => payout.net < 0],
    ["Pay", (payout) => payout.net > 0],
    ["Push", (payout) => payout.net === 0],
  ];
  return groups.map(([verb, belongs]) => {
    const lines = payouts.filter(belongs).map(({ player, spot, stake, net }) =>
      el(
        "li",
        {},
        el("span", { className: "who" }, player),
        el("small", {}, `${formatMoney(stake)} on ${title(spot)}`),
        el("b", {}, net ? formatMoney(Math.abs(net)) : "stays"),
      ),
    );
    const className = `payouts ${verb.toLowerCase()}`;
    return lines.length && el("div", { className }, el("h3", {}, verb), el("ul", {}, ...lines));
  });
}

function paysLines(pays) {
  const verdict = (odds) => (odds === "push" ? "push" : odds ? `pay ${odds}` : "lose");
  return Object.entries(pays).map(([spot, odds]) =>
    el("p", { className: "pays" }, `${title(spot)} bets `, el("b", {}, verdict(odds))),
  );
}
