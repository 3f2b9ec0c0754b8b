// Win rates before and after, over the fair band, under one sentence. Every figure comes from the server.

import { fill, html } from "../../present/web/dom.js";
import { button, counted, percent, progressBar, quiet } from "./controls.js";
import { api, watch } from "./server.js";

const TAB = crypto.randomUUID();
const LONG_CAST = 10; // it would push the seats out of sight
const VERDICTS = { overpowered: "Too strong", underpowered: "Too weak", balanced: "Fair", inconclusive: "Unsure" };

const shown = ({ win_rate }) => percent(win_rate, win_rate > 0 && win_rate < 0.0095 ? 1 : 0);

function drawChart({ before, after, first_look, is_changed, cast }) {
  const rows = [before, after].flatMap((side) => [...Object.values(side.characters), ...Object.values(side.seats)]);
  const top = Math.min(1, 1.12 * Math.max(...rows.map((row) => row.win_rate), 1.5 * (after.band?.[1] ?? 0), 0.01));
  const at = (rate) => percent(Math.min(1, rate / top), 2);
  const span = (...ends) => `left:${at(Math.min(...ends))};right:calc(100% - ${at(Math.max(...ends))})`;

  function line(label, now, was, quick) {
    const told = [
      `${percent(now.win_rate, 1)}, between ${now.interval.map((end) => percent(end, 1)).join(" and ")}`,
      was && `it was ${percent(was.win_rate, 1)}`,
      quick && `${percent(quick.win_rate, 1)} before players adapt`,
    ];
    const summary = told.filter(Boolean).join("; ");
    return html(
      "li",
      { class: now.verdict, title: summary },
      html("span", { class: "who" }, label),
      html(
        "span",
        { class: "track", role: "img", "aria-label": summary },
        after.band && html("i", { class: "band", style: span(...after.band) }),
        html("i", { class: "bar", style: span(0, now.win_rate) }),
        html("i", { class: "interval", style: span(...now.interval) }),
        was && html("i", { class: "was", style: `left:${at(was.win_rate)}` }),
      ),
      html("span", { class: "rate" }, was && html("small", {}, `${shown(was)} → `), shown(now)),
      html("span", { class: "verdict" }, VERDICTS[now.verdict]),
    );
  }

  const lines = (kind, label) =>
    html(
      "ul",
      { class: "rates" },
      Object.entries(after[kind]).map(([who, now]) =>
        line(label(who), now, is_changed && before[kind][who], first_look[kind][who]),
      ),
    );
  const key = (kind, label) => html("span", {}, html("i", { class: kind }), label);
  const castSize = Object.keys(cast).length;
  const charts = [
    castSize > 0 && lines("characters", (who) => cast[who] ?? who),
    lines("seats", (who) => `Seat ${who}`),
  ];
  return [
    castSize > LONG_CAST ? charts.reverse() : charts,
    html(
      "p",
      { class: "key" },
      after.band && key("band", "Fair"),
      is_changed && key("was", "Before"),
      key("interval", "95% interval"),
    ),
  ];
}

function drawCommand(command) {
  async function copy({ target }) {
    await navigator.clipboard.writeText(command);
    target.textContent = "Copied";
  }
  const text = html("code", { title: command }, command);
  return html(
    "div",
    { class: "command" },
    text,
    button("Copy", copy, { title: "Copy the command that gives these figures" }),
  );
}

function statusOf({ state, answer, label }) {
  if (state !== "running") return answer ? counted(answer.after.games, "game") : "";
  if (label.startsWith("training")) return "Players are adapting…";
  return answer && !answer.is_first_look ? `${counted(answer.after.games, "game")}, and more…` : "Playing…";
}

// A panel that shows the latest estimate that it was asked for. The last one stays, faded, until there is another.
export function makeWinRates(signal) {
  const [status, progress, body] = [html("span", { class: "quiet", role: "status" }), html("div", {}), html("div", {})];
  const heading = html("div", { class: "title" }, html("h3", {}, "Win rates"), status);
  const node = html("section", { class: "figures", "aria-label": "Win rates" }, heading, progress, body);
  let [latest, drawn] = [0, ""];

  function show(job) {
    const { error, answer, state } = job;
    status.textContent = statusOf(job);
    fill(progress, state === "running" && progressBar(job, "Progress"));
    const content = JSON.stringify([job.id, error, answer]);
    if (content === drawn || !(answer || error)) return;
    drawn = content;
    node.classList.remove("stale");
    if (error) return fill(body, html("p", { class: "error" }, error));
    const caution = answer.is_first_look && quiet("A first look from the quick bots, before players adapt.");
    fill(
      body,
      html("p", { class: "conclusion" }, answer.conclusion),
      caution,
      drawChart(answer),
      drawCommand(answer.after.command),
    );
  }

  function stop(reason = "") {
    latest += 1;
    node.classList.add("stale");
    status.textContent = reason;
    fill(progress);
  }

  // The server drops an estimate that nobody asks after, as in a hidden tab. It begins again once the tab is seen.
  async function estimate(wanted) {
    stop();
    const own = latest;
    const isWanted = () => !signal.aborted && own === latest;
    const job = await watch(await api("jobs", { kind: "estimate", tab: TAB, ...wanted }), show, isWanted);
    if (!isWanted()) return job.state === "running" && api(`jobs/${job.id}/cancel`, {});
    if (job.state === "cancelled") requestAnimationFrame(() => isWanted() && estimate(wanted));
  }

  return { node, estimate, stop };
}
