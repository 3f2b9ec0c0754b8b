// The game's cards. The server draws them, with every text escaped, as it does for the printer.

import { html } from "../../present/web/dom.js";
import { showDialog } from "./dialogs.js";

export function piece(markup) {
  return Object.assign(document.createElement("template"), { innerHTML: markup }).content.firstElementChild;
}

export function showPiece(markup) {
  const card = piece(markup);
  showDialog(card.querySelector("strong").textContent, card, "one-card");
}

// A card's head with a figure and a line under it. A click shows the whole card.
export function smallPiece(markup, { value, note }) {
  return html(
    "button",
    { type: "button", class: "small-piece titles-only", click: () => showPiece(markup) },
    piece(markup),
    value && html("b", { class: "value" }, value),
    note && html("span", { class: "note" }, note),
  );
}
