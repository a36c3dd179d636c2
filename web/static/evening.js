// The Money dialog: seats, cashing out, the cash book and settling up.

import { $, editField, el, fill, notify, table } from "./dom.js";
import { openHouse, setUpHouse, showHouse } from "./house.js";
import { get, send } from "./link.js";
import { formatMoney, readMoney, signed } from "./money.js";
import { agree, sendReviewed } from "./review.js";

const SEATS = 14;
let latest = null;

const inCurrency = (cents) => formatMoney(cents, latest.screen.currency);
const party = (name) => name ?? "the house";

export async function showEvening(state) {
  latest = state;
  if (!$("#money-dialog").open) return;
  const evening = await get("api/evening");
  if (!evening || state !== latest) return;
  const { players, chips_only, screen } = state;
  const holdings = Object.entries(players).map(([name, { balance, commission, seat, left }]) => [name, balance, commission, seat, left]);
  $("#chips-only").checked = chips_only;
  fill($("#standings"), [evening.standings, holdings, chips_only], () => [standings(evening)]);
  fill($("#cash-book"), [evening.cash, Object.keys(players)], () => [cashBook(evening.cash)]);
  fill($("#reckoning"), [evening, screen.currency], () => reckoning(evening));
  $("#new-evening").hidden = !evening.standings.length;
  showHouse(state);
}

function standings({ standings }) {
  if (!standings.length) return el("p", {}, "Nobody has bought in yet.");
  const heads = ["Name", "Seat", "Bought", "Cashed out", latest.chips_only ? "Final count" : "Has", "Result", ""];
  const rows = standings.map(({ player, bought, cashed, holds, result }) => {
    const { left, seat } = latest.players[player];
    return [
      player,
      left ? "left" : seatChoice(player, seat),
      formatMoney(bought),
      formatMoney(cashed),
      latest.chips_only && !left ? countField(player, holds) : formatMoney(holds),
      el("b", {}, result === null ? "" : signed(result)),
      actions(player, holds),
    ];
  });
  return table(heads, rows);
}

function seatChoice(player, seat) {
  const options = Array.from({ length: SEATS }, (_, n) => new Option(n + 1, n + 1, false, n + 1 === seat));
  const onchange = ({ target }) => send("sit", { player, seat: Number(target.value) });
  return el("select", { ariaLabel: `${player}'s seat`, onchange }, !seat && new Option("stands"), ...options);
}

function countField(player, holds) {
  return editField(`${player}'s final count`, holds === null ? "" : formatMoney(holds), (text) => {
    const cents = readMoney(text);
    return cents !== null && send("count_chips", { player, cents: text.trim() ? cents : null });
  });
}

function actions(player, holds) {
  const { left, commission } = latest.players[player];
  const amount = el("input", { ariaLabel: `Amount for ${player}`, placeholder: "Amount", inputMode: "decimal", size: 6 });
  const button = (text, onclick) => el("button", { onclick, ariaLabel: `${text}: ${player}` }, text);
  const withAmount = (type) => () => {
    const cents = readMoney(amount.value);
    if (cents === 0) notify(`Type an amount for ${player} first.`);
    if (!cents) return;
    amount.value = "";
    send(type, { player, cents });
  };
  const leave = async () => {
    if (holds === null) return notify(`Type ${player}'s final count first.`);
    const heading = `${player} cashes out ${inCurrency(Math.max(0, holds))} and leaves`;
    const owed = commission > 0 && `That is after ${inCurrency(commission)} of commission.`;
    if (await agree(heading, owed)) send("cash_out", { player, leave: true, cents: latest.chips_only ? holds : null });
  };
  return el(
    "div",
    { className: "choices" },
    commission > 0 && button(`Collect ${formatMoney(commission)}`, () => send("collect_commission", { player })),
    amount,
    button("Buy in", withAmount("buy_in")),
    !left && button("Cash out", withAmount("cash_out")),
    !left && button("Leave", leave),
  );
}

function cashBook(entries) {
  const rows = entries.map(({ id, player, cents, out }, n) => {
    const what = out ? "Cash-out" : "Buy-in";
    const names = Object.keys(latest.players).map((name) => new Option(name, name, false, name === player));
    const onchange = async ({ target }) => {
      if (!(await sendReviewed("correct_cash", { cash: id, cents, player: target.value }))) target.value = player;
    };
    const field = editField(`${what} ${n + 1}`, formatMoney(cents), (text) => {
      const typed = readMoney(text);
      return typed !== null && sendReviewed("correct_cash", { cash: id, cents: typed });
    });
    return [`${n + 1}. ${what}`, el("select", { ariaLabel: `Whose ${what.toLowerCase()} ${n + 1} was`, onchange }, ...names), field];
  });
  return table(["Entry", "Name", "Amount"], rows.reverse());
}

function reckoning(evening) {
  const { standings, shortfall, previous, share_shortfall, bearers } = evening;
  if (!standings.length) return previous ? [el("h3", {}, "The last evening"), ...outcome(previous)] : [el("p", {}, "Nobody has bought in yet.")];
  if (shortfall === null) {
    const uncounted = standings.filter(({ holds }) => holds === null).map(({ player }) => player);
    return [el("p", { className: "doubt" }, `Type the final counts under Players. Still to count: ${uncounted.join(", ")}.`)];
  }
  const onchange = ({ target }) => send("set_evening", { share_shortfall: target.checked });
  const gap = `The count is ${inCurrency(Math.abs(shortfall))} ${shortfall > 0 ? "short of" : "over"} what was bought.`;
  const sharing = el("input", { type: "checkbox", checked: share_shortfall, onchange });
  return [
    shortfall !== 0 && el("p", { className: "doubt" }, gap, ` It falls to ${bearers.join(", ") || "the house"}.`),
    shortfall !== 0 && el("label", {}, sharing, " Share it equally among the players"),
    ...outcome(evening),
  ];
}

function outcome({ standings, transfers }) {
  const lines = transfers.map(({ payer, payee, cents }) =>
    el("li", {}, el("span", {}, `${payer ?? "The house"} pays ${party(payee)}`), el("b", {}, inCurrency(cents))),
  );
  const rows = standings.map(({ player, bought, cashed, holds, result }) => [
    player,
    formatMoney(bought),
    formatMoney(cashed + holds),
    el("b", {}, signed(result)),
  ]);
  return [
    el(
      "div",
      { id: "outcome" },
      el("div", {}, el("h3", {}, "Who pays whom"), el("ul", { id: "transfers" }, ...lines), !lines.length && "Nobody owes anything."),
      table(["Name", "In", "Out", "Result"], rows),
    ),
    el("small", {}, "If buy-ins were paid in cash instead, each player takes their Out from the box."),
  ];
}

export function setUpEvening() {
  const dialog = $("#money-dialog");
  const [tabs, sheets] = [".tab", ".sheet"].map((selector) => [...dialog.querySelectorAll(selector)]);
  tabs.forEach((tab, chosen) => {
    tab.onclick = () => {
      tabs.forEach((other, n) => (other.ariaCurrent = String(n === chosen)));
      sheets.forEach((sheet, n) => (sheet.hidden = n !== chosen));
    };
  });
  $("#open-money").onclick = () => {
    tabs[0].click();
    openHouse(latest);
    dialog.showModal();
    showEvening(latest);
  };
  $("#chips-only").onchange = async ({ target }) => {
    if (!(await send("set_evening", { chips_only: target.checked }))) target.checked = latest.chips_only;
  };
  $("#new-evening").onclick = async () => {
    const warning = "The seats and balances are cleared, and this evening can no longer be corrected.";
    if (await agree("Start a new evening?", warning)) send("new_evening");
  };
  setUpHouse();
}
