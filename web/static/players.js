// Balances, bets and buy-ins.

import { $, el, fill, title } from "./dom.js";
import { send } from "./link.js";
import { formatMoney, readMoney } from "./money.js";

// A field that commits a stake on Enter or on leaving it, and goes back if that is refused.
export function stakeField(label, cents, commit) {
  const field = el("input", { ariaLabel: label, inputMode: "decimal", autocomplete: "off" });
  field.value = field.defaultValue = cents ? formatMoney(cents) : "";
  field.onfocus = () => field.select();
  field.onchange = async () => {
    const typed = readMoney(field.value);
    if (typed === null || !(await commit(typed))) field.value = field.defaultValue;
  };
  field.onkeydown = ({ key }) => key === "Enter" && field.blur();
  return field;
}

export function showPlayers({ players, phase, screen: { seats, spots } }) {
  $("#players table").hidden = !seats.length;
  fill($("#players thead"), spots, () => [
    el("tr", {}, ...["Name", "Balance", ...spots.map(title)].map((text) => el("th", {}, text))),
  ]);
  const body = $("#players tbody");
  fill(body, [seats, spots], () => seats.map((name) => row(name, spots)));
  seats.forEach((name, seat) => {
    const { balance, bets } = players[name];
    body.rows[seat].cells[1].textContent = formatMoney(balance);
    body.rows[seat].querySelectorAll("input").forEach((field, column) => {
      const stake = bets[spots[column]] ? formatMoney(bets[spots[column]]) : "";
      field.disabled = phase === "dealing";
      if (field.disabled || (field !== document.activeElement && stake !== field.defaultValue)) {
        field.value = stake;
      }
      field.defaultValue = stake;
    });
  });
}

function row(player, spots) {
  const fields = spots.map((spot) =>
    stakeField(`${player} on ${title(spot)}`, 0, (cents) => send("bet", { player, spot, cents })),
  );
  return el(
    "tr",
    {},
    el("th", { scope: "row", title: player }, player),
    el("td", { className: "balance" }),
    ...fields.map((field) => el("td", {}, field)),
  );
}

export function setUpPlayers() {
  const form = $("#buy-in");
  form.onsubmit = async (event) => {
    event.preventDefault();
    const { player, amount } = form.elements;
    const cents = readMoney(amount.value);
    if (cents !== null && (await send("buy_in", { player: player.value, cents }))) {
      form.reset();
      document.activeElement.blur();
    }
  };
}
