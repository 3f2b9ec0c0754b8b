// The workbench: edit the rules, and watch the win rates follow.

import { fill, html } from "../../../present/web/dom.js";
import { currentGame, gameChooser, playersChooser, variantOptions, variantRules } from "../catalogue.js";
import { button, buttonRow, checkbox, icon, iconButton, labelled, quiet, redraw, select } from "../controls.js";
import { toast } from "../dialogs.js";
import { startGame, usualSeats } from "../play/setup.js";
import { remember, remembered } from "../preferences.js";
import { BAD_REQUEST, CONFLICT, pause } from "../server.js";
import { makeWinRates } from "../win_rates.js";
import { drawBoard } from "./board.js";
import { askToSave, drawChanges, drawMistakes } from "./changes.js";
import { makeDeeper } from "./deeper.js";
import { Draft } from "./draft.js";
import { drawEntry } from "./entry.js";
import { drawSection } from "./sections.js";

const EDITED = " (edited)";
const SEARCH_PAUSE = 200;
const LONGEST_PRESS = 5000;

class Bench {
  // The keys of fields that an entry does not use, but that the person has asked for.
  revealed = new Set();
  // What the next click on the map is for.
  tool;
  isStudying = false;
  // A redraw between a press and its release would lose the click, or close an open list. It waits for this.
  released = Promise.resolve();

  constructor(game, signal) {
    const { players, group = "", bots = "" } = remembered(`bench of ${game.id}`, {});
    const view = {
      game: game.id,
      players: game.counts.includes(players) ? players : game.counts.at(-1),
      group,
      entry: "",
      search: "",
    };
    Object.assign(this, { game, signal, bots });
    this.draft = new Draft(view, () => this.released.then(() => signal.aborted || this.draw()));
    this.winRates = makeWinRates(signal);
    this.deeper = makeDeeper(game, this.draft, signal, () => this.bots);
    this.toolbar = html("div", { class: "toolbar" });
    this.groups = html("nav", { class: "groups", "aria-label": "Groups of rules" });
    this.scope = html("div", { class: "scope" });
    this.content = html("div", { class: "content" });
    this.mistakes = html("div", {});
    this.changes = html("section", { class: "changes", "aria-label": "Your changes" });
    this.search = html("input", {
      type: "search",
      placeholder: "Search all rules",
      "aria-label": "Search all rules",
      maxlength: 100,
      input: () => this.find(),
    });
  }

  get parts() {
    const editor = html(
      "section",
      { class: "panel editor", "aria-label": "Rules" },
      html("header", {}, this.search, this.scope),
      this.content,
    );
    const results = html(
      "div",
      { class: "panel results" },
      html("div", { class: "scrolls" }, this.mistakes, this.winRates.node),
      this.changes,
    );
    return [this.toolbar, this.groups, editor, results];
  }

  listen() {
    const on = (target, name, listener) =>
      target.addEventListener(name, listener, { signal: this.signal, capture: true });
    on(document, "pointerdown", ({ target }) => {
      if (target === document.activeElement) return;
      const list = target.closest("select");
      if (list || target.closest("button, label, [role=button]")) {
        const ends = (list ? ["change", "blur"] : ["pointerup"]).map(
          (name) => new Promise((resolve) => (list ?? document).addEventListener(name, resolve, { once: true })),
        );
        this.released = Promise.race([...ends, pause(LONGEST_PRESS)]).then(() => pause(0));
      }
      this.draft.finishTyping();
    });
    on(window, "pagehide", () => this.draft.flush());
    on(document, "visibilitychange", () => this.draft.flush());
    on(window, "focus", ({ target }) => target === window && this.draft.show());
    on(document, "keydown", (event) => {
      if (
        event.key.toLowerCase() !== "z" ||
        !(event.ctrlKey || event.metaKey) ||
        event.target.matches("input, dialog *")
      )
        return;
      event.preventDefault();
      if (event.shiftKey) this.draft.redo();
      else this.draft.undo();
    });
    this.signal.addEventListener("abort", () => this.draft.flush());
  }

  takeUp = (tool) => {
    this.tool = tool;
    this.drawContent();
  };

  async find() {
    const search = this.search.value;
    await pause(SEARCH_PAUSE);
    if (search !== this.search.value) return;
    this.isStudying = false;
    await this.draft.show({ search, entry: "" });
  }

  // Anything that uses the rules waits for the last edit, and shows what another tab has done to them.
  async withRules(action) {
    try {
      await action(await this.draft.settled());
    } catch (error) {
      if (error.status === CONFLICT) await this.draft.show();
      throw error;
    }
  }

  async startFrom(name) {
    const { changes, saved_as } = this.draft.form ?? { changes: [] };
    await this.draft.send("start", () => ({ rules: variantRules(this.game, name, this.draft.view.players) }));
    if (changes.length && !saved_as) toast("Your changes are set aside. Undo brings them back.");
  }

  draw() {
    const { view } = this.draft;
    remember(`bench of ${this.game.id}`, { players: view.players, group: view.group, bots: this.bots });
    if (!view.search && document.activeElement !== this.search) this.search.value = "";
    this.drawToolbar();
    this.drawGroups();
    this.drawContent();
    fill(this.mistakes, drawMistakes(this.draft));
    redraw(this.changes, drawChanges(this.draft));
    this.estimate();
  }

  estimate() {
    const wanted = { rules: this.draft.rules, bots: this.bots };
    if (JSON.stringify(wanted) === this.estimated) return;
    this.estimated = JSON.stringify(wanted);
    if (this.draft.form.mistakes.length) return this.winRates.stop("Waiting for rules that can be played");
    // A conflict only means that a later edit has overtaken this one.
    this.winRates.estimate(wanted).catch((error) => error.status === CONFLICT || Promise.reject(error));
  }

  drawToolbar() {
    const { game, draft } = this;
    const { start, can_undo, can_redo, changes, mistakes } = draft.form;
    // Edited rules have an option of their own, so that their start can be chosen again.
    const isEdited = changes.length + mistakes.length > 0 && !start.endsWith(EDITED);
    const [current, variants] = [isEdited ? start + EDITED : start, variantOptions(game)];
    const starts = variants.some(([name]) => name === current) ? variants : [current, ...variants];
    const levels = game.levels.map(([bot, level]) => [bot, `${level} (${bot})`, "By difficulty"]);
    const bots = [
      ["", "Players who adapt"],
      ...(game.has_quick_bots ? [["quick", "The quick bots"]] : []),
      ...levels,
      ...game.styles.map((style) => [...style, "By style"]),
    ];
    const chooseBots = (name) => {
      this.bots = name;
      this.draw();
    };
    const play = () => this.withRules((rules) => startGame(rules, usualSeats(game, rules.players)));
    redraw(
      this.toolbar,
      gameChooser(game, "bench"),
      labelled(
        "Start from",
        select(starts, current, (name) => this.startFrom(name), { "data-keep": "start" }),
      ),
      html(
        "div",
        { class: "control" },
        html("span", {}, "Players"),
        playersChooser(game, draft.view.players, (players) => draft.show({ players })),
      ),
      labelled("Bots", select(bots, this.bots, chooseBots, { "data-keep": "bots" })),
      buttonRow(
        iconButton("undo", "Undo", draft.undo, { disabled: !can_undo, "data-keep": "undo" }),
        iconButton("redo", "Redo", draft.redo, { disabled: !can_redo, "data-keep": "redo" }),
        button("Save as a variant", () => askToSave(draft), { disabled: mistakes.length > 0, "data-keep": "save" }),
        button([icon("play"), "Play these rules"], play, {
          class: "primary",
          disabled: mistakes.length > 0,
          "data-keep": "play",
        }),
      ),
    );
    const forOneCount = (isOn) => Object.assign(draft, { isForOneCount: isOn });
    const option = checkbox(`Change for ${draft.view.players} players only`, draft.isForOneCount, forOneCount, {
      "data-keep": "scope",
    });
    redraw(this.scope, game.counts.length > 1 && option);
  }

  drawGroups() {
    const { form, view } = this.draft;
    const open = (group) => {
      Object.assign(this, { isStudying: !group, tool: undefined });
      return this.draft.show({ group: group ?? view.group, entry: "", search: "" });
    };
    const tab = ({ title, is_edited, has_mistake }) =>
      button(
        [
          title,
          (has_mistake || is_edited) && html("i", { class: has_mistake ? "dot error" : "dot", "aria-hidden": "true" }),
        ],
        () => open(title),
        {
          "aria-pressed": `${title === form.group && !view.search && !this.isStudying}`,
          "data-keep": `group ${title}`,
        },
      );
    const studies = button([icon("run"), "Look deeper"], () => open(), {
      class: "studies",
      "aria-pressed": `${this.isStudying}`,
      "data-keep": "deeper",
    });
    redraw(this.groups, form.groups.map(tab), studies);
  }

  drawContent() {
    const { draft, revealed } = this;
    const { sections, entry, board, group } = draft.form;
    this.isStudying &&= !entry;
    if (this.isStudying) {
      if (!this.deeper.node.isConnected) fill(this.content, html("div", { class: "scrolls" }, this.deeper.node));
      return this.deeper.update();
    }
    const listed = sections
      .filter(({ is_on_the_map }) => !(board && is_on_the_map))
      .map((each) => drawSection(each, draft, revealed));
    const map = board && drawBoard(this);
    let parts = listed.length ? listed : html("div", { class: "empty" }, quiet("No rule has those words."));
    if (map) parts = [map.node, listed];
    else if (entry) parts = drawEntry(entry, draft, revealed);
    const place = map ? group : [group, entry?.key, draft.view.search].join();
    redraw(
      this.content,
      html("div", { class: map ? "scrolls has-map" : "scrolls", "data-keep": `content ${place}` }, parts),
    );
    map?.onShown();
  }
}

// Version 0.1 kept its draft in the browser. It becomes a draft in the work folder, if there is none there yet.
async function adoptOlderDraft({ game, draft }) {
  const { rules } = remembered("bench", {});
  if (rules?.game !== game.id || draft.form.can_undo) return;
  if (rules.edits.length) await draft.send("adopt", () => ({ variant: rules.variant, edits: rules.edits }));
  remember("bench", null);
}

export async function showBench(node, signal, id) {
  const bench = new Bench(currentGame(id), signal);
  const open = () => {
    fill(node, bench.parts);
    bench.listen();
    bench.drawContent();
  };
  try {
    await bench.draft.show();
    await adoptOlderDraft(bench);
    open();
  } catch (error) {
    if (error.status !== BAD_REQUEST) throw error;
    const afresh = button("Set it aside, and start from the printed rules", () => bench.startFrom("base").then(open), {
      class: "primary",
    });
    fill(
      node,
      html(
        "div",
        { class: "empty" },
        html("h1", {}, "Your draft cannot be opened"),
        html("p", { class: "error" }, error.message),
        afresh,
      ),
    );
  }
}
