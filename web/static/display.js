// The page for a TV.

import { showCoup } from "./coup.js";
import { $, el, fill, title } from "./dom.js";
import { subscribe } from "./link.js";
import { formatLimit } from "./money.js";
import { askMarks, showRoad } from "./roads.js";
import { setUpVoice, speakNews } from "./voice.js";

const COLUMNS = { bead: 12, big: 22, big_eye: 14, small: 14, cockroach: 14 };
const MOST_LIMITS = 5;

const line = (name, value, tone) => {
  const row = el("p", {}, el("span", {}, name), el("b", {}, value));
  if (tone) row.dataset.tone = tone;
  return row;
};

function show(state) {
  const { roads, shoe, screen, phase } = state;
  showCoup(state);
  if (phase === "betting") {
    const house = state.house.players.length === 1 && `${state.house.players[0]} is the house.`;
    const notes = [shoe.last_coup && "Last coup of the shoe.", screen.summary && `Last: ${screen.summary}.`, house];
    $("#reason").textContent = notes.filter(Boolean).join(" ");
  }
  for (const [name, columns] of Object.entries(COLUMNS)) showRoad($(`#${name}`), roads, columns);
  const { totals } = roads;
  fill($("#totals"), [totals, shoe.number, shoe.cards_left], () => [
    el("h2", {}, `Shoe ${shoe.number}`),
    ...["banker", "player", "tie"].map((name) => line(title(name), totals[name], name)),
    line("Pairs B · P", `${totals["banker-pair"]} · ${totals["player-pair"]}`),
    line("Cards left", shoe.cards_left),
  ]);
  fill($("#limits"), [screen.spots, screen.currency], () => limits(screen));
  fill($("#ask"), roads.ask, () => Object.entries(roads.ask).map(([hand, marks]) => askLine(hand, marks)));
  speakNews(state);
}

// Spots with one limit share a line if there are too many to list.
function limits({ spots, currency }) {
  const offered = spots.filter((spot) => spot.offered);
  const text = (spot) => formatLimit(spot, currency) || "no limit";
  const usual = offered.length > MOST_LIMITS && text(offered.at(-1));
  const own = offered.filter((spot, n) => n < 3 || text(spot) !== usual);
  const lines = [...own.map((spot) => line(title(spot.name), text(spot))), usual && line("Side bets", usual)].filter(Boolean);
  $("#limits").style.setProperty("--lines", Math.max(MOST_LIMITS, lines.length));
  return [el("h2", {}, "Limits"), ...lines];
}

function askLine(hand, marks) {
  const row = el("p", {}, el("b", {}, `If ${title(hand)}`), askMarks(marks));
  row.dataset.tone = hand;
  return row;
}

let stillTimer;
document.addEventListener("pointermove", () => {
  document.body.classList.add("pointing");
  clearTimeout(stillTimer);
  stillTimer = setTimeout(() => document.body.classList.remove("pointing"), 4000);
});
$("#full-screen").onclick = () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen());
const stayAwake = () => navigator.wakeLock?.request("screen").catch(() => {});
document.addEventListener("visibilitychange", stayAwake);
stayAwake();
setUpVoice("display", { speaks: false });
subscribe(show, () => ($("#call").textContent = "Waiting for Dealer"), "?as=display");
