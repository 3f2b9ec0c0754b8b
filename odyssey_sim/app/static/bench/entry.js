// One entry, such as a character, a route or an effect, beside the fields that change it.

import { html } from "../../../present/web/dom.js";
import { button, icon, iconButton } from "../controls.js";
import { piece } from "../pieces.js";
import { drawControl, drawFields } from "./fields.js";

// An effect is a sentence, in which each gap is a list or a number.
function drawSentence(lines, draft) {
  function part(gap) {
    if (typeof gap === "string") return html("span", {}, gap);
    if (gap.kind === "remove") return iconButton("close", gap.label, () => draft.set(gap.key, ""));
    return drawControl(gap, draft, { "aria-label": gap.label, placeholder: gap.kind === "text" && gap.label });
  }
  const line = ({ title, parts }) =>
    html("div", { class: "clause" }, html("h2", {}, title), html("div", {}, parts.map(part)));
  return html("div", { class: "sentence" }, lines.map(line));
}

// `actions` are more buttons for it.
export function drawEntry(entry, draft, revealed, actions = []) {
  const { key, title, kind, note, sentence, fields, related, mistakes, can_remove } = entry;
  const back = button([icon("back"), kind], () => draft.show({ entry: "" }), { class: "plain", "data-keep": "back" });
  const remove =
    can_remove && button("Remove", () => draft.remove(key), { class: "danger", "aria-label": `Remove ${title}` });
  const relative = (tile) => button(tile.title, () => draft.show({ entry: tile.key }));
  const kinds = [...new Set(related.map((tile) => tile.key.split(".")[0]))];
  return html(
    "div",
    { class: "entry" },
    html("header", {}, back, html("h3", {}, title), actions, remove),
    entry.piece && html("div", { class: "preview" }, piece(entry.piece)),
    html(
      "div",
      { class: "form" },
      sentence && note && html("blockquote", { "aria-live": "polite" }, note),
      mistakes.map((text) => html("p", { class: "error" }, text)),
      sentence ? drawSentence(sentence, draft) : drawFields(fields, draft, revealed),
      kinds.map((branch) => [
        html("h2", {}, branch),
        html("div", { class: "chips" }, related.filter((tile) => tile.key.startsWith(`${branch}.`)).map(relative)),
      ]),
    ),
  );
}
