// The set-up page: choosing a camera, framing it, and saying how good its picture is.

import { showBoxes } from "./boxes.js";
import { cardElement } from "./cards.js";
import { setUpDeck, showDeck } from "./deck.js";
import { $, el, fill, notify } from "./dom.js";
import { inTurn, pause, post, watchPreview } from "./link.js";
import { setUpSerial, showSerial } from "./serial.js";

const NO_WEBCAM = "No webcam was found. Plug one in, close any program that uses it, and try again.";
const WHOLE_PICTURE = [0, 0, 1, 1];
const ADVICE_LINGERS = 6000;

let status = null;
let search = null;
let onLastCard = { advice: [], at: 0 };
let asked = 0;

async function refresh() {
  const turn = ++asked;
  const answer = await post("page/setup");
  if (!answer || turn !== asked) return;
  status = answer;
  for (const part of [showChoice, showPicture, showVerdict, showDeck, showSerial]) part(status);
}

async function change(changes) {
  asked++; // An answer already on its way would show the old settings again.
  const saved = await inTurn(() => post("page/settings", changes));
  onLastCard.at = 0;
  await refresh();
  if (saved && "camera" in changes) listWebcams();
}

function showChoice({ camera, settings }) {
  $("#use-webcam").ariaPressed = camera?.kind === "webcam";
  $("#use-phone").ariaPressed = camera?.kind === "phone";
  $("#no-camera").hidden = !camera;
  $("#framing").disabled = !camera;
  $(`[name="view"][value="${settings.view}"]`).checked = true;
  $("#mirror").ariaPressed = settings.mirror;
  $("#swap").hidden = settings.view !== "table";
  $("#drag-hint").textContent =
    settings.view === "table"
      ? "Drag each frame, or its corners, over that hand's place. Leave out the discards and the shoe."
      : "Drag the frame's corners to leave out any other cards that the camera can see.";
}

function showPicture({ camera, settings, links }) {
  const seeing = Boolean(camera?.pictured && !camera.fault);
  const pairing = camera?.kind === "phone" && !seeing;
  $("#picture").hidden = $("#verdict").hidden = !seeing;
  $("#pairing").hidden = !pairing;
  $("#no-picture").hidden = seeing || pairing;
  $("#no-picture").textContent = camera
    ? (camera.fault ?? `Opening ${camera.name}…`)
    : "Choose a camera, and its picture appears here.";
  fill($("#pairing"), links, () => pairingSteps(links, 0));
  if (settings.view === "table") showBoxes(settings.zones, (zones) => change({ drawn_zones: zones }));
  else showBoxes({ "reading area": settings.reading_area }, (all) => change({ reading_area: all["reading area"] }));
}

function pairingSteps(links, number) {
  if (!links.length) return [el("p", {}, "This computer is on no network. Join the phone's Wi-Fi or hotspot.")];
  const steps = [
    "Put the phone on the same Wi-Fi as this computer, and scan the code with its camera.",
    "The phone warns that the connection is not private, because Dealer made its own certificate. Choose Advanced or Show Details, and go on.",
    "Allow the camera, and prop the phone up.",
  ];
  const next = () => $("#pairing").replaceChildren(...pairingSteps(links, (number + 1) % links.length));
  return [
    el("img", { src: links[number].code, alt: "The code to scan with the phone" }),
    el(
      "div",
      {},
      el("ol", {}, ...steps.map((step) => el("li", {}, step))),
      el("small", {}, "If nothing opens, let Dealer through this computer's firewall. ", links[number].link),
      links.length > 1 && el("button", { onclick: next }, "Try this computer's other address"),
    ),
  ];
}

function showVerdict({ camera, test_card: shown, settings }) {
  if (!camera) return;
  const how = settings.view === "table" ? "Lay a card in each frame" : "Show the camera a card";
  fill($("#test-card"), [shown, how], () => {
    if (!shown) return [el("p", {}, `${how} to test it.`)];
    return [cardElement(shown), el("p", {}, shown.sure ? "Read for sure" : "Dealer would have had to ask")];
  });
  // The host cannot read the screen while holding a card in front of it.
  if (camera.card_in_view) onLastCard = { advice: camera.advice, at: Date.now() };
  const recent = Date.now() - onLastCard.at < ADVICE_LINGERS;
  const advice = recent ? onLastCard.advice : camera.advice;
  fill($("#advice"), [advice, recent], () => {
    const lines = advice.map((text) => [text, "question"]);
    if (recent && !lines.length) lines.push(["The picture is good.", "tie"]);
    return lines.map(([text, tone]) => {
      const line = el("li", {}, text);
      line.dataset.tone = tone;
      return line;
    });
  });
}

// One search at a time, and none while a camera is being opened: a webcam has one user.
function listWebcams() {
  search = Promise.resolve(search).then(async () => {
    const webcams = (await post("page/webcams"))?.webcams ?? [];
    $("#webcams").replaceChildren(...webcams.map(webcamButton));
    return webcams;
  });
}

function webcamButton({ number, picture }) {
  const onclick = () => search.then(() => change({ camera: String(number) }));
  return el("button", { onclick }, el("img", { src: `data:image/jpeg;base64,${picture}`, alt: "" }), `Camera ${number}`);
}

$("#use-webcam").onclick = async () => {
  // Mirrored, the picture moves the way the host's hand does.
  const framing = { view: "shoe", mirror: true, rotation: 0, reading_area: WHOLE_PICTURE };
  if (status?.camera?.kind === "webcam") return;
  if (!(await search).length) listWebcams();
  const [first] = await search;
  if (first) change({ camera: String(first.number), ...framing });
  else notify(NO_WEBCAM);
};
$("#use-phone").onclick = () => {
  if (status?.camera?.kind !== "phone") change({ camera: "phone", view: "table", mirror: false, rotation: 0 });
};
$("#stream").onsubmit = (event) => {
  event.preventDefault();
  change({ camera: event.target.elements.address.value.trim() });
};
$("#no-camera").onclick = () => change({ camera: null });
for (const radio of document.getElementsByName("view")) radio.onchange = () => change({ view: radio.value });
$("#rotate").onclick = () => change({ rotation: (status.settings.rotation + (status.settings.mirror ? 270 : 90)) % 360 });
$("#mirror").onclick = () => change({ mirror: !status.settings.mirror });
$("#swap").onclick = () => {
  const { zones } = status.settings;
  const [one, other] = "player" in zones ? ["player", "banker"] : ["right", "left"];
  change({ drawn_zones: { ...zones, [one]: zones[other], [other]: zones[one] } });
};
$("#reset").onclick = () => change(status.settings.view === "table" ? { player_side: "left" } : { reading_area: WHOLE_PICTURE });
setUpDeck(refresh);
setUpSerial(change);

const handBack = () => navigator.sendBeacon("page/setup/end");
document.addEventListener("visibilitychange", () => document.hidden && !status?.sheet && handBack());
addEventListener("pagehide", handBack);

watchPreview($("#picture canvas"), () => status?.camera, "plain");
listWebcams();
for (;;) {
  if (!document.hidden) await refresh();
  await pause(300);
}
