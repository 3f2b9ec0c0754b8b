// A game at the table. The server judges everything; this shows what it sends, and replays the bots' steps.

const MILLISECONDS_A_STEP = 700;

async function showGame(node, name, isShown) {
  const path = `games/${encodeURIComponent(name)}`;
  const fixtures = await api(path);
  const [scores, board, mine, side] = [
    html("ul", { class: "scoreboard", "aria-label": "Scores" }),
    html("section", { id: "board", class: "panel", hidden: !fixtures.board }),
    html("div", { class: "mine" }),
    html("aside", { class: "panel side", "aria-label": "This turn" }),
  ];
  fill(node, scores, html("div", { class: "left" }, board, mine), side);
  node.classList.toggle("no-map", !fixtures.board);
  let [state, eyes, place, hint, map, following, timer] = [];
  let isSending = false;
  let follows = remembered("follows", true);
  const seats = () => state.standings.map(({ name }) => ({ name }));
  const isOfABot = (frame) => fixtures.bots[frame.seat] && fixtures.bots[frame.seat] !== "human";

  // `from` is the number of steps that the page has shown already.
  function adopt(next, from = Infinity) {
    const wasDrafted = state?.standings.map(({ name }) => name).join() === next.standings.map(({ name }) => name).join();
    [state, place, hint] = [next, undefined, undefined];
    makeWhole(state.frames);
    if (!state.scene) eyes = undefined;
    if (fixtures.board && !wasDrafted) fill(board, (map = makeMap(fixtures.board, seats(), choose)).parts);
    const first = state.frames.findIndex((frame, at) => at >= from && isOfABot(frame));
    follow(follows && first >= 0 ? first : undefined);
  }

  // Shows one of the bots' steps, and the next in a moment. With none, it shows where the game stands.
  function follow(step) {
    clearTimeout(timer);
    following = state.frames.slice(step ?? Infinity).some(isOfABot) ? step : undefined;
    if (following !== undefined) timer = setTimeout(() => isShown() && follow(step + 1), MILLISECONDS_A_STEP);
    draw();
    if (following === undefined && [document.body, null].includes(document.activeElement)) side.querySelector(".prompt")?.focus({ preventScroll: true });
  }

  async function send(verb, moves, refusal) {
    if (isSending) return;
    isSending = true;
    warn();
    try {
      const answer = await api(`${path}/${verb}`, { version: state.version, seat: eyes ?? null, moves });
      if (verb !== "hint") return adopt(answer, verb === "play" ? state.frames.length : Infinity);
      hint = answer;
      draw();
    } catch (error) {
      if (refusal && error.status === 400) return void (refusal.textContent = error.message);
      if (error.status === 409) await look();
      throw error;
    } finally {
      isSending = false;
    }
  }

  const play = (moves, refusal) => send("play", moves, refusal);
  const look = async () => adopt(await api(`${path}/look`, { seat: eyes ?? null }));

  function choose(city) {
    const menu = state.scene?.menus.find(({ places }) => places);
    if (following !== undefined || !menu) return;
    if (menu.why_not) return warn(menu.why_not);
    place = city || undefined;
    draw();
    byId("ways")?.scrollIntoView({ block: innerWidth > 900 ? "nearest" : "center" });
  }

  function steps(last) {
    const frame = state.frames[last];
    const told = frame ? state.frames.slice(frame.turnStart, last + 1).filter(isTold) : [];
    return html("ol", { class: "steps" }, told.map(describeStep));
  }

  function log() {
    const lines = state.frames.filter(isTold).map((frame) => {
      const line = describeStep(frame);
      if (frame.seat !== undefined) line.prepend(badge(frame.seat, state.standings[frame.seat].name));
      return line;
    });
    return html("details", { class: "panel wide", "data-keep": "log" }, html("summary", {}, html("h2", {}, "The game so far, latest first")), html("ol", { class: "steps" }, lines.reverse()));
  }

  const who = (seat) => [badge(seat), state.standings[seat].name];
  const heading = (...children) => html("h3", { class: "prompt", tabindex: -1 }, children);
  const roundOf = (round) => html("span", { class: "tag" }, round ? `Round ${round}${state.rounds ? ` of ${state.rounds}` : ""}` : "Setup");
  const undo = () => button("Undo", () => send("undo"), { disabled: !state.can_undo, "data-keep": "undo" });
  const setFollows = (event) => (remember("follows", (follows = event.target.checked)), follow());
  const followOption = () =>
    html("label", { class: "quiet wide" }, html("input", { type: "checkbox", checked: follows, change: setFollows, "data-keep": "follows" }), " Follow the bots' turns");

  function drawFollowing(frame) {
    return [
      html("div", { class: "body" }, heading(frame.seat === undefined ? "Between turns" : who(frame.seat), roundOf(frame.round)), steps(following)),
      html(
        "div",
        { class: "actions" },
        button("Skip", () => follow(), { class: "primary", "data-keep": "onward" }),
        followOption(),
      ),
    ];
  }

  function drawCurtain() {
    const reveal = () => ((eyes = state.seat), look());
    return [
      html(
        "div",
        { class: "body curtain" },
        heading("Pass the screen to ", who(state.seat - 1)),
        html("p", { class: "quiet" }, "What they keep secret stays hidden until they are ready."),
        button(`I am seat ${state.seat}`, reveal, { class: "primary", "data-keep": "reveal" }),
      ),
      html("div", { class: "actions" }, undo()),
    ];
  }

  function drawDecision({ prompt, menus, onward }) {
    const first = (place && menus.find(({ places }) => places)) || menus.find(({ why_not }, at) => !why_not && !(at && menus[at].cost === "Free"));
    const last = state.frames.length - 1;
    const advice = hint && html("div", { class: "hint" }, html("p", {}, `The learner would: ${hint.words.join("; ")}.`), button("Do that", () => play(hint.moves)));
    return [
      html(
        "div",
        { class: "body" },
        heading(who(state.seat - 1), roundOf(state.round)),
        state.notices.map((each) => html("p", { class: "notice" }, each)),
        state.frames[last]?.seat === state.seat - 1 && steps(last),
        html("p", { class: "ask" }, prompt),
        menus.map((menu) => drawMenu(menu, menu === first, place, choose, play)),
      ),
      advice,
      html(
        "div",
        { class: "actions" },
        onward && button(onward.label, () => play(onward.moves), { class: "primary", "data-keep": "onward" }),
        undo(),
        button("Hint", () => send("hint"), { "data-keep": "hint" }),
        button("How to play", () => primer.showModal(), { "data-keep": "primer" }),
      ),
    ];
  }

  function draw() {
    const frame = state.frames[following];
    const scene = frame ? null : state.scene;
    const active = frame ? frame.seat : state.seat ? state.seat - 1 : undefined;
    const players = frame?.players ?? state.standings;
    const travel = scene?.menus.find(({ places }) => places);
    fill(scores, scoreboard(seats(), players.map(({ vp }) => vp), active));
    map?.draw({
      history: state.frames.slice(0, (following ?? Infinity) + 1),
      where: players.map(({ city }) => city),
      active,
      tickets: scene?.journeys,
      worths: travel && worthsByPlace(travel),
      chosen: place,
    });
    node.classList.toggle("over", !frame && !state.seat);
    if (!frame && !state.seat) {
      redraw(mine, log());
      return drawAftermath(side, path, fixtures, state, undo());
    }
    const others = state.standings.map(({ panels }, seat) => {
      const summary = html("summary", {}, who(seat), html("span", { class: "quiet" }, ` ${fixtures.bots[seat] === "human" ? "" : fixtures.bots[seat]}`));
      return html("details", { class: "panel", open: !fixtures.board, "data-keep": `seat ${seat}` }, summary, drawBriefly(panels));
    });
    if (frame) fill(mine);
    else redraw(mine, scene?.panels.map(drawPanel), others.filter((_, seat) => !scene || seat !== active), log(), followOption());
    redraw(side, frame ? drawFollowing(frame) : scene ? drawDecision(scene) : drawCurtain());
  }

  const primer = html(
    "dialog",
    { "aria-label": "How to play" },
    html("h1", {}, `How to play ${fixtures.title}`),
    html("ol", {}, fixtures.primer.map((each) => html("li", {}, each))),
    button("Play", () => primer.close(), { class: "primary" }),
  );
  node.append(primer);
  await look();
  if (state.seat && !remembered(`knows ${fixtures.title}`, false)) {
    remember(`knows ${fixtures.title}`, true);
    primer.showModal();
  }
}
