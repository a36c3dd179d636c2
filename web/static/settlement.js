// What to take and what to pay, with the chips to hand over.

import { $, el, fill, title } from "./dom.js";
import { chipElement, formatMoney, signed } from "./money.js";

const STEPS = [
  ["Take", (payout) => payout.net < 0],
  ["Pay", (payout) => payout.net > 0],
  ["Push", (payout) => payout.net === 0],
];

export function showSettlement({ phase, bank, screen: { payouts, shares, pays, summary } }) {
  const earlier = phase === "betting" && summary && `Last coup: ${summary}.`;
  const note = [earlier, houseLine(shares, bank ? "bank" : "house")].filter(Boolean).join(" ");
  fill($("#settlement"), [payouts, pays, note], () => [
    ...(payouts.length ? STEPS.map(([verb, belongs]) => step(verb, payouts.filter(belongs))) : paysLines(pays)),
    note && el("p", { className: "earlier" }, note),
  ]);
}

function houseLine(shares, word) {
  const [names, result] = [Object.keys(shares), Object.values(shares).reduce((sum, cents) => sum + cents, 0)];
  const who = names.length > 1 ? `shared by ${names.length}` : names[0];
  return names.length > 0 && `The ${word}, ${who}: ${signed(result)}.`;
}

function step(verb, payouts) {
  const className = `payouts ${verb.toLowerCase()}`;
  return payouts.length && el("div", { className }, el("h3", {}, verb), el("ul", {}, ...payouts.map(line)));
}

function line({ player, spot, stake, net, commission, chips, odd }) {
  const stacks = chips.map(([value, count]) => el("span", { className: "stack" }, count > 1 && el("span", {}, `${count}×`), chipElement(value)));
  return el(
    "li",
    {},
    el("span", { className: "who" }, player),
    el("small", {}, `${formatMoney(stake)} on ${title(spot)}`, commission > 0 && ` · mark ${formatMoney(commission)}`),
    net > 0 && el("span", { className: "chips" }, ...stacks, odd > 0 && `+${formatMoney(odd)}`),
    el("b", {}, net ? formatMoney(Math.abs(net)) : "stays"),
  );
}

function paysLines(pays) {
  const verdict = (odds) => (odds === "push" ? "push" : odds?.startsWith("-") ? "lose half" : odds ? `pay ${odds}` : "lose");
  return Object.entries(pays).map(([spot, odds]) =>
    el("p", { className: "pays" }, `${title(spot)} bets `, el("b", {}, verdict(odds))),
  );
}
