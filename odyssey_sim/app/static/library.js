// Saved work: runs as reports, games, and how people's habits compare with the bots'.

async function showLibrary(node) {
  const [{ runs }, { games, habits }] = await Promise.all([api("runs"), api("games")]);
  const run = (each) => {
    const link = { href: `api/runs/${encodeURIComponent(each.name)}/report`, target: "_blank" };
    return savedItem(each, link, `${capitalised(each.kind ?? "")}: ${each.title}`, each.saved, each.finding);
  };
  const habit = ({ title, columns, rows }) => [html("h3", {}, title), grid(columns, Object.entries(rows).map(([who, means]) => [who, ...means.map(grouped)]))];
  const part = (title, ...children) => html("section", { class: "panel" }, html("h1", {}, title), children);
  fill(
    node,
    part(
      "Do the bots play like people?",
      html("p", { class: "quiet" }, habits.length ? "Means for a seat, over finished games. A few games say little." : "Finish a game, and its people's habits appear here beside the bots'."),
      habits.map(habit),
    ),
    part("Saved runs", runs.length ? html("ul", { class: "list" }, runs.map(run)) : html("p", { class: "quiet" }, "None yet. The workbench saves each study here.")),
    part("Saved games", gameList(games), html("p", { class: "quiet" }, `All of this is in the folder ${catalogue.folder}.`)),
  );
}
