// What the Library shows while nothing is open: the ways from the design to a real table, and back.

import { grid, grouped, html } from "../../../present/web/dom.js";
import { catalogue, playersChooser, usualCount, variantOptions, variantRules } from "../catalogue.js";
import { button, buttonRow, labelled, quiet, redraw, select } from "../controls.js";
import { toast } from "../dialogs.js";
import { api } from "../server.js";
import { depthButton, printButtons } from "./starters.js";

function drawHabits({ title, columns, rows }) {
  return [
    html("h2", {}, title),
    grid(
      columns,
      Object.entries(rows).map(([who, means]) => [who, ...means.map(grouped)]),
    ),
  ];
}

const MOST_BYTES = 190_000; // as base64, this fills a request

function drawPlaytests(rules, { logs, startStudy }) {
  const chooser = html("span", { class: "control" });
  let log = "";
  function offer(chosen) {
    log = chosen;
    const options = [["", "The games played in this app"], ...logs];
    redraw(chooser, select(options, chosen, offer, { "aria-label": "Which games", "data-keep": "log" }));
  }
  async function upload({ target }) {
    const [file] = target.files;
    target.value = "";
    if (file.size > MOST_BYTES) {
      return toast(`That file is large. Copy it into the folder “playtests” in ${catalogue.folder}, and reload.`, {
        isError: true,
      });
    }
    const bytes = new Uint8Array(await file.arrayBuffer());
    const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
    const { name } = await api("library/add_log", { name: file.name, base64 });
    if (!logs.includes(name)) logs.unshift(name);
    offer(name);
  }
  offer("");
  const picker = html("input", { type: "file", accept: ".csv,.xlsx,.ods,.json", hidden: true, change: upload });
  const compare = () => startStudy({ kind: "playtests", rules, log });
  return buttonRow(
    chooser,
    button("Add a sheet…", () => picker.click()),
    picker,
    button("Compare with the simulation", compare, { class: "primary" }),
  );
}

export function drawOverview(context) {
  const { game, habits } = context;
  const rules = variantRules(game, "base", usualCount(game));
  const [depth, printing] = [buttonRow(), buttonRow()];
  function choose(choices) {
    Object.assign(rules, choices);
    const players = playersChooser(game, rules.players, (players) => choose({ players }));
    redraw(depth, depthButton(rules, context), html("div", { class: "control" }, html("span", {}, "Players"), players));
    redraw(printing, printButtons(rules, rules.name !== "base"));
  }
  choose({});
  const variant = select(variantOptions(game), rules.name, (name) => choose({ name }));
  return [
    html("h1", {}, "To the table, and back"),
    buttonRow(labelled("Rules", variant)),
    html("h3", {}, "Before a playtest"),
    quiet("See how much the choices matter, and print the cards, the map and a summary for every player count."),
    depth,
    printing,
    html("h3", {}, "After a playtest"),
    quiet(
      "See whether people's results agree with the simulation. It reads a sheet of real games or a BG Stats export, too.",
    ),
    drawPlaytests(rules, context),
    html("h3", {}, "Do the bots play like people?"),
    quiet(
      habits.length
        ? "Means for a seat, over finished games. A few games say little."
        : "Finish a game here, and its people's habits appear beside the bots'.",
    ),
    habits.map(drawHabits),
    html("p", { class: "quiet folder" }, `All of this is in the folder ${catalogue.folder}.`),
  ];
}
