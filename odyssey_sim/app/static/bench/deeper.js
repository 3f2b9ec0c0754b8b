// Starting the longer studies from the draft, and what they found.

import { html } from "../../../present/web/dom.js";
import { catalogue } from "../catalogue.js";
import { button, buttonRow, checkbox, counted, link, quiet, redraw, select, sentences, tag } from "../controls.js";
import { toast } from "../dialogs.js";
import { addressOf, api } from "../server.js";
import { drawRun, makeRunningStudies } from "../studies.js";

const LIMITS = [
  ["", "Any number of changes"],
  ...[1, 2, 3, 5, 8, 12].map((most) => [most, `At most ${counted(most, "change")}`]),
];

// `botsNow` gives the bots that the workbench plays with.
export function makeDeeper(game, draft, signal, botsNow) {
  const [starters, found] = [html("div", {}), html("div", { class: "found", "aria-live": "polite" })];
  const choices = { character: "", most_changes: "", is_quick: true };
  const running = makeRunningStudies(game, signal, (job) => {
    if (job.answer && !node.isConnected) toast("A study has finished. It is under “Look deeper”.");
    return showRuns();
  });
  const node = html("div", { class: "deeper" }, starters, running.node, found);
  let asked;

  async function start(kind) {
    const { character, most_changes, is_quick } = choices;
    const rules = await draft.settled();
    await running.start({
      kind,
      rules,
      bots: botsNow(),
      character,
      most_changes: Number(most_changes) || null,
      is_quick,
    });
  }

  function drawStarter({ kind, label, line, takes }) {
    const { characters } = draft.form;
    if (takes.includes("character") && !characters.length) return undefined;
    const chooser = (key, options, name) =>
      select(options, choices[key], (value) => Object.assign(choices, { [key]: value }), {
        "aria-label": name,
        "data-keep": key,
      });
    return html(
      "li",
      {},
      quiet(line),
      takes.includes("character") && chooser("character", characters, "Whom to explain"),
      takes.includes("max_changes") && chooser("most_changes", LIMITS, "How large a fix"),
      button(label, () => start(kind), { "data-keep": kind }),
    );
  }

  async function loadFix(run) {
    const { note } = await draft.send("load_fix", () => ({ run: run.name }));
    toast(note);
  }

  const fixButton = (run) => run.fix.length > 0 && button("Load this fix", () => loadFix(run), { class: "primary" });
  const heading = (run) =>
    html("div", { class: "title" }, html("h3", {}, run.title), tag(`${run.rules}, ${run.players} players`));

  // A study of other rules says nothing of these. Only its fix may still be wanted.
  async function showRuns() {
    const { rules } = draft;
    asked = rules;
    const { runs } = await api("library/runs_of", rules);
    if (asked !== rules) return;
    const fix = runs.find((run) => run.fix.length > 0);
    const others = runs.filter((run) => !run.is_current);
    const earlierFix = others.includes(fix) && [
      html("p", {}, `A search from other rules (${fix.rules}, ${fix.players} players) proposed:`),
      sentences(fix.fix),
    ];
    const library = link("See the earlier studies in the Library", `#/${addressOf("library", game.id)}`);
    redraw(
      found,
      runs
        .filter((run) => run.is_current)
        .map((run) => html("article", {}, heading(run), drawRun(run, fixButton(run)))),
      others.length > 0 &&
        html("article", { class: "earlier" }, earlierFix, buttonRow(earlierFix && fixButton(fix), library)),
    );
  }

  function update() {
    const { characters } = draft.form;
    if (!characters.some(([id]) => id === choices.character)) choices.character = characters.at(-1)?.[0] ?? "";
    const rough = checkbox("Quick and rough", choices.is_quick, (is_quick) => Object.assign(choices, { is_quick }), {
      "data-keep": "rough",
    });
    redraw(
      starters,
      html("div", { class: "title" }, html("h3", {}, "Study these rules"), rough),
      html("ul", { class: "starters" }, catalogue.studies.map(drawStarter)),
    );
    if (asked?.name === draft.rules.name && asked.players === draft.rules.players) return;
    found.replaceChildren();
    showRuns();
  }

  return { node, update };
}
