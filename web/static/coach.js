// Coached dealing: the trainee deals real cards, and keys in the winner and the payouts.

import { $, el, fill, title } from "./dom.js";
import { pause, post, watchPreview } from "./link.js";
import { show } from "./quiz.js";
import { play } from "./sound.js";

const WINNERS = ["player", "banker", "tie"];
const picture = el("figure", {}, el("canvas", { role: "img", ariaLabel: "What the camera sees" }));
let watching = false;

export async function coach(trainee) {
  const [status, form, notes, figures] = [el("h2", { id: "prompt" }), el("form", { id: "calling" }), el("ol", { id: "notes", ariaLive: "assertive" }), el("p", { id: "figures" })];
  show(status, form, notes, figures, picture);
  let state = await post("page/coach/start", { trainee });
  let heard = 0;
  const end = () => navigator.sendBeacon("page/coach/end");
  $("main").addEventListener("leave", end, { once: true });
  addEventListener("pagehide", end);
  if (!watching) watchPreview(picture.firstChild, () => picture.isConnected);
  watching = true;

  form.onsubmit = (event) => {
    event.preventDefault();
    const { winner, ...pays } = Object.fromEntries(new FormData(form));
    post("page/coach/call", { winner, pays });
  };
  while (state && form.isConnected) {
    const { bets, cards, to_call, to_sweep, fault, coups, mistakes, decision_seconds, hands_an_hour } = state;
    const seen = `Seen: ${cards.player} for Player, ${cards.banker} for Banker.`;
    status.textContent = fault ?? (to_sweep ? "Sweep the cards." : to_call ? `${seen} Draw on, or call it.` : `Deal. ${seen}`);
    fill(form, [bets, to_sweep], () => (to_sweep ? [] : callFields(bets)));
    fill(notes, state.notes, () => state.notes.map(noteLine).reverse());
    const last = state.notes.at(-1);
    if (last && last.number !== heard) play(last.kind === "right" ? "card" : "error");
    heard = last?.number;
    figures.textContent = [
      `Coups: ${coups}`,
      `Mistakes: ${mistakes}`,
      decision_seconds !== null && `A decision takes ${decision_seconds.toFixed(1)} s`,
      hands_an_hour !== null && `${Math.round(hands_an_hour)} hands an hour`,
    ].filter(Boolean).join(" · ");
    await pause(250);
    state = form.isConnected && (await post("page/coach/watch"));
  }
  if (form.isConnected) status.textContent = $("#notice").textContent;
}

function callFields(bets) {
  const winners = WINNERS.map((name) => {
    const radio = el("input", { type: "radio", name: "winner", value: name, required: true });
    const label = el("label", { className: "button", onclick: () => setTimeout(() => $("#calling [inputmode]").focus()) }, radio, ` ${title(name)} `, el("kbd", {}, name[0].toUpperCase()));
    label.dataset.key = name[0];
    return label;
  });
  const pays = Object.entries(bets).map(([spot, stake]) =>
    el("label", {}, `${stake} on ${title(spot)} wins `, el("input", { name: spot, inputMode: "decimal", placeholder: "0", size: 7, autocomplete: "off" })),
  );
  return [el("div", { className: "choices" }, ...winners), el("div", { className: "choices" }, ...pays, el("button", { className: "primary" }, "Call it"))];
}

function noteLine({ kind, text }) {
  const line = el("li", {}, el("b", {}, `${kind === "right" ? "✓" : "✗"} ${title(kind)}. `), text);
  line.dataset.tone = { right: "tie", unread: "plain" }[kind] ?? "question";
  return line;
}
