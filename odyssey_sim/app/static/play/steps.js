// What has happened, step by step, with the dice that were rolled and the cards that were drawn.

import { badge, capitalised, html, isTold, svg } from "../../../present/web/dom.js";
import { piece, smallPiece } from "../pieces.js";

// By face, which of the nine places have a pip.
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

export function drawDie({ die, sides = die }) {
  const pip = (place) => svg("circle", { cx: 8 * (place % 3) - 8, cy: 8 * Math.floor(place / 3) - 8, r: 2.8 });
  const faces =
    sides <= PIPS.length
      ? [svg("rect", { x: -16, y: -16, width: 32, height: 32, rx: 7 }), PIPS[die - 1].map(pip)]
      : [svg("path", { d: "M0-17 15-8.5v17L0 17-15 8.5v-17z" }), svg("text", {}, `${die}`)];
  return svg("svg", { class: "die", viewBox: "-18 -18 36 36", role: "img", "aria-label": `A roll of ${die}` }, faces);
}

// The frame that opens a turn says only where its player stands, unless it draws a card.
const isAStep = (frame) => isTold(frame) && (frame.kind !== "turn" || frame.piece);

// The frame may word its `effect` itself, to say whom it fell on.
export function drawDrawnCard({ piece: key, effect }, pieces) {
  const printed = [...piece(pieces[key]).querySelectorAll(".component-body > p:not([class])")].map(
    (line) => line.textContent,
  );
  return smallPiece(pieces[key], { note: effect ? `${capitalised(effect)}.` : printed.join(" ") });
}

function drawStep(frame, pieces) {
  const { text, change, news } = frame;
  return html(
    "li",
    {},
    frame.die && drawDie(frame),
    html(
      "div",
      {},
      frame.piece in pieces ? drawDrawnCard(frame, pieces) : capitalised(text),
      change && html("span", { class: "change" }, change),
      news.map((each) => html("p", { class: "gain" }, capitalised(each))),
    ),
  );
}

// The steps of the turn that this frame is in, up to it.
export const turnUpTo = (frames, last) => frames.slice(frames[last]?.turnStart, last + 1).filter(isAStep);

export const drawSteps = (steps, pieces) =>
  html(
    "ol",
    { class: "feed" },
    steps.map((each) => drawStep(each, pieces)),
  );

// Every turn so far, the latest first.
export function drawLog({ frames, standings }) {
  const ends = [...frames.keys()].filter((at) => frames[at + 1]?.turnStart !== frames[at].turnStart);
  function turn(last) {
    const { seat, round } = frames[last];
    const steps = turnUpTo(frames, last);
    const who = seat === undefined ? "The table" : [badge(seat), standings[seat].name];
    const when = html("span", { class: "quiet" }, round ? `Round ${round}` : "Setup");
    return (
      steps.length > 0 &&
      html("li", {}, html("div", { class: "title" }, html("b", {}, who), when), drawSteps(steps, {}))
    );
  }
  return html("ol", { class: "log" }, ends.reverse().map(turn));
}
