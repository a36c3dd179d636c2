// The live preview, and choosing a camera.

import { $, el, notify } from "./dom.js";
import { post, watchPreview } from "./link.js";

let setup = null;

export function showCamera(state) {
  setup = state.setup;
  const { camera, demo, view } = setup;
  $("#preview").hidden = !camera;
  $("#start").hidden = Boolean(camera) || demo || state.coups.length > 0;
  $("#open-camera").hidden = demo;
  $("#leave-demo").hidden = location.pathname === "/";
  $("#replay").hidden = !camera?.ended;
  if (!camera) return;
  const resting = state.paused || state.shoe.finished;
  const doing = camera.ended ? "ended" : resting ? "not reading" : "reading";
  $("#preview span").textContent = `${demo ? "Demo" : camera.name} · ${view} view · ${doing}`;
  $("#preview").classList.toggle("resting", resting);
}

async function openDialog() {
  const form = $("#camera-form");
  const choice = (value, ...label) =>
    el("label", {}, el("input", { type: "radio", name: "camera", value }), ...label);
  const current = setup.camera ? [choice("keep", ` ${setup.camera.name} (in use)`)] : [];
  const searching = el("p", {}, "Looking for webcams…");
  $("#webcams").replaceChildren(...current, searching);
  form.elements.camera.value = setup.camera ? "keep" : "none";
  form.elements.view.value = setup.view;
  form.elements.player_side.value = setup.player_side;
  $("#camera-dialog").showModal();

  const webcams = (await post("page/webcams"))?.webcams ?? [];
  const found = webcams.map(({ number, picture }) =>
    choice(number, ` Camera ${number} `, el("img", { src: `data:image/jpeg;base64,${picture}`, alt: "" })),
  );
  const none = `No ${setup.camera ? "other " : ""}webcam was found. Plug one in, close any program that uses it, and open this again.`;
  searching.replaceWith(...(found.length ? found : [el("p", {}, none)]));
  if (found.length && form.elements.camera.value === "none") form.elements.camera.value = webcams[0].number;
}

export function setUpCamera() {
  const form = $("#camera-form");
  $("#open-camera").onclick = $("#pick-camera").onclick = openDialog;
  $("#replay").onclick = () => post("page/replay");
  form.elements.address.oninput = () => (form.elements.camera.value = "stream");
  form.onsubmit = async (event) => {
    if (event.submitter?.value === "close") return;
    event.preventDefault();
    const { camera, address, view, player_side } = form.elements;
    const changes = { view: view.value, player_side: player_side.value };
    if (camera.value === "none") changes.camera = null;
    else if (camera.value === "stream") changes.camera = address.value.trim();
    else if (camera.value !== "keep") changes.camera = camera.value;
    if (changes.camera === "") notify("Type the stream's address.");
    else if (await post("page/settings", changes)) $("#camera-dialog").close();
  };
  watchPreview($("#preview canvas"), () => setup?.camera);
}
