// The list of irregularities, each with its ruling.

import { $ } from "./dom.js";
import { sendReviewed } from "./review.js";

export function setUpIrregularities() {
  const dialog = $("#irregular-dialog");
  $("#open-irregular").onclick = () => dialog.showModal();
  for (const button of dialog.querySelectorAll("li button")) {
    button.onclick = () => {
      dialog.close();
      sendReviewed("irregularity", { kind: button.value });
    };
  }
}
