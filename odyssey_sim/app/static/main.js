// Which view is shown. The address holds it, so that a reload comes back to the same place.

let catalogue;
let visit = 0;
const gameCalled = (id) => catalogue.games.find((each) => each.id === id);

// A view takes its node, its argument, and a function that says whether it is still the one shown.
async function route() {
  const [name = "", argument = ""] = location.hash.slice(2).split("/").map(decodeURIComponent);
  const views = { play: showSetup, game: showGame, bench: showBench, library: showLibrary };
  const own = (visit += 1);
  const shown = name in views ? name : "play";
  for (const link of document.querySelectorAll("#top nav a")) {
    link.toggleAttribute("aria-current", link.dataset.view === (shown === "game" ? "play" : shown));
    if (link.hasAttribute("aria-current")) link.setAttribute("aria-current", "page");
  }
  warn();
  catalogue = await api("catalogue");
  if (own !== visit) return;
  const node = html("div", { class: `${shown}-view` });
  replace("view", node);
  await views[shown](node, argument, () => own === visit);
}

window.addEventListener("hashchange", route);
window.addEventListener("DOMContentLoaded", route);
