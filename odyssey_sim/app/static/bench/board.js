// The board, edited on its map. A click opens a city or a route; a tool makes the next clicks add or move one.

import { html } from "../../../present/web/dom.js";
import { makeMap } from "../../../present/web/map.js";
import { button, icon, select } from "../controls.js";
import { drawEntry } from "./entry.js";
import { askForEntry, oneOf } from "./sections.js";

// `bench` has the `draft`, the keys that are `revealed`, the `tool` in hand, and `takeUp` to change that.
export function drawBoard(bench) {
  const { draft, tool, takeUp } = bench;
  const { board, sections, entry } = draft.form;
  const branchOf = (key) => sections.find(({ branch }) => key?.startsWith(`${branch}.`));
  const [cities, routes] = [branchOf(board.cities[0].key), branchOf(board.routes[0]?.key)];

  // On a narrow screen its fields are under the map.
  async function open(key) {
    await draft.show({ entry: key });
    document.querySelector(".inspector")?.scrollIntoView({ block: "nearest" });
  }

  function use(action) {
    takeUp();
    return action();
  }

  function onCity(id) {
    const city = board.cities.find((each) => each.id === id);
    if (!tool || tool.branch !== routes?.branch) return open(city.key);
    if (!tool.from) return takeUp({ ...tool, from: id, prompt: `Now click the city to join ${city.title} to.` });
    return use(() => draft.add(routes.branch, `${tool.from} - ${id}`));
  }

  function onPoint(point) {
    if (tool?.moves) use(() => draft.place(tool.moves, point));
    else if (tool?.branch === cities.branch) use(() => askForEntry(cities, draft, point));
  }

  function begin(section) {
    const { branch } = section;
    if (section === routes)
      return takeUp({ branch, prompt: `Click the city where the ${oneOf(section.title)} begins.` });
    if (section === cities) return takeUp({ branch, prompt: "Click where the new city is to stand." });
    return askForEntry(section, draft);
  }

  const onRoute = tool ? undefined : open;
  const map = makeMap(board, [], { onCity, onRoute, onPoint });
  const city = board.cities.find(({ key, hotels = [] }) =>
    [key, ...hotels.map((hotel) => hotel.key)].includes(entry?.key),
  );
  const onTheMap = sections.filter(({ is_on_the_map }) => is_on_the_map);
  const everything = onTheMap.flatMap(({ title, entries }) => entries.map((each) => [each.key, each.title, title]));
  const byName =
    tool && !tool.moves && button("Type it instead", () => use(() => askForEntry(branchOf(`${tool.branch}.`), draft)));
  const tools = tool
    ? [html("p", { role: "status" }, tool.prompt), byName, button("Cancel", () => takeUp())]
    : [
        select([["", "Click the map, or choose…"], ...everything], "", open, {
          "aria-label": "Open a part of the board",
        }),
        onTheMap.map((section) => button([icon("plus"), `New ${oneOf(section.title)}`], () => begin(section))),
      ];
  const move = () => takeUp({ moves: entry.key, prompt: `Click where ${entry.title} is to stand.` });
  const inspector =
    entry && !tool && drawEntry(entry, draft, bench.revealed, entry.can_be_moved && button("Move", move));
  const isWest =
    (board.positions[city?.id ?? board.routes.find(({ key }) => key === entry?.key)?.ends[0]] ?? [1])[0] < 0;
  const node = html(
    "section",
    { class: tool ? "board-editor has-tool" : "board-editor" },
    html("div", { class: "tools" }, tools),
    html("div", { id: "board" }, map.parts),
    inspector &&
      html(
        "div",
        { class: isWest ? "inspector on-the-right" : "inspector", "data-keep": `inspector ${entry.key}` },
        inspector,
      ),
  );
  return { node, onShown: () => map.draw({ chosen: tool?.from ?? city?.id ?? entry?.key }) };
}
