// The training page: the list of drills, their lessons, and the audition's marks.

import { coach } from "./coach.js";
import { $, el, notify, table, title } from "./dom.js";
import { get } from "./link.js";
import { showClass, showProgress } from "./progress.js";
import { button, show, takeRun } from "./quiz.js";

const book = await get("page/train");
const usual = (drill, timed) => {
  const { questions, seconds, pass } = book.drills[drill];
  return { drill, questions, seconds: timed ? seconds : null, pass_mark: pass };
};

// Calls `work` with the trainee's name, once there is one.
const named = (work) => () => {
  const name = $("#trainee").value.trim();
  if (name) return work((localStorage.trainee = name));
  notify("Type your name first.");
  $("#trainee").focus();
};

function showDrills() {
  const tiles = Object.entries(book.drills).map(([drill, { title, questions }]) =>
    el("button", { onclick: () => showLesson(drill) }, el("b", {}, title), el("small", {}, `${questions} questions`)),
  );
  show(el("p", {}, "Take them in order. What you miss comes back until you have it."), el("div", { id: "drills" }, ...tiles));
}

function showLesson(drill) {
  const { title, lesson, seconds } = book.drills[drill];
  const start = (timed) => named((trainee) => takeRun({ trainee, sections: [usual(drill, timed)] }));
  show(
    el("h2", {}, title),
    ...lesson.map((text) => el("p", { className: "lesson" }, text)),
    el("div", { className: "choices" }, button("Start", start(false), "primary"), button(`Start timed: ${seconds} s each`, start(true))),
    drill === "side-bets" && payTable(),
  );
  $("main .primary").focus();
}

function payTable() {
  const terms = (pays) => Object.entries(pays).map(([when, odds]) => `${when.replaceAll("-", " ")} ${odds}`).join(", ");
  return table(["Bet", "Pays"], Object.entries(book.pays).map(([spot, pays]) => [title(spot), terms(pays)]));
}

function showAudition() {
  const sections = JSON.parse(localStorage.audition ?? "null") ?? book.audition.map((drill) => usual(drill, true));
  const field = (section, key, label) => {
    const ariaLabel = `${book.drills[section.drill].title}: ${label}`;
    const onchange = ({ target }) => (section[key] = target.value ? target.valueAsNumber : null);
    return el("input", { type: "number", step: "any", value: section[key] ?? "", ariaLabel, onchange });
  };
  const columns = { questions: "Questions", seconds: "Seconds each", pass_mark: "Pass mark, %" };
  const rows = sections.map((section) => [book.drills[section.drill].title, ...Object.entries(columns).map((each) => field(section, ...each))]);
  const begin = named((trainee) => {
    localStorage.audition = JSON.stringify(sections);
    takeRun({ trainee, sections, audition: true });
  });
  const reset = () => {
    localStorage.removeItem("audition");
    showAudition();
  };
  show(
    el("h2", {}, "Audition"),
    el("p", {}, "Every part must be passed. The marks are printed on the report. Leave the seconds empty for no limit."),
    table(["Part", ...Object.values(columns)], rows),
    el("div", { className: "choices" }, button("Begin", begin, "primary"), button("The usual marks", reset)),
  );
}

const progressOf = (trainee) => showProgress(trainee, book.drills, showLesson);
$("#trainees").append(...book.trainees.map((name) => new Option(name)));
$("#trainee").value = localStorage.trainee ?? "";
$("#home").onclick = showDrills;
$("#audition").onclick = showAudition;
$("#progress").onclick = named(progressOf);
if ($("#coach")) {
  $("#coach").onclick = named(coach);
  $("#class").onclick = () => showClass(book.drills, progressOf);
}
showDrills();
