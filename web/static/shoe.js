// The shoe's count, the first-use question about packs, and starting a new shoe.

import { $, el } from "./dom.js";
import { post, send } from "./link.js";

let latest = null;

export function showShoe(state) {
  latest = state;
  const { number, decks, cards_left, last_coup } = state.shoe;
  $("#shoe-status").textContent = [
    `Shoe ${number}`,
    `${decks} ${decks === 1 ? "pack" : "packs"}`,
    `${cards_left} ${cards_left === 1 ? "card" : "cards"} left`,
    `${state.coups_played} played`,
    ...(last_coup ? ["last coup"] : []),
  ].join(" · ");
  $("#last-coup").textContent = last_coup ? "Not the last coup after all" : "Cut card: last coup";
  $("#open-shoe").classList.toggle("attention", state.shoe.finished);
  const unused = number === 1 && cards_left === decks * 52;
  $("#packs").hidden = state.setup.packs_asked || !unused;
}

export function setUpShoe() {
  const [dialog, form] = [$("#shoe-dialog"), $("#shoe-form")];
  const { decks, burn, optional } = form.elements;
  $("#open-shoe").onclick = () => {
    decks.value = latest.screen.next_shoe.decks;
    optional.checked = latest.screen.next_shoe.optional_player_draw;
    dialog.showModal();
    // A stray Enter must not end a shoe that is still in play.
    $(latest.shoe.finished ? "#new-shoe" : "#last-coup").focus();
  };
  form.onsubmit = async (event) => {
    if (event.submitter?.value === "close") return;
    event.preventDefault();
    const shoe = { burn: burn.checked, decks: decks.valueAsNumber, optional_player_draw: optional.checked };
    if (await send("new_shoe", shoe)) dialog.close();
  };
  $("#last-coup").onclick = async () => {
    if (await send("last_coup", { last: !latest.shoe.last_coup })) dialog.close();
  };

  for (let packs = 1; packs <= 8; packs++) {
    const onclick = async () => {
      if (await send("new_shoe", { decks: packs })) post("page/settings", { packs_asked: true });
    };
    $("#pack-choices").append(el("button", { onclick }, packs));
  }
}
