// The games, their variants and the studies, and the controls that choose among them.

import { segmented, select } from "./controls.js";
import { remember, remembered } from "./preferences.js";
import { api } from "./server.js";

export const VARIANT_GROUPS = { own: "Your variants", shipped: "With the game", recipe: "Ideas to try" };
export const catalogue = {};

export async function loadCatalogue() {
  Object.assign(catalogue, await api("catalogue"));
}

export const gameCalled = (id) => catalogue.games.find((each) => each.id === id);
const lastGameKey = () => `game, opened with ${catalogue.games[0].id}`;

// The one that the address names, or else the last that was chosen.
export function currentGame(id) {
  const game = gameCalled(id) ?? gameCalled(remembered(lastGameKey())) ?? catalogue.games[0];
  remember(lastGameKey(), game.id);
  return game;
}

export function gameChooser(game, view) {
  const options = catalogue.games.map(({ id, title }) => [id, title]);
  const go = (id) => location.assign(`#/${view}/${encodeURIComponent(id)}`);
  return select(options, game.id, go, { "aria-label": "Game", class: "game-chooser", "data-keep": "game" });
}

export const usualCount = (game) => game.counts[1] ?? game.counts[0];

export const playersChooser = (game, players, change) => segmented("Players", game.counts, players, change);

export const variantOptions = (game) =>
  gameCalled(game.id).variants.map(({ name, group }) => [name, name, VARIANT_GROUPS[group]]);

export const variantRules = (game, name, players) => ({ game: game.id, source: "variant", name, players });
