// One menu of a decision: its offers as buttons, by city, or as cards to keep.
//
// `turn` has the `pieces`, the `place` that is chosen, and the functions `play`, `choose` and `trace`.

import { capitalised, grouped, html, signed } from "../../../present/web/dom.js";
import { button, quiet, select } from "../controls.js";
import { piece } from "../pieces.js";

const isOpen = (offer) => !offer.why_not;

// Gives the controls, and a function that reads the moves from them. A spare line allows one payment more.
function drawPayments({ sources, proposed }, hasSpare) {
  const labels = Object.keys(sources);
  const spare = [labels.find((each) => each !== proposed[0]?.[0]) ?? labels[0], 0];
  const lines = [...proposed, ...(hasSpare ? [spare] : [])].map(([source, amount]) => ({
    amount: html("input", { type: "number", min: 0, value: amount, "aria-label": "Points to transfer" }),
    source: select(labels, source, () => {}, { "aria-label": "From and to" }),
  }));
  const read = () =>
    lines
      .map(({ amount, source }) => ({ ...sources[source.value], amount: Number(amount.value) }))
      .filter(({ amount }) => amount);
  return [lines.map(({ amount, source }) => html("div", { class: "payment" }, amount, source)), read];
}

function drawOffer(offer, turn) {
  const { label, moves, detail, caption, price, gain, warning, why_not, payments } = offer;
  const refusal = html("p", { class: "error", role: "alert" });
  const hasOwnMove = moves.length > 0;
  const [controls, readPayments] = payments
    ? drawPayments(payments, hasOwnMove && payments.proposed.length < 2)
    : [[], () => []];
  const paying = payments?.proposed.map(([source, amount]) => `${grouped(amount)} from ${source}`).join(" and ");
  const markup = turn.pieces[offer.piece];
  const words = [
    html("span", { class: "title" }, label, gain > 0 && html("b", { class: "gain" }, `${signed(gain)} VP`)),
    (price || detail) && html("span", { class: "detail" }, [price, capitalised(detail)].filter(Boolean).join(" · ")),
  ];
  const take = button(
    [
      markup ? [piece(markup), caption && html("span", { class: "caption" }, caption)] : words,
      (why_not || warning) && html("span", { class: "why" }, why_not || warning),
    ],
    () => turn.play([...readPayments(), ...moves], refusal),
    { class: markup && "card-button", disabled: Boolean(why_not), "aria-label": markup && label },
  );
  const folded = html(
    "details",
    {},
    html("summary", {}, paying ? `Transfers ${paying}` : "Needs no transfer"),
    controls,
  );
  return html(
    "li",
    { class: "offer", pointerenter: () => turn.trace(moves.at(-1)), pointerleave: () => turn.trace() },
    payments && !hasOwnMove && controls,
    take,
    payments && hasOwnMove && folded,
    refusal,
  );
}

function drawOffers(offers, turn) {
  const areCards = offers.some((offer) => offer.piece in turn.pieces);
  return html(
    "ul",
    { class: areCards ? "offers of-cards as-tall-as-needed" : "offers" },
    offers.map((each) => drawOffer(each, turn)),
  );
}

// By place, what its best offer scores. The server lists the best first.
export function worthsByPlace({ offers }) {
  const best = offers.filter(isOpen).reverse();
  return Object.fromEntries(best.map(({ place, gain }) => [place, gain ? signed(gain) : ""]));
}

// With no city chosen it lists the best way to each. With one, it lists every way there.
function drawPlaces(menu, turn) {
  const open = menu.offers.filter(isOpen);
  const best = open.filter((offer) => offer === open.find(({ place }) => place === offer.place));
  const ways = turn.place ? menu.offers.filter(({ place }) => place === turn.place) : best;
  const cities = Object.entries(menu.places).map(([id, name]) => [
    id,
    name,
    best.some(({ place }) => place === id) ? "Within reach" : "Out of reach",
  ]);
  cities.sort((one, other) => other[2].localeCompare(one[2]));
  const chooser = select([["", "Anywhere within reach"], ...cities], turn.place, turn.choose, {
    "aria-label": "Where to",
    "data-keep": "where",
  });
  const none = turn.place && html("p", { class: "why" }, "No flight gets you there from here in one turn.");
  return [chooser, ways.length ? drawOffers(ways, turn) : none];
}

// The person picks some of the cards, and the button is live when those make one of the offers.
function drawKeeping(menu, turn) {
  const kept = new Set();
  const listed = (offer) => Object.values(offer.moves[0]).find(Array.isArray);
  const match = () =>
    menu.offers.find((offer) => listed(offer).length === kept.size && listed(offer).every((id) => kept.has(id)));
  const keep = button("Keep these", () => turn.play(match().moves), { class: "primary", disabled: true });
  function card([id, { piece: key, label, note }]) {
    function toggle() {
      if (!kept.delete(id)) kept.add(id);
      node.ariaPressed = kept.has(id);
      keep.disabled = !match();
    }
    const attributes = {
      type: "button",
      class: "card-button",
      "aria-pressed": "false",
      "aria-label": label,
      title: note,
    };
    const node = html("button", { ...attributes, click: toggle }, piece(turn.pieces[key]));
    return node;
  }
  return {
    body: html("div", { class: "keeping as-tall-as-needed" }, Object.entries(menu.pieces).map(card)),
    action: keep,
  };
}

// Gives its `body`, and any `action` that belongs at the foot of the panel.
export function drawMenu(menu, turn) {
  const reasons = new Set(menu.offers.map(({ why_not }) => why_not));
  if (menu.why_not && (reasons.size < 2 || menu.places) && !menu.offers.some(({ price }) => price)) {
    return { body: html("p", { class: "why" }, menu.why_not) };
  }
  if (Object.keys(menu.pieces).length) return drawKeeping(menu, turn);
  return {
    body: [menu.note && quiet(menu.note), menu.places ? drawPlaces(menu, turn) : drawOffers(menu.offers, turn)],
  };
}
