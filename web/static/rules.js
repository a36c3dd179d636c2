// The Rules dialog. It edits a copy; the server checks it and says when it takes effect.

import { $, notify, tell, title } from "./dom.js";
import { get, post } from "./link.js";
import { formatMoney, readMoney } from "./money.js";
import { addOwnSpot, showEdges, showPayTable } from "./pays.js";
import { sendCarryingBets } from "./shoe.js";

const PRESET_NAMES = { "punto-banco": "Punto banco", "no-commission": "No commission", ez: "EZ" };
const STANDARD = "punto-banco";

let latest = null;
let book = null;
let draft = null;

export const showRules = (state) => (latest = state);
const sameBanker = (preset) => JSON.stringify(preset.pays.banker) === JSON.stringify(draft.pays.banker);

function edit(rules) {
  const spots = rules.spots ?? Object.keys(rules.pays);
  draft = structuredClone({ ...rules, spots, pays: { ...book.presets[STANDARD].pays, ...rules.pays } });
  const { commission, cut_card } = draft;
  const values = {
    ...commission,
    ...cut_card,
    decks: draft.decks,
    burn: draft.burn,
    currency: draft.currency,
    step: formatMoney(commission.step),
    chips: draft.chips.map((cents) => formatMoney(cents)).join(" "),
  };
  const fields = $("#rules-form").elements;
  for (const [name, value] of Object.entries(values)) fields[name].value = value;
  fields.face_down.checked = draft.face_down;
  fields.optional.checked = draft.optional_player_draw;
  showPayTable(draft, book.conditions, changed);
  changed();
}

// Whether every field could be read.
function readFields() {
  const fields = $("#rules-form").elements;
  const chips = fields.chips.value.split(/[\s;]+|,\s+/).filter(Boolean).map(readMoney);
  const step = readMoney(fields.step.value);
  if (!$("#rules-form").reportValidity() || step === null || chips.includes(null)) return false;
  Object.assign(draft, {
    decks: fields.decks.valueAsNumber,
    burn: fields.burn.value === "by-card" ? "by-card" : Number(fields.burn.value),
    cut_card: { from_back: fields.from_back.valueAsNumber, practice: fields.practice.value },
    commission: { collect: fields.collect.value, rounding: fields.rounding.value, step },
    currency: fields.currency.value.trim(),
    chips,
    face_down: fields.face_down.checked,
    optional_player_draw: fields.optional.checked,
  });
  return true;
}

async function changed() {
  $("#preset").value = Object.keys(book.presets).find((name) => sameBanker(book.presets[name])) ?? "";
  showEdges(readFields() && (await post("page/rules/edges", draft)));
}

function choosePreset({ target }) {
  const { pays, spots } = book.presets[target.value];
  readFields();
  edit({ ...draft, pays: { ...draft.pays, ...pays }, spots });
}

async function openFile({ target }) {
  const [file] = target.files;
  if (!file) return;
  const rules = await post(`page/rules/read?name=${encodeURIComponent(file.name)}`, file);
  target.value = "";
  if (rules) edit(rules);
}

async function save() {
  if (!readFields()) return;
  if (!draft.spots.length) return notify("Offer at least one bet.");
  const after = await sendCarryingBets("set_rules", { rules: draft });
  if (!after) return;
  $("#rules-dialog").close();
  if (!latest.setup.packs_asked) post("page/settings", { packs_asked: true });
  tell(after.next_rules ? "Saved. The packs, burn, draw, commission and pay tables change with the next shoe." : "The rules are in force.");
}

export function setUpRules() {
  $("#open-rules").onclick = async () => {
    book ??= await get("page/rules");
    if (!book) return;
    const options = Object.keys(book.presets).map((name) => new Option(PRESET_NAMES[name] ?? title(name), name));
    $("#preset").replaceChildren(...options, Object.assign(new Option("The house's own", ""), { disabled: true }));
    $("#rules-when").textContent = latest.coups.length ? "A shoe keeps the packs, draw, commission and pay tables it began with." : "";
    $("#rules-dialog").showModal();
    edit(latest.next_rules ?? latest.rules);
  };
  $("#preset").onchange = choosePreset;
  $("#rules-file").onchange = openFile;
  $("#house-rules").onchange = changed;
  $("#own-spot").onchange = ({ target }) => {
    addOwnSpot(target.value);
    target.value = "";
  };
  $("#rules-form").onsubmit = (event) => event.preventDefault();
  $("#save-rules").onclick = save;
  $("#close-rules").onclick = () => $("#rules-dialog").close();
}
