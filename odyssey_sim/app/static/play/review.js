// A finished game gone over: a chart of the chance to win, and the turns that cost a person most.

import { badge, capitalised, fill, html, paint, svg } from "../../../present/web/dom.js";
import { counted, percent, progressBar, quiet } from "../controls.js";
import { api, watch } from "../server.js";

const MARGINS = { left: 42, right: 16, top: 12, bottom: 26 };
const HEIGHT = 200;

// A game with no way to win is charted by the score that can be expected.
function drawChart({ moments, final, turns, has_chances, is_team }, players, rounds, width) {
  const points = [
    ...moments.map(({ round, chances, scores }) => ({ round, values: has_chances ? chances : scores })),
    { round: rounds, values: final.map(({ win, vp }) => (has_chances ? win : vp)) },
  ];
  const all = points.flatMap(({ values }) => values);
  const [low, high] = has_chances ? [0, 1] : [Math.min(0, ...all), Math.max(1, ...all)];
  const x = (round) => MARGINS.left + ((width - MARGINS.left - MARGINS.right) * round) / (rounds || 1);
  const y = (value) => MARGINS.top + ((HEIGHT - MARGINS.top - MARGINS.bottom) * (high - value)) / (high - low);
  const levels = [0, 0.25, 0.5, 0.75, 1]
    .map((share) => low + share * (high - low))
    .map((value) => [
      svg("path", { class: "grid", d: `M${x(0)} ${y(value)}H${x(rounds)}` }),
      svg("text", { x: x(0) - 7, y: y(value), "text-anchor": "end" }, has_chances ? percent(value) : value.toFixed(0)),
    ]);
  const label = (round) => (round === rounds ? "End" : round === 0 ? "Deal" : `${round}`);
  const isClear = ({ round }) => round === rounds || x(rounds) - x(round) > 22;
  const labels = points
    .filter(isClear)
    .map(({ round }) => svg("text", { x: x(round), y: HEIGHT - 9, "text-anchor": "middle" }, label(round)));
  const costly = turns.map(({ round }) =>
    svg("rect", { x: x(round - 1), y: y(high), width: x(1) - x(0), height: y(low) - y(high) }),
  );
  const shown = is_team ? [{ name: "The team", isPerson: true }] : players;
  const lines = shown.map(({ name, isPerson }, seat) =>
    svg(
      "g",
      { style: paint(seat), class: isPerson ? "person" : "" },
      svg("title", {}, name),
      svg("polyline", { points: points.map(({ round, values }) => `${x(round)},${y(values[seat])}`).join(" ") }),
      points.map(({ round, values }) => svg("circle", { cx: x(round), cy: y(values[seat]) })),
    ),
  );
  const title = has_chances ? "The chance to win after each round" : "The score to expect after each round";
  const key = shown.map(({ name }, seat) => html("span", {}, badge(seat), name));
  return [
    html("h3", {}, title),
    svg(
      "svg",
      { class: "chances", viewBox: `0 0 ${width} ${HEIGHT}`, role: "img", "aria-label": title },
      costly,
      levels,
      labels,
      lines,
    ),
    html(
      "p",
      { class: "key" },
      key,
      turns.length > 0 && html("span", {}, html("i", { class: "costly" }), "A costly turn"),
    ),
  ];
}

function drawTurn({ seat, round, played, advised, chance, score }, players, unit) {
  const side = (title, moves, nothing, key) =>
    html(
      "div",
      { class: key },
      html("h2", {}, title),
      html("b", {}, capitalised(moves.join(", and ")) || nothing),
      quiet(
        [chance && `${percent(chance[key])} to win`, score && `ends on about ${score[key].toFixed(0)} ${unit}`]
          .filter(Boolean)
          .map((each, at) => (at ? `, and ${each}` : capitalised(each))),
      ),
    );
  return html(
    "li",
    {},
    html("p", {}, badge(seat - 1, players[seat - 1].name), `Round ${round}`),
    side("Played", played, "Nothing in its place", "played"),
    side("Better", advised, "Leave it out", "advised"),
  );
}

function drawTurns({ turns, looked_at, playouts }, players, unit, isDone) {
  const method =
    `Each figure is from ${counted(playouts, "game")} played on from that move, with fresh luck and the learner in ` +
    "every seat. So the turns' costs overlap, and do not add up.";
  const none = looked_at
    ? "None of the learner's own moves does clearly better."
    : "The learner would have played the same.";
  return [
    html("h3", {}, "The turns that cost most"),
    turns.length > 0 &&
      html(
        "ol",
        { class: "turns" },
        turns.map((turn) => drawTurn(turn, players, unit)),
      ),
    isDone && !turns.length && html("p", {}, none),
    quiet(method),
  ];
}

export async function showReview(node, path, { bots, unit }, { standings, round }, isWanted) {
  const players = standings.map(({ name }, seat) => ({ name, isPerson: bots[seat] === "human" }));
  function show(job) {
    const { answer, error, state } = job;
    const isDone = state !== "running";
    const progress = !isDone && [
      quiet("Playing the game out from each round and each doubtful move…"),
      progressBar(job, "Review"),
    ];
    const width = Math.max(node.clientWidth - 40, 300);
    fill(
      node,
      error && html("p", { class: "error" }, error),
      answer && [drawChart(answer, players, round, width), drawTurns(answer, players, unit, isDone)],
      progress,
    );
  }
  await watch(await api(`${path}/review`, {}), show, isWanted);
}
