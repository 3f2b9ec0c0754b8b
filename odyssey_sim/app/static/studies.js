// The longer studies: starting one, those that are running, and what one found.

import { capitalised, fill, html } from "../../present/web/dom.js";
import { catalogue } from "./catalogue.js";
import { button, buttonRow, pageLink, progressBar, quiet, sentences, tag } from "./controls.js";
import { addressOf, api, pause } from "./server.js";

const labelOf = (kind) => catalogue.studies.find((each) => each.kind === kind)?.label ?? capitalised(kind);

// A list of a game's running studies, from any tab. `onEnd` is given each as it ends.
export function makeRunningStudies(game, signal, onEnd) {
  const node = html("ul", { class: "running", "aria-label": "Running studies" });
  const rows = new Map();
  let isWatching = false;

  // A row is built once, so that its button is not replaced under the pointer.
  function addRow({ id, kind, rules, players }) {
    const stop = async () => show(await api(`jobs/${id}/cancel`, {}));
    const [progress, cancel] = [html("div", {}), button("Stop", stop)];
    const title = html(
      "div",
      {},
      html("b", {}, labelOf(kind)),
      kind !== "playtests" && tag(`${rules}, ${players} players`),
      progress,
    );
    const row = node.appendChild(html("li", {}, title, cancel));
    rows.set(id, { row, progress, cancel });
  }

  function show(job) {
    const isShown = job.state === "running" || job.error;
    if (isShown && !rows.has(job.id)) addRow(job);
    if (!rows.has(job.id)) return;
    const { row, progress, cancel } = rows.get(job.id);
    if (job.state === "running") {
      return fill(progress, progressBar(job, labelOf(job.kind)), quiet(capitalised(job.label) || "Starting…"));
    }
    if (job.error) {
      fill(cancel, "Dismiss");
      return fill(progress, html("p", { class: "error" }, job.error));
    }
    row.remove();
    rows.delete(job.id);
    onEnd(job);
  }

  async function follow() {
    if (isWatching) return;
    isWatching = true;
    try {
      for (let isRunning = true; isRunning && !signal.aborted; ) {
        const jobs = (await api("studies")).jobs.filter((job) => job.game === game.id);
        jobs.forEach(show);
        await pause(400);
        isRunning = node.querySelector("progress") !== null;
      }
    } finally {
      isWatching = false;
    }
  }

  async function start(wanted) {
    show(await api("jobs", wanted));
    node.scrollIntoView({ block: "nearest" });
    follow();
  }

  follow();
  return { node, start };
}

// A saved run as one sentence and one chart. `actions` are more buttons for it.
export function drawRun({ name, line, notices, fix }, ...actions) {
  const path = addressOf("runs", name);
  const chart = html(
    "picture",
    {},
    html("source", { media: "(max-width: 600px)", srcset: `api/${path}/chart/narrow` }),
    html("img", {
      class: "chart",
      src: `api/${path}/chart/wide`,
      alt: `A chart of this: ${line}`,
      error: () => chart.remove(),
    }),
  );
  return [
    notices.map((each) => html("p", { class: "notice" }, each)),
    html("p", { class: "conclusion" }, line),
    sentences(fix),
    buttonRow(actions, pageLink("Open the report", `${path}/report`)),
    chart,
  ];
}
