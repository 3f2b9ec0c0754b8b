// One variant, run or game of the Library: what it found, the rules that it used, and what can be done with it.

import { fill, html } from "../../../present/web/dom.js";
import { loadCatalogue, variantOptions, variantRules } from "../catalogue.js";
import { button, buttonRow, iconButton, labelled, link, pageLink, quiet, select, sentences } from "../controls.js";
import { askForName, confirmed, toast } from "../dialogs.js";
import { remembered } from "../preferences.js";
import { addressOf, api } from "../server.js";
import { drawRun } from "../studies.js";
import { makeWinRates } from "../win_rates.js";
import { depthButton, printButtons } from "./starters.js";

const NOUNS = { variant: "Variant", run: "Run", game: "Game" };
const BRIEFLY = { dateStyle: "short", timeStyle: "short" };

function rulesOf(game, { shelf, name, players }) {
  const usual = remembered(`bench of ${game.id}`, {}).players;
  return {
    game: game.id,
    source: shelf,
    name,
    players: players ?? (game.counts.includes(usual) ? usual : game.counts.at(-1)),
  };
}

function drawDifferences(before, after, same) {
  const node = html("div", {}, quiet("Reading the rules…"));
  api("library/differences", { before, after }).then(({ changes }) => fill(node, sentences(changes) || quiet(same)));
  return node;
}

// What changes from another set of rules to this one, and what that does to the win rates.
function drawComparison(item, rules, { game, items, signal }) {
  const others = items.filter((other) => other !== item && other.shelf !== "variant" && other.rules);
  const choices = [
    ...variantOptions(game).map(([name, , group]) => [variantRules(game, name, rules.players), name, group]),
    ...others.map((other) => [
      { ...rulesOf(game, other), players: rules.players },
      `${other.title} (${other.rules}, ${new Date(other.saved).toLocaleString(undefined, BRIEFLY)})`,
      `${NOUNS[other.shelf]}s`,
    ]),
  ];
  const outcome = html("div", { class: "comparison" });
  const winRates = makeWinRates(signal);
  function compare(at) {
    winRates.stop();
    if (!at) return fill(outcome);
    const [against, name] = choices[at];
    const differences = drawDifferences(against, rules, "The rules are the same.");
    fill(outcome, html("div", {}, html("h3", {}, `From ${name} to this`), differences), winRates.node);
    outcome.scrollIntoView({ block: "nearest" });
    return winRates.estimate({ rules, against, bots: remembered(`bench of ${game.id}`, {}).bots ?? "" });
  }
  const options = [["", "Choose…"], ...choices.map(([, label, group], at) => [at, label, group])];
  return [labelled("Compare with", select(options, "", compare)), outcome];
}

function drawHeader({ shelf, name, title }, { game, open, reload }) {
  const which = { shelf, game: game.id, name };
  async function rename(new_name) {
    const renamed = await api("library/rename", { ...which, new_name });
    await loadCatalogue();
    await reload({ shelf, name: renamed.name });
  }
  async function remove() {
    const where = "It goes into the folder “deleted”, in your work folder.";
    if (!(await confirmed(`Delete “${title}”?`, where, "Delete"))) return;
    await api("library/delete", which);
    await loadCatalogue();
    await reload();
  }
  return html(
    "header",
    {},
    html("div", {}, html("h2", {}, NOUNS[shelf]), html("h1", {}, title)),
    button("Rename", () =>
      askForName({ title: "Rename", label: "Its new name", value: title, verb: "Rename", accept: rename }),
    ),
    button("Delete", remove, { class: "danger" }),
    iconButton("close", "Close", () => open()),
  );
}

export function drawItem(item, context) {
  const { game } = context;
  if (item.error) return [drawHeader(item, context), html("p", { class: "error" }, item.error)];
  if (item.is_outdated) return [drawHeader(item, context), drawRun(item)];
  const rules = rulesOf(game, item);
  const view = { game: game.id, players: rules.players };
  async function edit(fix) {
    await api("draft/start", { view, rules });
    if (fix) await api("draft/load_fix", { view, run: item.name });
    location.hash = `#/${addressOf("bench", game.id)}`;
    toast("Any draft that was here is set aside. Undo brings it back.");
  }
  const path = addressOf("games", item.name);
  const outcomes = {
    variant: () => [],
    run: () => drawRun(item, item.fix.length > 0 && button("Load this fix", () => edit(true), { class: "primary" })),
    game: () => [
      html("p", { class: "conclusion" }, item.line),
      buttonRow(
        link(item.is_finished ? "See the result" : "Go on playing", `#/${addressOf("game", item.name)}`, {
          class: "button primary",
        }),
        item.is_finished && pageLink("Replay", `${path}/replay`),
      ),
    ],
  };
  return [
    drawHeader(item, context),
    outcomes[item.shelf](),
    html("h3", {}, item.shelf === "variant" ? "These rules" : `The rules that it used: ${item.rules}`),
    buttonRow(
      button("Edit in the workbench", () => edit(false)),
      depthButton(rules, context),
      printButtons(rules, item.changes > 0),
    ),
    drawComparison(item, rules, context),
    html("h2", {}, "How they differ from the printed rules"),
    drawDifferences(variantRules(game, "base", rules.players), rules, "They are the same."),
  ];
}
