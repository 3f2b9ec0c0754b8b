// Everything on the replay page but the controls: the map, the turn, the table, the scores and the players.

const { seats, frames, board, rounds, unit } = JSON.parse(byId("game").textContent);
makeWhole(frames);
const map = board && makeMap(board, seats);
if (map) replace("board", map.parts);
else byId("board").remove();

// A frame keeps its panels under their numbers.
const panelsOf = (part = {}) => Object.keys(part).filter((key) => key >= 0).map((key) => part[key]);

function drawMap(step, followed) {
  const { players, seat } = frames[step];
  const tickets = players[followed ?? seat]?.journeys;
  map?.draw({ history: frames.slice(0, step + 1), pawns: players, active: seat, followed, tickets });
}

function drawTurn(step) {
  const frame = frames[step];
  const result = frame.sources && drawResult(seats.map(({ name }) => name), frame.sources, frame.players.map(({ vp }) => vp), unit);
  if (result) return replace("turn", html("h3", {}, frame.text), frame.news.map((each) => html("p", {}, `${capitalised(each)}.`)), result);
  const outside = frame.round ? "Between turns" : "Setup";
  const heading = frame.seat === undefined ? outside : [badge(frame.seat), `${seats[frame.seat].name}'s turn`];
  const steps = frames.slice(frame.turnStart, step + 1).filter(isTold);
  replace("turn", html("h3", {}, heading), html("ol", { class: "steps" }, steps.map(describeStep)));
}

function drawTable({ players, seat, table }) {
  replace("standings", scoreboard(seats, players.map(({ vp }) => vp), seat));
  replace("notices", table.notices.join(" "));
  replace("table", drawBriefly(panelsOf(table)));
}

const allScores = frames.flatMap(({ players }) => players.map(({ vp }) => vp));
const [lowest, highest] = [Math.min(0, ...allScores), 20 * Math.ceil(Math.max(1, ...allScores) / 20)];
const roundStarts = [...frames.keys()].filter((step) => step > 0 && frames[step].round > frames[step - 1].round);

function drawScores(step, followed) {
  const x = (at) => (28 + (364 * at) / (frames.length - 1)).toFixed(1);
  const y = (vp) => (112 - (105 * (vp - lowest)) / (highest - lowest)).toFixed(1);
  const levels = (-lowest > highest ? [lowest, 0, highest] : [0, highest / 2, highest]).map((vp) => [
    svg("path", { class: "grid", d: `M28 ${y(vp)}H392` }),
    svg("text", { x: 24, y: y(vp), "text-anchor": "end" }, `${vp}`),
  ]);
  // Rounds differ in length, so a label is left out if it would touch the one before.
  const labels = roundStarts
    .reduce((kept, start) => (kept.length && x(start) - x(kept.at(-1)) < 18 ? kept : [...kept, start]), [])
    .map((start) => svg("text", { x: x(start), y: 124 }, `${frames[start].round}`));
  const lines = seats.map(({ name }, seat) => {
    const points = frames.slice(0, step + 1).map(({ players }, at) => `${x(at)},${y(players[seat].vp)}`);
    return svg(
      "g",
      { style: paint(seat), class: (followed ?? seat) === seat ? "" : "faint" },
      svg("title", {}, name),
      svg("polyline", { points: points.join(" ") }),
      svg("circle", { cx: x(step), cy: y(frames[step].players[seat].vp), r: 3 }),
    );
  });
  replace("scores", levels, labels, lines);
}

// The headings are built once, so that the keyboard's focus stays on them.
const playerCards = seats.map(({ name, bot }, seat) => {
  const score = html("span", { class: "vp" });
  const heading = html("button", { type: "button", title: `Follow ${name}` }, badge(seat), html("b", {}, name), score);
  const details = html("div", {});
  const card = html("article", { class: "panel", style: paint(seat) }, heading, html("p", { class: "quiet" }, bot), details);
  return { card, heading, score, details };
});
replace("players", playerCards.map(({ card }) => card));

function drawPlayers(step, followed) {
  const frame = frames[step];
  playerCards.forEach(({ card, heading, score, details }, seat) => {
    const player = frame.players[seat];
    card.classList.toggle("active", seat === frame.seat || Boolean(frame.winners?.includes(seat)));
    heading.setAttribute("aria-pressed", seat === followed);
    score.textContent = `${grouped(player.vp)} ${player.vp === 1 ? unit.replace(/s$/, "") : unit}`;
    fill(details, drawBriefly(panelsOf(player), panelsOf(frames[step - 1]?.players[seat])));
  });
}
