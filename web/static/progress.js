// One trainee's heat map and trends, and the instructor's list of them all.

import { el, table } from "./dom.js";
import { get } from "./link.js";
import { button, show, showReport } from "./quiz.js";

const SLOW = 4;

function heatMap(heading, tableau, text, heat) {
  const cell = (sums) => {
    const box = el("span", { className: "heat" }, sums ? text(sums) : "·");
    box.style.setProperty("--heat", sums ? `${Math.round(100 * Math.min(1, heat(sums)))}%` : "0%");
    return box;
  };
  const rows = Object.entries(tableau).map(([row, cells]) => [`B ${row}`, ...cells.map(cell)]);
  return el("section", { className: "map", ariaLabel: heading }, el("h3", {}, heading), table(["", ..."0123456789", "–"], rows));
}

function trend({ title, runs }) {
  const share = (run) => Math.round(100 * (1 - run.error_rate));
  const bars = runs.map((run) => {
    const bar = el("i", { title: `${share(run)}%, ${run.seconds.toFixed(1)} s` });
    bar.style.height = `${Math.max(4, share(run))}%`;
    return bar;
  });
  const ends = runs.length > 1 ? [runs[0], runs.at(-1)] : runs;
  return [title, el("span", { className: "bars" }, ...bars), ends.map((run) => `${share(run)}%`).join(" → "), ends.map((run) => `${run.seconds.toFixed(1)} s`).join(" → ")];
}

export async function showProgress(name, drills, openLesson) {
  const progress = await get(`page/train/progress?trainee=${encodeURIComponent(name)}`);
  if (!progress) return;
  const { trainee, tableau, trends, weakest, next, auditions } = progress;
  const audition = (report) => button(`${new Date(1000 * report.at).toLocaleDateString()}: ${report.passed ? "passed" : "not passed"}`, () => showReport(report, true));
  show(
    el("h2", {}, trainee),
    el("div", { className: "choices" }, next ? button(`Practise next: ${drills[next].title}`, () => openLesson(next), "primary") : "Every drill is up to the mark."),
    weakest.length > 0 && el("p", { id: "weakest" }, `Weakest: ${weakest.join("; ")}.`),
    heatMap("Errors", tableau, ({ wrong, asked }) => `${wrong}/${asked}`, ({ error_rate }) => error_rate),
    heatMap("Seconds", tableau, ({ seconds }) => seconds.toFixed(1), ({ seconds }) => seconds / SLOW),
    el("small", {}, "Banker's total against Player's third card (– if Player stood), over the last ten answers in each cell."),
    trends.length > 0 && table(["Drill", "Each sitting", "Right", "Median time"], trends.map(trend)),
    auditions.length > 0 && el("div", { className: "choices" }, "Auditions:", ...auditions.map(audition)),
  );
}

export async function showClass(drills, open) {
  const { trainees = [] } = (await get("page/train/class")) ?? {};
  const rows = trainees.map(({ trainee, ready, auditions, next, weakest }) => [
    button(trainee, () => open(trainee)),
    ready ? "✓ passed" : auditions.length ? "✗ not passed" : "none yet",
    next ? drills[next].title : "–",
    weakest[0] ?? "–",
  ]);
  show(
    el("h2", {}, "Who is ready"),
    table(["Trainee", "Last audition", "Practise next", "Weakest"], rows),
    el("div", { className: "choices" }, el("a", { className: "button", href: "page/train/training.csv", download: "" }, "Export every answer as CSV")),
  );
}
