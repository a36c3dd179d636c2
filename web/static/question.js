// The oldest open question. Its keys are ones that no card is typed with.

import { SUIT_SIGNS, cardText } from "./cards.js";
import { $, el, fill } from "./dom.js";
import { send } from "./link.js";

const OPTION_KEYS = ["Enter", "W", "E"];
const NOT_A_CARD_KEY = "X";

export function showQuestion({ questions, reason }) {
  const [question] = questions;
  $("#question").hidden = !question;
  fill($("#question"), [question, questions.length, reason], () => {
    if (!question) return [];
    const more = questions.length - 1;
    return [
      question.pictured &&
        el("img", { src: `page/cards/${question.card.id}.jpg`, alt: "The card as the camera saw it" }),
      el(
        "div",
        {},
        question.text !== reason && el("p", {}, question.text),
        el("div", { className: "choices" }, ...question.options.map((o, n) => button(question, o, n))),
        more > 0 && el("small", {}, `${more} more to answer after this`),
      ),
    ];
  });
}

function button(question, { answer, label }, number) {
  const key = answer === "not-a-card" ? NOT_A_CARD_KEY : OPTION_KEYS[number];
  const isCard = question.kind === "card" && label[1] in SUIT_SIGNS;
  const option = el(
    "button",
    {
      className: key === "Enter" ? "primary" : "",
      onclick: () => send("answer", { question: question.id, answer }),
    },
    isCard ? cardText(label) : label,
    " ",
    el("kbd", {}, key),
  );
  option.dataset.key = key.toLowerCase();
  return option;
}
