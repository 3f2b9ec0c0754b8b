// A seat's decision as the server describes it: panels of facts, and menus of offers.

function drawPanel(panel) {
  const title = html("h2", {}, panel.title);
  return panel.is_folded
    ? html("details", { class: "panel", "data-keep": panel.title }, html("summary", {}, title), drawFacts(panel))
    : html("section", { class: "panel" }, title, drawFacts(panel));
}

// Gives the controls, and a function that reads the moves from them. A spare line allows one payment more.
function drawPayments({ sources, proposed }, hasSpare) {
  const labels = Object.keys(sources);
  const lines = [...proposed, ...(hasSpare ? [[labels.find((each) => each !== proposed[0]?.[0]) ?? labels[0], 0]] : [])].map(([source, amount]) => ({
    amount: html("input", { type: "number", min: 0, value: amount, "aria-label": "Points to transfer" }),
    source: select(labels, source, () => {}, { "aria-label": "From and to" }),
  }));
  const read = () => lines.filter(({ amount }) => +amount.value).map(({ amount, source }) => ({ ...sources[source.value], amount: +amount.value }));
  return [lines.map(({ amount, source }) => html("div", { class: "payment" }, amount, source)), read];
}

// `play` takes the moves, and a node for a refusal.
function drawOffer({ label, moves, detail, gain, warning, why_not, payments }, play) {
  const refusal = html("p", { class: "error", role: "alert" });
  const [controls, readPayments] = payments ? drawPayments(payments, moves.length > 0 && payments.proposed.length < 2) : [[], () => []];
  const paying = payments?.proposed.map(([source, amount]) => `${grouped(amount)} from ${source}`).join(" and ");
  const folded = html("details", {}, html("summary", {}, paying ? `Transfers ${paying}. Change…` : "No transfer is needed. Add one…"), controls);
  return html(
    "li",
    { class: why_not ? "offer closed" : "offer" },
    html(
      "button",
      { type: "button", disabled: Boolean(why_not), click: () => play([...readPayments(), ...moves], refusal) },
      html("span", { class: "title" }, label, gain !== null && html("b", { class: gain > 0 && "gain" }, `${signed(gain)} VP`)),
      detail && html("span", { class: "quiet detail" }, detail),
      (why_not || warning) && html("span", { class: "why" }, why_not || warning),
    ),
    payments && (moves.length > 0 ? folded : controls),
    refusal,
  );
}

// By place, what its best offer scores. The server lists the best first.
function worthsByPlace({ offers }) {
  return Object.fromEntries(offers.filter(({ why_not }) => !why_not).reverse().map(({ place, gain }) => [place, gain ? signed(gain) : ""]));
}

function drawPlaces(menu, chosen, choose, play) {
  const inReach = [...new Set(menu.offers.filter(({ why_not }) => !why_not).map(({ place }) => place))];
  const worths = worthsByPlace(menu);
  const chip = (place) =>
    button([menu.places[place], worths[place] && html("b", {}, ` ${worths[place]}`)], () => choose(place), {
      "aria-pressed": `${place === chosen}`,
      "data-keep": `place ${place}`,
    });
  const others = Object.entries(menu.places).filter(([place]) => !inReach.includes(place));
  const ways = menu.offers.filter(({ place }) => place === chosen);
  return [
    html(
      "div",
      { class: "places" },
      inReach.map(chip),
      others.length > 0 && select([["", "Out of reach…"], ...others], chosen, choose, { "aria-label": "Cities out of reach", "data-keep": "far" }),
    ),
    chosen && [
      html("h3", { id: "ways" }, menu.places[chosen]),
      ways.length ? html("ul", {}, ways.map((each) => drawOffer(each, play))) : html("p", { class: "why" }, "No flight of one or two legs on one airline, and no stay, gets you there from here."),
    ],
  ];
}

function drawMenu(menu, isOpen, place, choose, play) {
  const title = [html("b", {}, menu.title), menu.cost && html("span", { class: "tag" }, menu.cost), html("span", { class: "quiet" }, menu.why_not || menu.note)];
  if (menu.why_not) return html("div", { class: "menu closed" }, title);
  const body = menu.places ? drawPlaces(menu, place, choose, play) : html("ul", {}, menu.offers.map((each) => drawOffer(each, play)));
  return html("details", { class: "menu", name: "menu", open: isOpen }, html("summary", {}, title), body);
}
