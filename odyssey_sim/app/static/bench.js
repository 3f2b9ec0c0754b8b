// The workbench: edit the rules, and watch the win rates follow.

const TAB = remembered("tab", null, "sessionStorage") ?? `${Math.random()}`;
remember("tab", TAB, "sessionStorage");

async function showBench(node, _, isShown) {
  const kept = remembered("bench", {});
  const isUsable = gameCalled(kept.rules?.game)?.variants.some(([name]) => name === kept.rules.variant) && (kept.opened ?? catalogue.games[0].id) === catalogue.games[0].id;
  const first = catalogue.games[0];
  let { rules, bots = "", group = "" } = isUsable ? kept : { rules: { ...usualRules(first), players: first.counts.at(-1) } };
  let [form, isForOneCount, latest] = [undefined, false, 0];
  const [controls, editor, figures, edits, studies] = [
    html("div", { class: "controls" }),
    html("section", { class: "panel editor", "aria-label": "Rules" }),
    html("section", { class: "panel figures", "aria-label": "Win rates" }),
    html("section", { class: "panel edits" }),
    html("section", { class: "panel studies" }),
  ];
  fill(node, controls, editor, html("div", { class: "results" }, figures, edits, studies));
  const plainKey = (key) => key.replace(/^by_players\.\d+\./, "");
  const withEdits = (changed) => change({ ...rules, edits: changed });
  const without = (key) => rules.edits.filter((each) => each.key !== key);

  const actions = {
    opened: new Set(),
    set(field, typed) {
      const key = isForOneCount ? `by_players.${rules.players}.${field.key}` : field.key;
      const value = typed.trim();
      const isUnset = !value && field.may_be_empty;
      // An added entry's values are one edit, so that undoing it leaves none behind.
      const added = rules.edits.find((each) => each.key !== key && isUnder(key, each.key) && Object.keys(each.values).length);
      if (added) {
        const { [Object.keys(added.values).find((each) => isUnder(each, key))]: _, ...values } = added.values;
        return withEdits(rules.edits.map((each) => (each === added ? { ...each, values: isUnset ? values : { ...values, [key]: value } } : each)));
      }
      if (value === field.start && !rules.edits.some((each) => each.key !== key && plainKey(each.key) === field.key)) return withEdits(without(key));
      return withEdits([...without(key), { key, values: isUnset ? {} : { [key]: value } }]);
    },
    async add(branch, name) {
      const edit = await api("entry", { rules, branch, name });
      actions.opened.add(edit.key.toLowerCase());
      await withEdits([...rules.edits, edit]);
    },
    remove(key) {
      const wasAdded = rules.edits.some((each) => isUnder(each.key, key) && isUnder(key, each.key));
      return withEdits([...rules.edits.filter((each) => !isUnder(plainKey(each.key), key)), ...(wasAdded ? [] : [{ key, values: {} }])]);
    },
  };

  async function change(next) {
    if (next.game !== rules.game) {
      if (rules.edits.length && !confirm("Another game starts without your changes. Go on?")) return drawControls();
      bots = "";
    }
    rules = next;
    const own = (latest += 1);
    figures.classList.add("stale");
    drawControls();
    const job = api("jobs", { kind: "estimate", rules, bots, tab: TAB });
    await Promise.all([showForm(), job]);
    const names = new Map(form.characters);
    const show = (each) => drawFigures(each, names);
    await watch(await job, show, () => isShown() && own === latest);
  }

  async function showForm() {
    const asked = [rules, group];
    remember("bench", { rules, bots, group, opened: first.id });
    const answer = await api("form", { rules, group });
    if (asked[0] !== rules || asked[1] !== group) return void (form ??= answer);
    form = answer;
    for (const { key } of form.mistakes) actions.opened.add(key.split(".").slice(0, 2).join(".").toLowerCase());
    const tab = (name) => button(name, () => ((group = name), showForm()), { "aria-pressed": `${name === form.group}`, "data-keep": `group ${name}` });
    const oneCount = html("input", { type: "checkbox", checked: isForOneCount, change: (event) => (isForOneCount = event.target.checked) });
    redraw(
      editor,
      html("div", { class: "groups", role: "group", "aria-label": "Groups of rules" }, form.groups.map(tab)),
      html("div", { class: "body", "data-keep": `body ${form.group}` }, form.sections.map((each) => drawSection(each, form.mistakes, actions))),
      html("label", { class: "quiet small" }, oneCount, ` Make the next changes for ${rules.players} players only`),
    );
    drawEdits();
    drawStudies(studies, () => ({ rules, bots, characters: form.characters }), change, isShown);
  }

  function drawControls() {
    const game = gameCalled(rules.game);
    const pick = (name) => ((bots = name), change(rules));
    redraw(
      controls,
      rulesControls(rules, change, "Starting rules"),
      labelled("Bots", select([["", "Players who adapt"], ...(game.has_quick_bots ? [["quick", "The quick bots"]] : []), ...game.bots], bots, pick, { "data-keep": "bots" })),
      button("Play these rules", () => startGame(rules, usualSeats(game, rules.players)), { class: "primary", "data-keep": "play" }),
    );
  }

  let drawn;
  function drawFigures({ id, state, error, answer, label, done, games }, names) {
    const isRunning = state === "running";
    const doing = `${label.startsWith("training") ? "Training the learner" : "Playing"}${games ? `: ${Math.round((100 * done) / games)}%` : "…"}`;
    const status = answer?.note ? `First look · ${doing}` : answer ? `${grouped(answer.after.games)} games${isRunning ? ", and narrowing…" : ""}` : doing;
    if (drawn === (drawn = `${id} ${state} ${status}`)) return;
    const title = html("div", { class: "title" }, html("h3", {}, "Win rates"), html("span", { class: "quiet", role: "status" }, !error && status));
    if (!answer && !error && figures.children.length) return figures.firstChild.replaceWith(title);
    figures.classList.remove("stale");
    const faults = form.mistakes.map(({ place, text }) => html("p", { class: "error" }, place && html("b", {}, `${place}: `), text));
    fill(
      figures,
      title,
      error && (faults.length ? [html("p", {}, "These rules cannot be played yet."), faults.slice(0, 8)] : html("p", { class: "error" }, error)),
      answer?.note && html("p", { class: "quiet small" }, answer.note),
      answer && [drawGauges(answer, names, rules.edits.length > 0, form.has_characters), html("code", { class: "command", title: "This command gives the same figures" }, answer.after.command)],
    );
  }

  const saved = html("p", { class: "quiet", role: "status" });
  const fileName = html("input", { type: "text", maxlength: 60, placeholder: "my-variant", "aria-label": "The variant's name", "data-keep": "name" });

  async function save(event, replaces = false) {
    event.preventDefault();
    try {
      const { path } = await api("variants", { rules, name: fileName.value, replaces });
      fill(saved, `Saved as ${path}.`);
      catalogue = await api("catalogue");
      drawControls();
    } catch (error) {
      fill(saved, html("span", { class: "error" }, `${error.message} `), error.status === 409 && button("Replace it", (again) => save(again, true)));
    }
  }

  function drawEdits() {
    const undo = (at) => button("Undo", () => withEdits(rules.edits.filter((_, other) => other !== at)), { "aria-label": `Undo: ${form.edits[at]}` });
    redraw(
      edits,
      html("h3", {}, "Your changes"),
      rules.edits.length
        ? [
            html("ol", {}, form.edits.map((text, at) => html("li", {}, html("span", {}, text), undo(at)))),
            html("form", { class: "controls", submit: save }, fileName, html("button", {}, "Save as a variant")),
            saved,
          ]
        : html("p", { class: "quiet" }, "None yet. Open a character, change a number, and watch."),
    );
  }

  await change(rules);
}
