// The Library: a design's variants, runs and games, the latest first, beside whichever is open.

import { fill, html } from "../../../present/web/dom.js";
import { currentGame, gameChooser } from "../catalogue.js";
import { button, counted, icon, quiet, redraw, segmented, tag } from "../controls.js";
import { addressOf, api } from "../server.js";
import { makeRunningStudies } from "../studies.js";
import { drawItem } from "./item.js";
import { drawOverview } from "./overview.js";

const SHELVES = [
  ["", "All"],
  ["variant", "Variants"],
  ["run", "Runs"],
  ["game", "Games"],
];
const dayOf = ({ saved }) => new Date(saved).toLocaleDateString(undefined, { dateStyle: "long" });
const timeOf = ({ saved }) => new Date(saved).toLocaleTimeString(undefined, { timeStyle: "short" });
const isSame = (one, other) => one.shelf === other?.shelf && one.name === other?.name;

function drawRow(item, isOpen, open) {
  const { shelf, title, rules, players, changes, error, is_outdated, is_finished } = item;
  const used = [
    shelf !== "variant" && rules,
    is_outdated ? "an earlier version of the game" : changes ? counted(changes, "change") : "printed rules",
    players && `${players} players`,
  ];
  const label = [
    html("span", { class: `kind of-${shelf}`, title: shelf }, icon(shelf)),
    html("span", {}, html("b", {}, title), quiet(error ? "Cannot be read" : used.filter(Boolean).join(" · "))),
    is_finished === false ? tag("In progress", "edited") : html("time", { class: "quiet" }, timeOf(item)),
  ];
  return html(
    "li",
    {},
    button(label, () => open(item), { "aria-pressed": `${isOpen}`, "data-keep": `${shelf} ${item.name}` }),
  );
}

export async function showLibrary(node, signal, id) {
  const game = currentGame(id);
  const [list, detail] = [html("section", { class: "panel shelves" }), html("section", { class: "panel opened" })];
  const running = makeRunningStudies(
    game,
    signal,
    (job) => job.answer && reload({ shelf: "run", name: job.answer.run }),
  );
  let [shelf, opened, library] = ["", undefined, undefined];

  function drawList() {
    const items = library.items.filter((item) => item.shelf === (shelf || item.shelf));
    const day = (title) => [
      html("h2", {}, title),
      html(
        "ul",
        {},
        items.filter((item) => dayOf(item) === title).map((item) => drawRow(item, isSame(item, opened), open)),
      ),
    ];
    const none = html(
      "div",
      { class: "empty" },
      quiet(
        "Nothing yet. The variants that you save, the studies that you run and the games that you play gather here.",
      ),
    );
    const filter = segmented("Show", SHELVES, shelf, (chosen) => {
      shelf = chosen;
      drawList();
    });
    const body = html(
      "div",
      { class: "scrolls", "data-keep": "list" },
      running.node,
      items.length ? [...new Set(items.map(dayOf))].map(day) : none,
    );
    redraw(list, html("header", {}, filter), body);
  }

  function open(wanted) {
    opened = library.items.find((item) => isSame(item, wanted));
    const context = { game, signal, ...library, open, reload, startStudy: running.start };
    drawList();
    fill(detail, html("div", { class: "scrolls" }, opened ? drawItem(opened, context) : drawOverview(context)));
    if (opened) detail.scrollIntoView({ block: "nearest" });
  }

  async function reload(wanted) {
    library = await api(addressOf("library", game.id, "shelves"));
    open(wanted);
  }

  await reload();
  const title = html(
    "div",
    {},
    html("h1", {}, "Library"),
    quiet("The design's history, with the rules that each step used."),
  );
  fill(node, html("header", { class: "page-title" }, title, gameChooser(game, "library")), list, detail);
}
