// Everything on the replay page but the controls: the map, the turn, the race goals, the scores and the players.

const { seats, frames, board } = JSON.parse(byId("game").textContent);
makeWhole(frames);
const map = makeMap(board, seats);
replace("board", map.parts);

const row = (attributes, name, value) => html("li", attributes, html("span", {}, name), html("span", {}, value));
const journey = (ends) => ends.join(" → ");

function drawMap(step, followed) {
  const { players, seat } = frames[step];
  const tickets = (players[followed ?? seat]?.tickets ?? []).map(({ ends }) => ends);
  map.draw({ history: frames.slice(0, step + 1), where: players.map(({ city }) => city), active: seat, followed, tickets });
}

function drawStandings({ players, seat, table }) {
  replace("standings", scoreboard(seats, players.map(({ vp }) => vp), seat));
  replace("team", table.team);
  byId("team").hidden = !table.team;
}

function drawTurn(step) {
  const frame = frames[step];
  if (frame.kind === "setup") {
    const starts = frame.players.map(({ city }, seat) => row({}, [badge(seat), seats[seat].name], `starts in ${city}`));
    replace("turn", html("h3", {}, "Setup"), html("ul", { class: "rows" }, starts), frame.text && html("ol", { class: "steps" }, describeStep(frame)));
  } else if (frame.kind === "effects") {
    replace("turn", html("h3", {}, "Between turns"), html("ol", { class: "steps" }, describeStep(frame)));
  } else if (frame.kind === "game_end") {
    replace("turn", html("h3", {}, frame.text), html("ul", { class: "rows" }, standings(frame)));
  } else {
    const steps = frames.slice(frame.turnStart, step + 1).map(describeStep);
    replace("turn", html("h3", {}, badge(frame.seat), `${seats[frame.seat].name}'s turn`), html("ol", { class: "steps" }, steps));
  }
}

function standings({ players, winners }) {
  const order = [...seats.keys()].sort(
    (a, b) => players[b].vp - players[a].vp || winners.includes(b) - winners.includes(a),
  );
  return order.map((seat) =>
    row(winners.includes(seat) ? { class: "winner" } : {}, [badge(seat), seats[seat].name], `${grouped(players[seat].vp)} VP`),
  );
}

function drawTable({ table, kind }) {
  const goals = table.goals.map(({ ends, vp, started }) =>
    row({}, [html("b", {}, journey(ends)), ` ${vp} VP`], started.length > 0 && [`been to ${ends[0]} `, ...started.map((seat) => badge(seat, seats[seat].name))]),
  );
  replace("goals", goals.length > 0 ? goals : html("li", { class: "quiet" }, "None"));
  const awards = kind !== "setup" && `Award tickets left: ${listed(table.awards, grouped).join(", ")}`;
  replace("supplies", present([awards, `Deck ${table.deck}`]).join(" · "));
}

const allScores = frames.flatMap(({ players }) => players.map(({ vp }) => vp));
const [lowest, highest] = [Math.min(0, ...allScores), 20 * Math.ceil(Math.max(1, ...allScores) / 20)];
const roundStarts = [...frames.keys()].filter((step) => step > 0 && frames[step].round > frames[step - 1].round);

function drawScores(step, followed) {
  const x = (at) => (28 + (364 * at) / (frames.length - 1)).toFixed(1);
  const y = (vp) => (112 - (105 * (vp - lowest)) / (highest - lowest)).toFixed(1);
  const levels = [0, highest / 2, highest].map((vp) => [
    svg("path", { class: "grid", d: `M28 ${y(vp)}H392` }),
    svg("text", { x: 24, y: y(vp), "text-anchor": "end" }, `${vp}`),
  ]);
  const rounds = roundStarts
    .filter((_, number) => number % Math.ceil(roundStarts.length / 15) === 0)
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
  replace("scores", levels, rounds, lines);
}

const part = (title, name, items) => items.length > 0 && [html("h2", {}, title), html("ul", { class: name }, items)];
const chips = (names) => names.map((name) => html("li", {}, name));

// The headings are built once, so that the keyboard's focus stays on them.
const playerCards = seats.map(({ name, bot, skills }, seat) => {
  const score = html("span", { class: "vp" });
  const heading = html("button", { type: "button", title: `Follow ${name}` }, badge(seat), html("b", {}, name), score);
  const details = html("div", {});
  const card = html("article", { class: "panel", style: paint(seat) }, heading, details, part("Skills", "skills", chips(skills)));
  return { card, heading, score, details, bot };
});
replace("players", playerCards.map(({ card }) => card));

function drawPlayers(step, followed) {
  const frame = frames[step];
  playerCards.forEach(({ card, heading, score, details, bot }, seat) => {
    const player = frame.players[seat];
    card.classList.toggle("active", seat === frame.seat || Boolean(frame.winners?.includes(seat)));
    heading.setAttribute("aria-pressed", seat === followed);
    score.textContent = `${grouped(player.vp)} VP`;
    const place = html("p", { class: "quiet" }, `${bot} · in ${player.city}`);
    const parts = describePlayer(player, frames[step - 1]?.players[seat], frame.kind === "game_end");
    details.replaceChildren(place, ...present(parts));
  });
}

function describePlayer(player, before, isOver) {
  const amounts = (name) =>
    Object.entries(player[name]).map(([key, amount]) =>
      row(before && before[name][key] !== amount ? { class: "changed" } : {}, key, grouped(amount)),
    );
  const tickets = player.tickets.map(({ ends, vp, started }) =>
    row({}, [journey(ends), !isOver && html("span", { class: "quiet" }, ` next ${ends[+started]}`)], !isOver && `${vp} VP`),
  );
  return [
    isOver && part("VP by source", "rows sources", amounts("sources")),
    part("Points", "rows balances", amounts("balances")),
    part(isOver ? "Tickets left unfinished" : "Open tickets", "rows tickets", tickets),
    part("Cards", "chips", chips(player.cards)),
    part("Tickets completed", "chips", chips(player.completed.map(journey))),
    part("Race goals claimed", "chips", chips(player.claimed.map(journey))),
    part("Hotels", "chips", chips(player.hotels)),
    part("Achievements", "chips", chips(player.achievements)),
  ];
}

