// Lets a phone or another screen join. One code shows at a time, so that nobody scans a neighbour's.

import { $, el, tell } from "./dom.js";
import { get, post } from "./link.js";
import { agree } from "./review.js";

const ROLES = {
  display: ["A TV", "It shows the game and the roads, and nobody's money."],
  trainee: ["A trainee", "They can take the drills and watch the game, and change nothing in it."],
  dealer: ["A second dealer", "Whoever scans this can do all that you can."],
};

let address = 0;
let chosen = 0;

async function refresh() {
  const pairing = "lan" in $("#screens-dialog").dataset ? await get(`/page/pairing?address=${address}`) : null;
  $("#no-lan").hidden = Boolean(pairing);
  $("#pairing").hidden = $("#renew-codes").hidden = !pairing;
  $("#other-address").hidden = !(pairing?.addresses > 1);
  if (pairing) show(pairing.codes);
}

function show(codes) {
  if (!codes.length) return $("#join-code").replaceChildren("This computer is on no network. Join the Wi-Fi that the phones use.");
  chosen = chosen < codes.length ? chosen : 0;
  const about = ({ role, player }) => ROLES[role] ?? [player, `${player} sees their own balance, and bets.`];
  const choose = (n) => () => {
    chosen = n;
    show(codes);
  };
  $("#joiners").replaceChildren(...codes.map((code, n) => el("button", { onclick: choose(n), ariaCurrent: String(n === chosen) }, about(code)[0])));
  const [name, text] = about(codes[chosen]);
  $("#join-code").replaceChildren(
    el("h3", {}, name),
    el("img", { src: codes[chosen].code, alt: `The code for ${name}` }),
    el("p", {}, `Scan it on the same Wi-Fi. ${text}`),
    el("small", {}, codes[chosen].link),
  );
}

export function setUpScreens() {
  $("#open-screens").onclick = () => {
    chosen = 0;
    $("#join-code").replaceChildren();
    $("#screens-dialog").showModal();
    refresh();
  };
  $("#other-address").onclick = () => {
    address++;
    refresh();
  };
  $("#renew-codes").onclick = async () => {
    if (!(await agree("Shut every device out?", "Each will have to scan a new code."))) return;
    if (await post("/page/pairing/renew")) tell("The old codes no longer work.");
    refresh();
  };
}
