// A game at the table. The server judges everything; this shows what it sends, and replays the bots' steps.

import { badge, capitalised, drawResult, fill, html, makeWhole } from "../../../present/web/dom.js";
import { makeMap } from "../../../present/web/map.js";
import { button, checkbox, icon, link, oneAtATime, pageLink, quiet, redraw } from "../controls.js";
import { remember, remembered } from "../preferences.js";
import { addressOf, api, BAD_REQUEST, CONFLICT } from "../server.js";
import { drawDecision, openMenu } from "./decision.js";
import { drawHoldings, drawPanel, hasPieces } from "./holdings.js";
import { worthsByPlace } from "./offers.js";
import { showReview } from "./review.js";
import { drawStandings, showPrimer } from "./standings.js";
import { drawDie, drawDrawnCard, drawLog, drawSteps, turnUpTo } from "./steps.js";

const MILLISECONDS_A_STEP = 650;

class Table {
  // What the server last sent, and the seat (from 1) that has said that it is at the screen.
  state;
  eyes = null;
  // What the person has opened since: a `tab`, a `place` and a `hint`.
  choices = {};
  // The number of the frame that is shown while the page catches up, and the hand that goes with it.
  following;
  hand;
  isReviewing = false;

  constructor(node, signal, path, fixtures) {
    Object.assign(this, { node, signal, path, fixtures });
    this.bar = html("div", { class: "standings" });
    this.holdings = html("aside", { class: "panel holdings", "aria-label": "What you have" });
    this.board = html("section", { id: "board", class: "panel" });
    this.shared = html("div", { class: "shared" });
    this.centre = html("div", { class: "centre" }, fixtures.board && this.board, this.shared);
    this.side = html("aside", { class: "panel side", "aria-label": "This turn" });
    this.tray = html("div", { class: "tray" });
    this.send = oneAtATime((...request) => this.request(...request));
    node.classList.toggle("no-map", !fixtures.board);
  }

  isOfABot = (frame) => frame.seat !== undefined && this.fixtures.bots[frame.seat] !== "human";
  tablePanels = () => this.state.frames[this.following]?.shared ?? this.state.table;
  who = (seat) => [badge(seat), this.state.standings[seat].name];

  async look() {
    this.adopt(await api(`${this.path}/look`, { seat: this.eyes }));
  }

  // A move that the rules refuse is explained in `refusal`, if there is such a node.
  async request(verb, moves, refusal) {
    const shown = this.state.frames.length;
    try {
      const answer = await api(`${this.path}/${verb}`, {
        version: this.state.version,
        seat: this.eyes,
        moves,
        frames_shown: shown,
      });
      if (verb === "hint") this.choose({ hint: answer });
      else this.adopt(answer, verb === "play" ? shown : undefined);
    } catch (error) {
      if (refusal && error.status === BAD_REQUEST) return fill(refusal, error.message);
      if (error.status === CONFLICT) await this.look();
      throw error;
    }
  }

  // `shown` is the number of frames that the page had, if it is to step through the rest.
  adopt(state, shown) {
    const names = (each) => each?.standings.map(({ name }) => name).join();
    if (this.fixtures.board && names(state) !== names(this.state)) {
      this.map = makeMap(this.fixtures.board, state.standings, { onCity: (city) => this.chooseCity(city) });
      fill(this.board, this.map.parts, this.tray);
    }
    Object.assign(this, { state, choices: {}, isReviewing: false });
    makeWhole(state.frames);
    if (!state.scene) this.eyes = null;
    if (this.hand?.seat !== state.hand?.seat) this.hand = undefined;
    this.follow(remembered("follows", true) ? shown : undefined);
  }

  // Shows one frame, and the next in a moment, while a bot has yet to move. Then it shows where the game stands.
  follow(number) {
    const { frames } = this.state;
    clearTimeout(this.timer);
    this.following = frames.slice(number ?? Infinity).some(this.isOfABot) ? number : undefined;
    if (this.following === undefined) {
      this.hand = this.state.hand;
    } else {
      this.hand = frames[number].hand ?? this.hand;
      const wait =
        frames[number].text && (frames[number].kind !== "turn" || frames[number].piece) ? MILLISECONDS_A_STEP : 0;
      this.timer = setTimeout(() => this.signal.aborted || this.follow(number + 1), wait);
    }
    this.draw();
    if (document.activeElement === document.body) this.side.querySelector(".prompt").focus({ preventScroll: true });
  }

  choose(choices) {
    Object.assign(this.choices, choices);
    this.draw();
    if (choices.hint) this.side.querySelector(".hint").scrollIntoView({ block: "nearest" });
  }

  // One's own city offers its hotels, and any other the ways to it.
  chooseCity(place) {
    const { scene, standings, seat } = this.state;
    if (this.following !== undefined || !scene) return;
    const local = scene.menus.find((menu) => !menu.places && menu.offers.some((offer) => offer.place === place));
    if (local && place === standings[seat - 1].city) return this.choose({ tab: local.verb, place: undefined });
    const menus = [openMenu(scene, this.choices.tab), ...scene.menus].filter((menu) => menu?.places);
    const menu = menus.find(({ why_not }) => !why_not) ?? menus[0];
    if (menu) this.choose({ tab: menu.verb, place });
    this.side.querySelector(".menu").scrollIntoView({ block: "nearest" });
  }

  draw() {
    const { state, fixtures, following } = this;
    const history = state.frames.slice(0, (following ?? Infinity) + 1);
    const isCaughtUp = following === undefined;
    const isOver = isCaughtUp && !state.seat;
    const active = isCaughtUp ? (state.seat ? state.seat - 1 : undefined) : history.at(-1).seat;
    this.node.classList.toggle("over", isOver);
    redraw(this.bar, drawStandings(fixtures, state, history, active));
    this.drawHand();
    if (!this.isReviewing) this.drawCentre(history, active, isCaughtUp && state.scene);
    let panel;
    if (!isCaughtUp) panel = this.followingPanel(active);
    else if (isOver) panel = this.endingPanel();
    else panel = state.scene ? this.decisionPanel() : this.curtainPanel();
    redraw(
      this.side,
      html("header", {}, html("h3", { class: "prompt", tabindex: -1 }, panel.title), panel.aside),
      html("div", { class: "body", "data-keep": `body ${state.version} ${following}` }, panel.body),
      html("div", { class: "actions" }, panel.actions),
    );
    const recent = this.side.querySelector(".recent");
    recent?.scrollTo({ top: recent.scrollHeight });
  }

  drawHand() {
    const { hand, state, fixtures } = this;
    const isEmpty = !hand?.panels.length;
    const lists = this.tablePanels().filter(
      (panel) => fixtures.board && panel.facts.length > 0 && !hasPieces(panel, fixtures.pieces),
    );
    this.holdings.classList.toggle("is-empty", isEmpty);
    redraw(
      this.holdings,
      isEmpty
        ? quiet(
            state.scene
              ? "What you have will be shown here."
              : "A hand is shown here only while its owner is at the screen.",
          )
        : drawHoldings(hand.panels, state.standings[hand.seat].piece, fixtures.pieces),
      lists.map((panel) => drawPanel({ ...panel, is_folded: true }, fixtures.pieces)),
    );
  }

  drawCentre(history, active, scene) {
    const { state, fixtures, hand, choices } = this;
    fill(this.centre, fixtures.board && this.board, this.shared);
    if (!fixtures.board) return this.drawPlainTable(history);
    const menu = scene && openMenu(scene, choices.tab);
    const checklist = hand?.panels.find((panel) => panel.is_checklist)?.facts ?? [];
    this.map.draw({
      history,
      pawns: history.at(-1)?.players ?? state.standings,
      active,
      followed: hand?.seat,
      tickets: hand?.journeys,
      worths: menu?.places && !menu.why_not && menu.offers.some(({ gain }) => gain !== null) ? worthsByPlace(menu) : {},
      ticked: checklist.filter(({ is_done }) => is_done).map(({ label }) => label),
      chosen: choices.place,
    });
    const roll = history.findLast((frame) => frame.die);
    const event =
      active !== undefined && history.slice(history.at(-1)?.turnStart).find((frame) => frame.effect !== undefined);
    fill(
      this.tray,
      roll && html("p", {}, drawDie(roll), this.who(roll.seat)),
      event && drawDrawnCard(event, fixtures.pieces),
    );
    const cards = this.tablePanels().filter((panel) => hasPieces(panel, fixtures.pieces));
    fill(
      this.shared,
      cards.map((panel) => drawPanel(panel, fixtures.pieces)),
    );
  }

  // A game without a map shows everything that lies open, and the log.
  drawPlainTable(history) {
    const [table, { standings }] = [this.tablePanels(), this.state];
    const box = (...children) => html("section", { class: "panel" }, children);
    const panels = (own) => own.map((panel) => drawPanel(panel, this.fixtures.pieces));
    const players = standings.map(
      (player, seat) => player.panels.length > 0 && box(html("h3", {}, this.who(seat)), panels(player.panels)),
    );
    const log = html(
      "section",
      { class: "panel whole" },
      html("h3", {}, "The game so far"),
      drawLog({ frames: history, standings }),
    );
    redraw(
      this.shared,
      table.length > 0 && html("section", { class: "panel whole common" }, panels(table)),
      players,
      log,
    );
  }

  undoButton() {
    const reason = this.state.why_no_undo;
    return button([icon("undo"), "Undo"], () => this.send("undo"), {
      disabled: Boolean(reason),
      title: reason,
      "data-keep": "undo",
    });
  }

  followOption() {
    const change = (follows) => {
      remember("follows", follows);
      this.follow();
    };
    return checkbox("Watch the bots' turns", remembered("follows", true), change, { "data-keep": "follows" });
  }

  followingPanel(seat) {
    return {
      title: seat === undefined ? "Between turns" : this.who(seat),
      aside: button("Skip", () => this.follow(), { "data-keep": "skip" }),
      body: drawSteps(turnUpTo(this.state.frames, this.following), this.fixtures.pieces),
      actions: this.followOption(),
    };
  }

  // This turn so far. Until it has a step, the last that a person took stays in view.
  recentSteps() {
    const { frames, seat } = this.state;
    const steps = frames.at(-1)?.seat === seat - 1 ? turnUpTo(frames, frames.length - 1) : [];
    const notOnTheMap = steps.filter((step) => step.effect === undefined || step.news.length > 0 || step.change);
    if (steps.length) return html("div", { class: "recent" }, drawSteps(notOnTheMap, {}));
    const last = frames.findLastIndex((frame) => frame.kind === "step" && !this.isOfABot(frame));
    if (last < 0) return undefined;
    const title =
      frames[last].seat === seat - 1 ? "Your last turn" : `${this.state.standings[frames[last].seat].name}'s last turn`;
    return [html("h2", {}, title), drawSteps(turnUpTo(frames, last), this.fixtures.pieces)];
  }

  decisionPanel() {
    const { scene, seat, notices, standings } = this.state;
    const trace = (move) =>
      this.map?.trace(
        move?.to in this.fixtures.board.positions ? [standings[seat - 1].city, move.via, move.to].filter(Boolean) : [],
      );
    const { body, actions } = drawDecision(scene, this.fixtures, {
      ...this.choices,
      pieces: this.fixtures.pieces,
      undoButton: this.undoButton(),
      play: (moves, refusal) => this.send("play", moves, refusal),
      askForHint: () => this.send("hint"),
      hideHint: () => this.choose({ hint: undefined }),
      openTab: (tab) => this.choose({ tab, place: undefined }),
      choose: (place) => this.choose({ place: place || undefined }),
      trace,
    });
    const [notice, ...caveats] = notices;
    const smallPrint = caveats.map((each) => html("p", { class: "quiet small-print" }, each));
    const hasBots = this.fixtures.bots.some((bot) => bot !== "human");
    const watchAgain = hasBots && !remembered("follows", true) && this.followOption();
    return {
      title: this.who(seat - 1),
      aside: html("p", { class: "ask" }, scene.prompt),
      body: [this.recentSteps(), notice && html("p", { class: "notice" }, notice), body, smallPrint, watchAgain],
      actions,
    };
  }

  curtainPanel() {
    const { seat } = this.state;
    const reveal = () => {
      this.eyes = seat;
      return this.look();
    };
    const curtain = [
      quiet("What they keep secret stays hidden until they are ready."),
      button(`I am seat ${seat}`, reveal, { class: "primary large", "data-keep": "reveal" }),
    ];
    return { title: ["Pass the screen to ", this.who(seat - 1)], body: html("div", { class: "curtain" }, curtain) };
  }

  endingPanel() {
    const { frames, standings, notices } = this.state;
    const { text, sources, news } = frames.at(-1);
    const { unit, bots, has_scores, game } = this.fixtures;
    const [names, scores] = ["name", "vp"].map((key) => standings.map((each) => each[key]));
    const review = button(this.isReviewing ? "Back" : "Review", () => this.toggleReview(), {
      class: "primary",
      "data-keep": "review",
    });
    return {
      title: "The game is over",
      body: [
        html("p", { class: "verdict-line" }, `${text}.`),
        news.map((each) => html("p", {}, `${capitalised(each)}.`)),
        notices.slice(1).map((each) => quiet(each)),
        has_scores && drawResult(names, sources, scores, unit),
      ],
      actions: [
        bots.includes("human") && review,
        pageLink("Replay", `${this.path}/replay`),
        link("New game", `#/${addressOf("play", game)}`),
        this.undoButton(),
      ],
    };
  }

  toggleReview() {
    this.isReviewing = !this.isReviewing;
    this.draw();
    if (!this.isReviewing) return;
    const node = html("section", { class: "panel review", "aria-label": "Review" });
    fill(this.centre, node);
    node.scrollIntoView({ block: "nearest" });
    showReview(node, this.path, this.fixtures, this.state, () => node.isConnected);
  }
}

export async function showTable(node, signal, name) {
  const path = addressOf("games", name);
  const fixtures = await api(`${path}/fixtures`);
  const table = new Table(node, signal, path, fixtures);
  fill(node, table.bar, table.holdings, table.centre, table.side);
  await table.look();
  if (table.state.seat && !signal.aborted && !remembered(`knows ${fixtures.title}`, false)) {
    remember(`knows ${fixtures.title}`, true);
    showPrimer(fixtures);
  }
}
