// Puts any coup of the current shoe right.

import { cardElement } from "./cards.js";
import { $, editField, el, fill, title } from "./dom.js";
import { send } from "./link.js";
import { formatMoney } from "./money.js";
import { stakeField } from "./players.js";

let chosenId = null;
let latest = null;
const owed = new Map();

const needsReview = (coup) => Boolean(coup.doubt) || coup.cards.some((c) => !c.sure && c.card);

// The chips on the table must follow the record, so say what has changed since the dialog opened.
async function correct(type, fields) {
  const before = latest.players;
  const after = await send(type, fields);
  for (const [name, { balance }] of Object.entries(after?.players ?? {})) {
    owed.set(name, (owed.get(name) ?? 0) + balance - (before[name]?.balance ?? balance));
  }
  const moves = [...owed]
    .filter(([, cents]) => cents)
    .sort(([, a], [, b]) => a - b)
    .map(([name, cents]) =>
      cents < 0 ? `Take ${formatMoney(-cents)} from ${name}.` : `Pay ${formatMoney(cents)} to ${name}.`,
    );
  $("#owed").textContent = moves.join(" ");
  return after;
}

export function showCorrections(state) {
  latest = state;
  const flagged = state.coups.filter(needsReview).length;
  $("#open-coups span").textContent = flagged ? `Review ${flagged}` : "Put right";
  $("#open-coups").classList.toggle("attention", flagged > 0);
  if (!$("#coups-dialog").open) return;

  const chosen = state.coups.find((coup) => coup.id === chosenId) ?? state.coups.at(-1);
  fill($("#coup-list"), [state.coups, chosen?.id], () =>
    state.coups.map((coup, n) => listItem(coup, n + 1, coup === chosen)).reverse(),
  );
  fill($("#coup-editor"), [chosen, state.screen.seats], () =>
    chosen ? editor(chosen, state.screen) : [el("p", {}, "Nothing has been dealt from this shoe yet.")],
  );
}

function listItem(coup, number, isChosen) {
  const choose = () => {
    chosenId = coup.id;
    showCorrections(latest);
  };
  const text = `${number}. ${coup.summary}${needsReview(coup) ? " (review)" : ""}`;
  return el("li", {}, el("button", { onclick: choose, ariaCurrent: String(isChosen) }, text));
}

function editor(coup, { seats, spots }) {
  const act = (text, type, className = "") =>
    el("button", { className, onclick: () => correct(type, { coup: coup.id }) }, text);
  const unsettled = coup.bets.length > 0 && !coup.settled && !coup.void;
  return [
    el("h3", {}, coup.summary),
    coup.doubt && el("p", { className: "doubt" }, coup.doubt, unsettled && " Its bets are not settled."),
    el("p", {}, "The cards in shoe order. Type over one and press Enter; the coup is settled again."),
    el("div", { className: "edit-cards" }, ...coup.cards.map(cardEditor)),
    insertForm(coup),
    seats.length > 0 && betsTable(coup, seats, spots),
    el(
      "div",
      { className: "choices" },
      needsReview(coup) && act("The cards are right", "confirm_coup", "primary"),
      coup.void === "dealer" && act("Bring the coup back", "confirm_coup"),
      !coup.void && act("Void the coup", "void_coup"),
    ),
  ];
}

function cardEditor(card, place) {
  const field = editField(`Card ${place + 1}`, card.card ?? "", (name) =>
    correct("replace_card", { card_id: card.id, card: name }),
  );
  // The second half of a double click would land on the card that moves into this place.
  const remove = ({ detail }) => detail < 2 && correct("remove_card", { card_id: card.id });
  return el(
    "div",
    {},
    el("small", {}, `${place + 1}. ${card.hand ? title(card.hand) : "Burned"}`),
    cardElement(card),
    field,
    el("button", { onclick: remove, ariaLabel: `Remove card ${place + 1}` }, "Remove"),
  );
}

function insertForm(coup) {
  const card = el("input", { ariaLabel: "Missed card", placeholder: "9H", required: true, size: 4 });
  const places = Array.from({ length: coup.cards.length + 1 }, (_, n) => el("option", {}, n + 1));
  const place = el("select", { ariaLabel: "Its place" }, ...places);
  place.selectedIndex = coup.cards.length;
  const onsubmit = (event) => {
    event.preventDefault();
    correct("insert_card", { coup: coup.id, place: place.selectedIndex, card: card.value });
  };
  return el("form", { onsubmit }, "Missed card ", card, " as number ", place, " ", el("button", {}, "Insert"));
}

function betsTable(coup, seats, spots) {
  const rows = seats.map((player) => {
    const bets = coup.bets.filter((bet) => bet.player === player);
    const net = bets.reduce((sum, bet) => sum + (bet.net ?? 0), 0);
    const fields = spots.map((spot) =>
      stakeField(
        `${player}'s stake on ${title(spot)}`,
        bets.find((bet) => bet.spot === spot)?.cents,
        (cents) => correct("correct_bet", { coup: coup.id, player, spot, cents }),
      ),
    );
    return el(
      "tr",
      {},
      el("th", { scope: "row" }, player),
      ...fields.map((field) => el("td", {}, field)),
      el("td", { className: "balance" }, `${net > 0 ? "+" : ""}${formatMoney(net)}`),
    );
  });
  const heads = ["Name", ...spots.map(title), "Net"].map((text) => el("th", {}, text));
  return el("table", {}, el("thead", {}, el("tr", {}, ...heads)), el("tbody", {}, ...rows));
}

export function setUpCorrections() {
  $("#open-coups").onclick = () => {
    chosenId = latest.coups.findLast(needsReview)?.id ?? null;
    owed.clear();
    $("#owed").textContent = "";
    $("#coups-dialog").showModal();
    showCorrections(latest);
    $("#coup-editor input")?.focus();
  };
}
