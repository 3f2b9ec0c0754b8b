// The longer studies, started from the workbench. One goes on while the page shows something else.

// `now` gives the workbench's rules, bots and characters; `load` takes rules to edit.
function drawStudies(node, now, load, isShown) {
  const isFirst = !node.parts;
  node.parts ??= { outcome: html("div", { class: "outcome", "aria-live": "polite" }), quick: html("input", { type: "checkbox", checked: true }) };
  const { outcome, quick } = node.parts;
  const { characters } = now();
  if (!characters.some(([id]) => id === node.parts.character)) node.parts.character = characters.at(-1)[0];

  async function start(kind) {
    const { rules, bots } = now();
    const job = await api("jobs", { kind, rules, bots, character: node.parts.character, is_quick: quick.checked, tab: TAB });
    remember("study", { id: job.id, kind, rules }, "sessionStorage");
    await follow(job, kind, rules);
  }

  function follow(job, kind, rules) {
    node.parts.job = job.id;
    const [bar, label] = [html("progress", { "aria-label": catalogue.studies.find((each) => each.kind === kind).label }), html("p", { class: "quiet", "aria-live": "off" })];
    fill(outcome, html("div", { class: "controls" }, bar, button("Cancel", () => api(`jobs/${job.id}/cancel`, {}))), label);
    outcome.scrollIntoView({ block: "nearest" });
    function show({ state, error, answer, label: doing, done, games }) {
      if (state !== "running") return fill(outcome, drawOutcome(state, error, answer, rules, load));
      label.textContent = capitalised(doing) || "Starting…";
      if (games) bar.value = done / games;
    }
    return watch(job, show, () => isShown() && node.parts.job === job.id);
  }

  const starters = (ofOne) =>
    catalogue.studies.filter((each) => each.needs_character === ofOne).map(({ kind, label }) => button(label, () => start(kind), { "data-keep": kind }));
  redraw(
    node,
    html("h3", {}, "Look deeper"),
    html("div", { class: "controls" }, starters(false)),
    html(
      "div",
      { class: "controls" },
      select(characters, node.parts.character, (id) => (node.parts.character = id), { "aria-label": "Whom to explain", "data-keep": "whom" }),
      starters(true),
      html("label", { class: "quiet" }, quick, " Quick and rough"),
    ),
    outcome,
  );
  const earlier = isFirst && remembered("study", null, "sessionStorage");
  if (earlier) api(`jobs/${earlier.id}`).then((job) => follow(job, earlier.kind, earlier.rules), () => remember("study", null, "sessionStorage"));
}

function drawOutcome(state, error, answer, rules, load) {
  if (!answer) return html("p", { class: error ? "error" : "quiet" }, error || "Cancelled.");
  const fix = Object.entries(answer.fix).map(([key, value]) => ({ key, values: { [key]: value } }));
  const fixed = { ...rules, edits: [...rules.edits.filter(({ key }) => !(key in answer.fix)), ...fix] };
  return [
    state === "cancelled" && html("p", { class: "notice" }, "Cancelled, so this covers only what was finished."),
    answer.findings.slice(0, 4).map((each) => html("p", {}, each)),
    fix.length > 0 && html("ul", { class: "errata" }, answer.errata.map((each) => html("li", {}, each))),
    html(
      "div",
      { class: "controls" },
      fix.length > 0 && button("Load this fix", () => load(fixed), { class: "primary" }),
      html("a", { class: "button", href: `api/runs/${answer.run}/report`, target: "_blank" }, "Open the report"),
    ),
  ];
}
