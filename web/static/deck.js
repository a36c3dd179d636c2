// Learn my deck: the contact sheet.

import { $, el, notify } from "./dom.js";
import { post } from "./link.js";

const PACK = [..."CDHS"].flatMap((suit) => [..."A23456789TJQK"].map((rank) => rank + suit));
const MOST_LISTED = 12;

const tiles = new Map();
let isFull = false;

const printed = (card) => card?.replace("T", "10") ?? "";
const typed = (field) => field.value.replaceAll(" ", "").toUpperCase().replace("10", "T");

export function showDeck({ camera, sheet, sheet_full, learned, deck_fault }) {
  const known = learned
    ? `Dealer has learned ${learned} ${learned === 1 ? "picture" : "pictures"} of your cards. Forget them if you change packs.`
    : "It takes about two minutes. Your answers to its questions in play teach it too.";
  $("#learned").textContent = deck_fault ?? known;
  $("#forget").hidden = !learned && !deck_fault;
  $("#start-sheet").disabled = !camera;
  $("#sheet").hidden = !sheet;
  $("#steps").hidden = Boolean(sheet);
  isFull = sheet_full;
  for (const [id, tile] of tiles) {
    if (!sheet?.some((card) => card.id === id)) {
      tile.remove();
      tiles.delete(id);
    }
  }
  sheet?.forEach(showTile);
  showProgress();
}

function showTile({ id, card, sure, learnable }, number) {
  if (!tiles.has(id)) {
    const field = el("input", {
      ariaLabel: `Card ${number + 1}`,
      pattern: " *((10|[2-9ATJQKatjqk]) *[CDHScdhs]|[Xx]) *",
      disabled: !learnable,
      placeholder: learnable ? "" : "No index",
      onfocus: () => field.select(),
      oninput: () => {
        sessionStorage[id] = field.value;
        showProgress();
      },
    });
    if (id in sessionStorage) field.value = sessionStorage[id];
    tiles.set(id, el("li", {}, el("img", { src: `page/shown/${id}.jpg`, alt: "" }), field));
    $("#sheet ol").append(tiles.get(id));
    if (!$("#sheet ol").contains(document.activeElement)) tiles.get(id).scrollIntoView({ block: "nearest" });
  }
  // A default gives way to whatever has been typed.
  tiles.get(id).lastChild.defaultValue = learnable ? printed(card) : "";
  tiles.get(id).dataset.sure = sure;
}

function showProgress() {
  const names = [...tiles.values()].map((tile) => typed(tile.lastChild));
  const isTwice = (name) => PACK.includes(name) && names.indexOf(name) !== names.lastIndexOf(name);
  for (const tile of tiles.values()) {
    const doubted = tile.dataset.sure === "false" && tile.lastChild.value === tile.lastChild.defaultValue;
    tile.classList.toggle("doubtful", doubted || isTwice(typed(tile.lastChild)));
  }
  const [missing, twice] = [PACK.filter((card) => !names.includes(card)), PACK.filter(isTwice)];
  const list = (label, cards) => cards.length > 0 && cards.length <= MOST_LISTED && `${label}: ${cards.map(printed).join(" ")}.`;
  const parts = [`${PACK.length - missing.length} of 52 cards seen.`, list("Missing", missing), list("More than once", twice)];
  const text = [...parts, isFull && "The sheet is full."].filter(Boolean).join(" ");
  if ($("#sheet-status").textContent !== text) $("#sheet-status").textContent = text;
}

async function learn() {
  const wrong = $("#sheet input:invalid");
  if (wrong) {
    wrong.focus();
    return notify(`Cannot read "${wrong.value.slice(0, 20)}". Type a rank and a suit, such as 10H, or X.`);
  }
  const answers = [...tiles].map(([id, tile]) => [id, typed(tile.lastChild)]).filter(([, name]) => name);
  const names = Object.fromEntries(answers.map(([id, name]) => [id, name === "X" ? "none" : name]));
  const [button, label] = [$("#confirm"), $("#confirm").textContent];
  Object.assign(button, { disabled: true, textContent: "Learning…" });
  await post("page/deck/learn", { names });
  Object.assign(button, { disabled: false, textContent: label });
}

export function setUpDeck(refresh) {
  $("#start-sheet").onclick = () => post("page/deck/sheet", { open: true }).then(refresh);
  $("#cancel").onclick = () => post("page/deck/sheet", { open: false }).then(refresh);
  $("#confirm").onclick = () => learn().then(refresh);
  // The browser's own confirm() would stop the page, and with it the hold on the cards.
  $("#forget").onclick = () => $("#forget-dialog").showModal();
  $("#forget-all").onclick = () => post("page/deck/forget").then(refresh);
  $("#sheet").onsubmit = (event) => event.preventDefault();
  $("#sheet ol").onkeydown = ({ key, target }) => {
    if (key !== "Enter") return;
    const fields = [...document.querySelectorAll("#sheet input")];
    const later = fields.slice(fields.indexOf(target) + 1);
    (later.find((field) => !field.disabled && field.closest(".doubtful")) ?? $("#confirm")).focus();
  };
}
