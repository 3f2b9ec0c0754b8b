// Setting up a game, and going back to one.

import { badge, capitalised, fill, html } from "../../../present/web/dom.js";
import { makeMap } from "../../../present/web/map.js";
import { currentGame, gameChooser, playersChooser, usualCount, VARIANT_GROUPS, variantRules } from "../catalogue.js";
import { button, buttonRow, icon, labelled, quiet, redraw, select } from "../controls.js";
import { showDialog } from "../dialogs.js";
import { piece } from "../pieces.js";
import { addressOf, api } from "../server.js";

const GAMES_OFFERED = 3;

export const usualSeats = (game, players) =>
  Array.from({ length: players }, (_, seat) => ({ bot: seat ? game.usual_bot : "human", character: "" }));

export async function startGame(rules, seats, seed = "") {
  const { name } = await api("games", { rules, seats, seed });
  location.hash = `#/${addressOf("game", name)}`;
}

function drawVariants(game, chosen, choose) {
  const row = ({ name, line }) =>
    html(
      "label",
      { class: "variant" },
      html("input", { type: "radio", name: "variant", checked: name === chosen, change: () => choose(name) }),
      html("b", {}, name),
      html("span", { class: "quiet" }, line),
    );
  return Object.entries(VARIANT_GROUPS).map(([group, title]) => {
    const own = game.variants.filter((each) => each.group === group);
    return own.length > 0 && [html("h2", {}, title), own.map(row)];
  });
}

function chooseCharacter(game, characters, taken, choose) {
  function pick(id) {
    dialog.close();
    choose(id);
  }
  const option = ({ id, name, piece: markup }) =>
    button(markup ? piece(markup) : name, () => pick(id), {
      class: markup ? "card-button" : "",
      disabled: taken.includes(id),
      "aria-label": name,
    });
  const hasCards = characters.some((each) => each.piece);
  const options = html("div", { class: hasCards ? "cards as-tall-as-needed" : "chips" }, characters.map(option));
  const content = [options, buttonRow(button("Leave it to the deal", () => pick("")))];
  const dialog = showDialog(`Choose a ${game.noun}`, content, hasCards ? "wide" : "");
}

function drawUnfinished(items) {
  const row = ({ name, title, rules, players, line }) =>
    html(
      "a",
      { class: "resume", href: `#/${addressOf("game", name)}` },
      html("span", {}, html("b", {}, title), quiet(`${rules}, ${players} players. ${line}`)),
      icon("play"),
    );
  return html("section", { class: "panel" }, html("h3", {}, "Go on with a game"), items.map(row));
}

function drawBoard(board) {
  if (!board) return undefined;
  const map = makeMap(board, []);
  map.draw({});
  return html("div", { id: "board", class: "panel", inert: true }, map.parts[0]);
}

export async function showSetup(node, signal, id) {
  const game = currentGame(id);
  const [table, unfinished] = [html("div", {}), html("div", { class: "below" })];
  const seed = html("input", { type: "text", inputmode: "numeric", placeholder: "A fresh deal", maxlength: 30 });
  const opponents = [
    ["human", "A person"],
    ...game.levels.map(([bot, level]) => [bot, `${level} bot`, "By difficulty"]),
    ...game.styles.map(([bot, style]) => [bot, `${style} bot`, "By style"]),
  ];
  let rules = variantRules(game, "base", usualCount(game));
  let seats = usualSeats(game, rules.players);
  let lineUp = { characters: [] };

  async function change(part) {
    const next = { ...rules, ...part };
    rules = next;
    seats = usualSeats(game, rules.players).map((usual, at) => seats[at] ?? usual);
    draw();
    const answer = await api("line_up", rules);
    if (rules !== next) return;
    lineUp = answer;
    const isOffered = (character) => !lineUp.is_drafted && lineUp.characters.some((each) => each.id === character);
    seats = seats.map((seat) => (isOffered(seat.character) ? seat : { ...seat, character: "" }));
    draw();
  }

  function changeSeat(at, part) {
    Object.assign(seats[at], part);
    draw();
  }

  function drawSeat(seat, at) {
    const taken = seats.filter((other) => other !== seat).map(({ character }) => character);
    const name = lineUp.characters.find((each) => each.id === seat.character)?.name;
    const choose = () => chooseCharacter(game, lineUp.characters, taken, (character) => changeSeat(at, { character }));
    const character = button(lineUp.is_drafted ? "Picked in a draft" : (name ?? `Any ${game.noun}`), choose, {
      class: name ? "character chosen" : "character",
      disabled: lineUp.is_drafted,
      title: `${capitalised(game.noun)} of seat ${at + 1}`,
      "data-keep": `character ${at}`,
    });
    const who = { "aria-label": `Who plays seat ${at + 1}`, "data-keep": `bot ${at}` };
    const player = select(opponents, seat.bot, (bot) => changeSeat(at, { bot }), who);
    return html("li", {}, badge(at), player, lineUp.characters.length > 0 && character);
  }

  function draw() {
    const count = playersChooser(game, rules.players, (players) => change({ players }));
    const title = html("div", { class: "title" }, html("h3", {}, "Players"), count);
    redraw(table, title, html("ul", { class: "seats" }, seats.map(drawSeat)));
  }

  const start = button("Start the game", () => startGame(rules, seats, seed.value), { class: "primary large" });
  fill(
    node,
    html(
      "header",
      { class: "page-title" },
      html("div", {}, html("h1", {}, "A new game"), quiet("Any mix of people and bots. You need not know the rules.")),
      gameChooser(game, "play"),
    ),
    html(
      "section",
      { class: "panel variants", role: "radiogroup", "aria-label": "Rules" },
      html("h3", {}, "Rules"),
      html(
        "div",
        { class: "scrolls" },
        drawVariants(game, rules.name, (name) => change({ name })),
      ),
    ),
    html(
      "div",
      { class: "column" },
      html("section", { class: "panel" }, table, html("div", { class: "start" }, labelled("Seed", seed), start)),
      unfinished,
    ),
  );
  await change({});
  const { items } = await api(addressOf("library", game.id, "unfinished"));
  if (!signal.aborted)
    fill(unfinished, items.length ? drawUnfinished(items.slice(0, GAMES_OFFERED)) : drawBoard(lineUp.board));
}
