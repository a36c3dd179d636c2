// Balances, bets and buy-ins.

import { $, editField, el, fill, notify, title } from "./dom.js";
import { send } from "./link.js";
import { formatMoney, readMoney } from "./money.js";

let lastPhase = null;

export function stakeField(label, cents, commit) {
  const field = editField(label, cents ? formatMoney(cents) : "", (text) => {
    const typed = readMoney(text);
    return typed !== null && commit(typed);
  });
  field.inputMode = "decimal";
  return field;
}

// Enter moves to the same spot of the next player, and after the last back to the table.
function stepDown({ key, target }) {
  if (key !== "Enter") return;
  const below = target.closest("tr").nextElementSibling?.cells[target.closest("td").cellIndex];
  if (below) below.firstChild.focus();
  else target.blur();
}

export function showPlayers({ players, phase, screen: { seats, spots } }) {
  $("#players table").hidden = !seats.length;
  fill($("#players thead"), spots, () => [
    el("tr", {}, ...["Name", "Balance", ...spots.map(title)].map((text) => el("th", {}, text))),
  ]);
  // Once the deal begins, keys are for cards, not for a name that nobody is typing.
  const nameField = $("#buy-in").elements.player;
  if (phase === "dealing" && lastPhase !== phase && !nameField.value) nameField.blur();
  lastPhase = phase;
  const body = $("#players tbody");
  fill(body, [seats, spots], () => seats.map((name) => row(name, spots)));
  seats.forEach((name, seat) => {
    const { balance, bets } = players[name];
    body.rows[seat].cells[1].textContent = formatMoney(balance);
    body.rows[seat].querySelectorAll("input").forEach((field, column) => {
      const stake = bets[spots[column]] ? formatMoney(bets[spots[column]]) : "";
      const late = phase === "dealing" && field === document.activeElement && field.value !== stake;
      if (late) notify(`Too late: ${field.value} was not entered as ${name}'s bet. Press F to add it.`);
      if (late) field.value = stake;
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
  $("#players tbody").addEventListener("keydown", stepDown);
  const form = $("#buy-in");
  form.onsubmit = async (event) => {
    event.preventDefault();
    const { player, amount } = form.elements;
    const cents = readMoney(amount.value);
    if (cents === null) return;
    // Cleared at once, so that the next name can be typed and a second Enter buys nothing.
    const typed = [player.value, amount.value];
    form.reset();
    player.focus();
    if (!(await send("buy_in", { player: typed[0], cents })) && !player.value) {
      [player.value, amount.value] = typed;
    }
  };
}
