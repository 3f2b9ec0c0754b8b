// The bar over the table: the round, the players in this round's order, and the rules that are in play.

import { badge, grouped, html, paint } from "../../../present/web/dom.js";
import { gameCalled } from "../catalogue.js";
import { button, buttonRow, counted, quiet, sentences } from "../controls.js";
import { showDialog } from "../dialogs.js";
import { drawHoldings } from "./holdings.js";
import { drawLog } from "./steps.js";

const drawChanges = ({ changes }) =>
  changes.length
    ? [html("h2", {}, "How they differ from the printed rules"), sentences(changes)]
    : quiet("These are the printed rules.");

export function showPrimer(fixtures) {
  const close = button("Play", () => dialog.close(), { class: "primary" });
  const rules = fixtures.changes.length > 0 && [
    html("h3", {}, `The rules: ${fixtures.variant}`),
    drawChanges(fixtures),
  ];
  const dialog = showDialog(`How to play ${fixtures.title}`, [
    sentences(fixtures.primer, "ol"),
    rules,
    buttonRow(close),
  ]);
}

function showPlayer({ name, piece, panels }, bot, { game, pieces }) {
  const level = new Map(gameCalled(game)?.levels).get(bot);
  const who = bot === "human" ? "A person" : level ? `${level} bot (${bot})` : `The ${bot} bot`;
  const content = html("div", { class: "holdings" }, drawHoldings(panels, piece, pieces));
  showDialog(name, [quiet(who), content], "narrow");
}

// `history` ends with the frame that is shown.
export function drawStandings(fixtures, state, history, active) {
  const { variant, changes, bots, has_scores } = fixtures;
  const order = history.findLast((frame) => frame.order)?.order ?? [...bots.keys()];
  const round = history.at(-1)?.round ?? state.round;
  function player(seat) {
    const standing = state.standings[seat];
    const score = (history.at(-1)?.players[seat] ?? standing).vp;
    const label = [badge(seat), html("span", {}, standing.name), has_scores && html("b", {}, grouped(score))];
    const attributes = { style: paint(seat), "aria-current": seat === active && "true", "data-keep": `player ${seat}` };
    return html(
      "li",
      {},
      button(label, () => showPlayer(standing, bots[seat], fixtures), attributes),
    );
  }
  const rules = [
    html("b", {}, variant),
    html("span", {}, changes.length ? counted(changes.length, "change") : "printed rules"),
  ];
  return [
    html(
      "p",
      { class: "round" },
      round ? [html("b", {}, `Round ${round}`), state.rounds && ` of ${state.rounds}`] : html("b", {}, "Setup"),
    ),
    html("ol", { class: "players", "aria-label": "The players, in this round's order" }, order.map(player)),
    html(
      "div",
      { class: "references" },
      button(rules, () => showDialog(`The rules: ${variant}`, drawChanges(fixtures)), {
        class: "rules",
        "data-keep": "rules",
      }),
      button("Log", () => showDialog("The game so far", drawLog(state)), { "data-keep": "log" }),
      button("How to play", () => showPrimer(fixtures), { "data-keep": "primer" }),
    ),
  ];
}
