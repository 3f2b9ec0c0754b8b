// Which view is shown. The address holds it, so that a reload comes back to the same place.

import { byId, fill, html } from "../../present/web/dom.js";
import { showBench } from "./bench/bench.js";
import { loadCatalogue } from "./catalogue.js";
import { ignoreRepeatedPresses } from "./controls.js";
import { closeDialogs, dismissError, showDialog, toast } from "./dialogs.js";
import { showLibrary } from "./library/library.js";
import { showSetup } from "./play/setup.js";
import { showTable } from "./play/table.js";
import { Refusal } from "./server.js";

const VIEWS = { play: showSetup, game: showTable, bench: showBench, library: showLibrary };
let visit = new AbortController();

// A view takes its node, a signal that is aborted when it is left, and the rest of the address.
async function route() {
  const [wanted, ...rest] = location.hash.slice(2).split("/").map(decodeURIComponent);
  const name = Object.hasOwn(VIEWS, wanted) ? wanted : "play";
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  for (const link of document.querySelectorAll("#top nav a")) {
    link.ariaCurrent = link.dataset.view === (name === "game" ? "play" : name) ? "page" : null;
  }
  closeDialogs();
  await loadCatalogue();
  if (signal.aborted) return;
  const node = html("div", { class: `${name}-view` });
  fill(byId("view"), node);
  try {
    await VIEWS[name](node, signal, ...rest);
  } catch (error) {
    if (!(error instanceof Refusal) || error.isFinal || node.childElementCount) throw error;
    node.className = "empty";
    fill(node, html("h1", {}, "This cannot be opened"), html("p", {}, error.message));
  }
}

function showRefusal(event) {
  const error = event.reason;
  if (!(error instanceof Refusal)) return;
  event.preventDefault();
  if (!error.isFinal) return toast(error.message, { isError: true });
  closeDialogs();
  showDialog("This tab has lost the app", html("p", {}, error.message));
}

ignoreRepeatedPresses();
document.addEventListener("click", dismissError, true);
window.addEventListener("unhandledrejection", showRefusal);
window.addEventListener("hashchange", route);
route();
