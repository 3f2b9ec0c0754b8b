// Helpers that build elements, and the look of a seat. Names only ever become text nodes.

export const byId = (id) => document.getElementById(id);
export const present = (children) => children.flat(9).filter((child) => child || child === 0);

// An attribute that is false or missing is left out, and one that is a function is a listener.
function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value || value === 0) node.setAttribute(name, value === true ? "" : value);
  }
  node.append(...present(children));
  return node;
}

export const html = (tag, attributes, ...children) => filled(document.createElement(tag), attributes, children);
export const svg = (tag, attributes, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
export const fill = (node, ...children) => node.replaceChildren(...present(children));
const replace = (id, ...children) => fill(byId(id), children);

export const grouped = (amount) => amount.toLocaleString("en-US").replace("-", "−");
export const signed = (amount) => (amount > 0 ? "+" : "") + grouped(amount);
export const capitalised = (text) => text.slice(0, 1).toUpperCase() + text.slice(1);

// Each seat has a hue, a shape and a number of its own.
const SEATS = [
  ["#0b69b7", "#fff", "M0-10a10 10 0 1 0 .01 0z"],
  ["#f0b000", "#111", "M-9-9h18v18h-18z"],
  ["#00805c", "#fff", "M0-12L12 0 0 12-12 0z"],
  ["#e58fc3", "#111", "M0-12L12 9H-12z"],
  ["#26292e", "#fff", "M-5.5-10h11l6 10-6 10h-11l-6-10z"],
  ["#c5281c", "#fff", "M-12-9H12L0 12z"],
];
export const paint = (seat) => `--colour:${SEATS[seat][0]};--ink:${SEATS[seat][1]}`;
export const token = (seat) => [svg("path", { d: SEATS[seat][2] }), svg("text", { y: [0, 0, 0, 2.5, 0, -2.5][seat] }, `${seat + 1}`)];
export const badge = (seat, name) =>
  svg("svg", { class: "badge", viewBox: "-12 -12 24 24", style: paint(seat), role: "img", "aria-label": name ?? `Seat ${seat + 1}` }, token(seat));

// A frame is stored as its changes from the one before.
export function makeWhole(frames) {
  frames.forEach((frame, step) => {
    const before = frames[step - 1];
    frame.players = frame.players.map((changes, seat) => ({ ...before?.players[seat], ...changes }));
    frame.table = { ...before?.table, ...frame.table };
    frame.turnStart = frame.kind === "step" ? before.turnStart : step;
  });
  return frames;
}

const describeStep = ({ text, change, news }) =>
  html(
    "li",
    {},
    `${capitalised(text)} `,
    html("span", { class: "quiet" }, change),
    news.length > 0 && html("div", { class: "gain" }, news.join(" · ")),
  );

export const isTold = ({ text, news }) => text || news.length > 0;

// `before` is the same panel a step earlier, if what has changed is to be marked.
export function drawFacts({ facts }, before) {
  const isNew = ({ label, value }) => before && !before.facts.some((old) => old.label === label && old.value === value);
  const line = (fact) =>
    html(
      "li",
      { class: present([fact.is_done && "done", isNew(fact) && "changed"]).join(" ") },
      html("div", {}, html("span", {}, fact.is_done && "✓ ", fact.label), fact.value && html("b", {}, fact.value)),
      fact.note && html("p", { class: "quiet" }, fact.note),
      fact.detail && html("p", { class: "quiet more" }, fact.detail),
    );
  return facts.length ? html("ul", { class: "facts" }, facts.map(line)) : html("p", { class: "quiet" }, "None.");
}

// Several panels in one card. Of a folded one it shows only what is done.
export const drawBriefly = (panels, before = []) =>
  panels.map((panel, at) => {
    const facts = panel.facts.filter(({ is_done }) => is_done || !panel.is_folded);
    return facts.length > 0 && html("div", { class: "brief" }, html("h2", {}, panel.title), drawFacts({ facts }, before[at]));
  });

export function grid(columns, rows) {
  const line = ([name, ...cells]) => html("tr", {}, html("th", { scope: "row" }, name), cells.map((each) => html("td", {}, each)));
  const head = html("thead", {}, html("tr", {}, html("td", {}), columns.map((each) => html("th", { scope: "col" }, each))));
  return html("div", { class: "scroll", tabindex: 0 }, html("table", {}, head, html("tbody", {}, rows.map(line))));
}

// `sources` has each one's amounts, by seat. A lone source would only repeat the scores.
export const drawResult = (names, sources, scores, unit) =>
  grid(names.map((name, seat) => badge(seat, name)), [
    ...Object.entries(sources).filter((_, __, all) => all.length > 1).map(([source, amounts]) => [source, ...amounts.map(grouped)]),
    [capitalised(unit), ...scores.map((score) => html("b", {}, grouped(score)))],
  ]);

const scoreboard = (seats, scores, active) =>
  seats.map(({ name }, seat) =>
    html(
      "li",
      { class: seat === active && "active", "aria-current": seat === active && "true" },
      badge(seat),
      html("span", { class: "name" }, name),
      html("b", { class: "score" }, grouped(scores[seat])),
    ),
  );
