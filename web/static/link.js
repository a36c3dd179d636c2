// The page's line to the server. Addresses are relative, so the demo can live under /demo/.

import { notify } from "./dom.js";

const RETRIES = 4;
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

// The answer, or null after saying what went wrong.
export function post(address, body = {}) {
  const json = { headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  return ask(address, { method: "POST", ...(body instanceof Blob ? { body } : json) });
}

export const get = (address) => ask(address, {});

async function ask(address, options) {
  for (let attempt = 0; attempt < RETRIES; attempt++) {
    try {
      const response = await fetch(address, options);
      const answer = await response.json();
      if (response.ok) return answer;
      notify(answer.error);
      return null;
    } catch {
      await pause(400);
    }
  }
  notify("Dealer is not answering. Check the last entry when it is back.");
  return null;
}

let lastCommand = Promise.resolve();

// Commands go one at a time, so cards arrive as typed.
export function inTurn(work) {
  const done = lastCommand.then(work);
  lastCommand = done.catch(() => {});
  return done;
}

export const send = (type, fields) => inTurn(() => sendNow(type, fields));

// The id makes a retry harmless.
export function sendNow(type, fields = {}) {
  // Over plain HTTP, as on the local network, browsers have no crypto.randomUUID.
  const command = { id: crypto.getRandomValues(new Uint32Array(4)).join("-"), type, ...fields };
  return post("api/commands", command);
}

// A browser allows six connections to one address, so a hidden tab gives its own back.
export function subscribe(onState, onLost, query = "") {
  let stream;
  function connect() {
    stream?.close();
    if (document.hidden) return;
    stream = new EventSource(`api/events${query}`);
    stream.onmessage = (message) => {
      document.body.classList.remove("offline");
      onState(JSON.parse(message.data));
    };
    stream.onerror = () => {
      stream.close();
      document.body.classList.add("offline");
      onLost();
      // A stream does not say why it failed. If this device has been shut out, reloading says so.
      fetch("page/calls").then(({ status }) => status === 401 && location.reload(), () => {});
      setTimeout(connect, 1000);
    };
  }
  document.addEventListener("visibilitychange", connect);
  connect();
}

export async function watchPreview(canvas, isWanted, style = "") {
  let number = 0;
  for (;;) {
    await pause(60);
    if (document.hidden || !isWanted()) continue;
    try {
      const response = await fetch(`page/preview.jpg?after=${number}&${style}`);
      if (response.status !== 200) continue;
      number = response.headers.get("Frame-Number");
      const picture = await createImageBitmap(await response.blob());
      Object.assign(canvas, { width: picture.width, height: picture.height });
      canvas.parentElement.style.setProperty("--shape", picture.width / picture.height);
      canvas.getContext("2d").drawImage(picture, 0, 0);
      picture.close();
    } catch {
      await pause(1000);
    }
  }
}
