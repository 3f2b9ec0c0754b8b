// Setting up a game, and going back to one.

const usualRules = (game) => ({ game: game.id, variant: "base", edits: [], players: game.counts[Math.min(1, game.counts.length - 1)] });

const usualSeats = (game, players) =>
  Array.from({ length: players }, (_, seat) => ({ bot: seat ? game.default_bots[(seat - 1) % game.default_bots.length] : "human", character: "" }));

async function startGame(rules, seats, seed = "") {
  location.hash = `#/game/${(await api("games", { rules, seats, seed })).name}`;
}

// The game, the variant and the player count. `change` takes the rules that result.
function rulesControls(rules, change, variantLabel) {
  const game = gameCalled(rules.game);
  const games = catalogue.games.map(({ id, title }) => [id, title]);
  const variants = game.variants.map(([name]) => name);
  return [
    labelled("Game", select(games, rules.game, (id) => change(usualRules(gameCalled(id))), { "data-keep": "game" })),
    labelled(variantLabel, select(variants, rules.variant, (variant) => change({ ...rules, variant }), { "data-keep": "variant" })),
    labelled("Players", select(game.counts, rules.players, (count) => change({ ...rules, players: +count }), { "data-keep": "players" })),
  ];
}

// A saved game or run: a link, or the reason why it cannot be read.
function savedItem({ name, error }, link, title, tag, note) {
  const parts = [html("b", {}, title), html("span", { class: "tag" }, tag), html("p", { class: "quiet" }, note)];
  return html("li", {}, error ? [html("b", {}, name), html("p", { class: "error" }, error)] : html("a", link, parts));
}

function gameList(games) {
  const item = (game) => {
    const { name, saved, title, variant, bots = [], is_finished } = game;
    const players = bots.map((bot) => (bot === "human" ? "a person" : bot)).join(", ");
    return savedItem(game, { href: `#/game/${encodeURIComponent(name)}` }, `${title}, ${variant}`, is_finished ? "finished" : "in progress", `${players} · ${saved}`);
  };
  return games.length ? html("ul", { class: "list" }, games.map(item)) : html("p", { class: "quiet" }, "None yet. Every move is saved as you play.");
}

async function showSetup(node, _, isShown) {
  const [form, saved] = [html("section", { class: "panel" }), html("section", { class: "panel" })];
  const seed = html("input", { type: "text", inputmode: "numeric", placeholder: "a fresh deal", maxlength: 30 });
  let rules = usualRules(catalogue.games[0]);
  let seats = usualSeats(catalogue.games[0], rules.players);
  let cast = { characters: [] };
  fill(node, form, saved);

  async function change(next) {
    const game = gameCalled(next.game);
    const isSameCast = next.game === rules.game && next.variant === rules.variant;
    seats = usualSeats(game, next.players).map((usual, at) => {
      const old = next.game === rules.game && seats[at];
      return old ? { bot: old.bot, character: isSameCast ? old.character : "" } : usual;
    });
    rules = next;
    draw();
    const answer = await api("form", { rules, group: "Turn order" });
    if (rules !== next) return;
    cast = answer;
    draw();
  }

  function draw() {
    const game = gameCalled(rules.game);
    const players = [["human", "A person"], ...game.bots.map((bot) => [bot, `Bot: ${bot}`])];
    const characters = cast.is_drafted ? [["", "Picked in a draft"]] : [["", `Any ${game.noun}`], ...cast.characters];
    const seatRow = (seat, at) =>
      html(
        "li",
        {},
        badge(at),
        select(players, seat.bot, (bot) => (seat.bot = bot), { "aria-label": `Who plays seat ${at + 1}`, "data-keep": `bot ${at}` }),
        cast.has_characters !== false && select(characters, seat.character, (name) => (seat.character = name), { "aria-label": `Seat ${at + 1}'s ${game.noun}`, "data-keep": `as ${at}` }),
      );
    async function start(event) {
      event.target.disabled = true;
      await startGame(rules, seats, seed.value).finally(() => (event.target.disabled = false));
    }
    redraw(
      form,
      html("h1", {}, "A new game"),
      html("p", { class: "quiet" }, "Any mix of people at this screen and bots. You need not know the rules."),
      html("div", { class: "controls" }, rulesControls(rules, change, "Rules")),
      html("p", { class: "quiet" }, new Map(game.variants).get(rules.variant)),
      html("ul", { class: "seats" }, seats.map(seatRow)),
      html("div", { class: "controls" }, labelled("Seed", seed), button("Start the game", start, { class: "primary", "data-keep": "start" })),
    );
  }

  fill(saved, html("h1", {}, "Saved games"));
  await change(rules);
  const { games } = await api("games");
  if (isShown()) saved.append(gameList(games.slice(0, 7)));
}
