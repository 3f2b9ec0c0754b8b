// What a player has, and what lies on the table, as the server describes them: panels of facts.

import { capitalised, drawFacts, html } from "../../../present/web/dom.js";
import { piece, smallPiece } from "../pieces.js";

const SHOWN_ON_THE_MAP = "City";
const SHOWN_ON_THE_CHARACTER = "Skills";

export const hasPieces = (panel, pieces) => panel.facts.some((fact) => fact.piece in pieces);

function drawChecklist({ facts }) {
  const line = ({ label, value, is_done }) =>
    html(
      "li",
      { class: is_done && "done" },
      html(
        "i",
        { role: "img", "aria-label": is_done ? "Checked off" : "Not yet" },
        is_done ? "✓" : value.split(" ")[0],
      ),
      label,
    );
  return html("ol", { class: "checklist" }, facts.map(line));
}

export function drawPanel(panel, pieces) {
  const title = html("h2", {}, panel.title);
  if (panel.is_checklist) return html("section", {}, title, drawChecklist(panel));
  if (hasPieces(panel, pieces)) {
    const card = ({ piece: key, value, note }) => smallPiece(pieces[key], { value, note: capitalised(note) });
    return html("section", {}, title, html("div", { class: "small-pieces" }, panel.facts.map(card)));
  }
  if (!panel.is_folded) return html("section", {}, title, drawFacts(panel));
  return html("details", { "data-keep": panel.title }, html("summary", {}, title), drawFacts(panel));
}

// A character's card stands in for the list of its skills.
export function drawHoldings(panels, character, pieces) {
  const card = pieces[character];
  const hidden = [SHOWN_ON_THE_MAP, card && SHOWN_ON_THE_CHARACTER];
  return [
    card && html("div", { class: "own-character as-tall-as-needed" }, piece(card)),
    panels.filter(({ title }) => !hidden.includes(title)).map((panel) => drawPanel(panel, pieces)),
  ];
}
