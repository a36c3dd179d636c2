// Balances, bets and buy-ins.

import { $, editField, el, fill, headRow, notify, title } from "./dom.js";
import { send } from "./link.js";
import { formatMoney, readMoney } from "./money.js";

const OWN_COLUMNS = 3;
const TYPING_PAUSE = 2000;
let latest = null;
let tooLateAt = -Infinity;

// Bets typed after the first card must not be taken for cards. A pause, or Esc, ends that.
export function isLateBet(key) {
  if (performance.now() - tooLateAt > TYPING_PAUSE) return false;
  tooLateAt = key === "Escape" ? -Infinity : performance.now();
  if (key !== "Escape" && !$("#notice").textContent.startsWith("Too late")) {
    notify("Too late for bets: the deal has begun. Press Esc, and then F to add one.");
  }
  return true;
}

const columnsOf = ({ spots }) => spots.filter((spot) => spot.offered).slice(0, OWN_COLUMNS);
const sideSpots = (screen) => screen.spots.filter((spot) => !columnsOf(screen).includes(spot));

// "25b 5t" as cents by spot, or null after saying what is wrong.
export function readBets(text, spots) {
  const bets = {};
  const rest = text.toLowerCase().replace(/(\d[\d.,]*|[.,]\d+)\s*([a-z]+)[\s,;]*/g, (whole, amount, code) => {
    const [spot, cents] = [spots.find((each) => each.code === code), readMoney(amount)];
    if (!spot || cents === null) return whole;
    bets[spot.name] = (bets[spot.name] ?? 0) + cents;
    return "";
  });
  if (!rest.trim()) return bets;
  notify(`Cannot read “${rest.trim()}”. Type an amount and its spot: ${legend(spots.filter((spot) => spot.offered))}`);
  return null;
}

export const writeBets = (bets, spots) =>
  spots.filter(({ name }) => bets[name]).map(({ name, code }) => formatMoney(bets[name]) + code).join(" ");

const legend = (spots) => `${spots.map(({ name, code }) => `5${code} ${title(name)}`).join(" · ")}.`;

// A bare amount is for the field's own spot. With letters, it is all that the player bets.
async function commitColumn(player, spot, text) {
  if (/[a-z]/i.test(text)) {
    const bets = readBets(text, latest.screen.spots);
    if (bets) await send("set_bets", { player, bets });
    return false; // What was typed gives way to the stake on this spot, if there is one.
  }
  const cents = readMoney(text);
  return cents !== null && send("bet", { player, spot, cents });
}

async function commitSide(player, text) {
  const bets = readBets(text, latest.screen.spots);
  if (!bets) return false;
  const dropped = sideSpots(latest.screen).filter(({ name }) => latest.players[player].bets[name] && !bets[name]);
  const changes = [...dropped.map(({ name }) => [name, 0]), ...Object.entries(bets)];
  return (await Promise.all(changes.map(([spot, cents]) => send("bet", { player, spot, cents })))).every(Boolean);
}

// Enter moves to the same spot of the next player, and after the last back to the table.
function stepDown({ key, target }) {
  if (key !== "Enter") return;
  const column = target.closest("td").cellIndex;
  const fields = [...$("#players tbody").rows].map((row) => row.cells[column].firstChild);
  const below = fields.slice(fields.indexOf(target) + 1).find((field) => !field.disabled);
  if (below) below.focus();
  else target.blur();
}

export function showPlayers(state) {
  const { players, phase, screen, chips_only, house } = state;
  // Once the deal begins, keys are for cards, not for a name that nobody is typing.
  const nameField = $("#buy-in").elements.player;
  if (phase === "dealing" && latest?.phase !== phase && !nameField.value) nameField.blur();
  latest = state;

  const [columns, side] = [chips_only ? [] : columnsOf(screen), sideSpots(screen)];
  const hasSide = !chips_only && side.some(({ name, offered }) => offered || screen.seats.some((p) => players[p].bets[name]));
  const heads = ["Name", chips_only ? "Bought" : "Balance", ...columns.map(({ name }) => title(name)), !chips_only && "Side"];
  $("#players table").classList.toggle("no-side", !hasSide && !chips_only);
  $("#players table").hidden = !screen.seats.length;
  $("#bet-keys").hidden = !screen.seats.length || chips_only;
  $("#close-bets span").textContent = screen.bets_closed ? "Open the bets" : "No more bets";
  $("#codes").textContent = chips_only || !screen.seats.length ? "" : legend(screen.spots.filter((spot) => spot.offered));
  $("aside").classList.toggle("crowded", screen.seats.length > 5);
  fill($("#players thead"), heads, () => [headRow(heads.filter(Boolean))]);
  const body = $("#players tbody");
  fill(body, [screen.seats, heads], () => screen.seats.map((name) => row(name, columns, !chips_only)));
  screen.seats.forEach((name, place) => {
    const { balance, bets, commission, seat } = players[name];
    const line = body.rows[place];
    line.cells[0].dataset.seat = seat ?? "";
    line.cells[1].textContent = formatMoney(balance);
    line.cells[1].dataset.owes = commission > 0 ? `owes ${formatMoney(commission)}` : "";
    const isTheHouse = house.players.length === 1 && house.players[0] === name;
    line.classList.toggle("house", isTheHouse);
    line.cells[0].dataset.role = state.bank ? "bank" : "house";
    const stakes = [...columns.map(({ name }) => (bets[name] ? formatMoney(bets[name]) : "")), writeBets(bets, side)];
    line.querySelectorAll("input").forEach((field, n) => showStake(field, stakes[n], name, phase === "dealing" || isTheHouse));
  });
}

function showStake(field, stake, player, closed) {
  const focused = field === document.activeElement;
  if (closed && focused) {
    if (field.value !== stake) notify(`Too late: ${field.value} was not entered as ${player}'s bet. Press F to add it.`);
    tooLateAt = performance.now();
  }
  const untouched = field.value === field.defaultValue;
  if (closed || (stake !== field.defaultValue && (!focused || untouched))) {
    field.value = stake;
    if (focused) field.select();
  }
  Object.assign(field, { disabled: closed, defaultValue: stake, title: stake });
}

function row(player, columns, hasSide) {
  const fields = columns.map(({ name }) => editField(`${player} on ${title(name)}`, "", (text) => commitColumn(player, name, text)));
  if (hasSide) fields.push(editField(`${player}'s side bets`, "", (text) => commitSide(player, text)));
  return el(
    "tr",
    {},
    el("th", { scope: "row", title: player }, player),
    el("td", { className: "balance" }),
    ...fields.map((field) => el("td", {}, field)),
  );
}

async function repeatBets() {
  const after = await send("same_bets");
  const { seats = [], last_bets } = after?.screen ?? {};
  const out = seats.filter((name) => Object.hasOwn(last_bets, name) && !Object.keys(after.players[name].bets).length);
  if (out.length) notify(`Not repeated: ${out.join(", ")}.`);
}

export function setUpPlayers() {
  $("#players tbody").addEventListener("keydown", stepDown);
  $("#enter-bets").onclick = () => {
    if (latest.phase !== "dealing") return $("#players input:enabled").focus();
    tooLateAt = performance.now();
    isLateBet();
  };
  $("#same-bets").onclick = repeatBets;
  $("#close-bets").onclick = () => send("close_bets", { closed: !latest.screen.bets_closed });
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
