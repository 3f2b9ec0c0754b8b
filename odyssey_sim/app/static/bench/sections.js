// A group of the rules, or what a search found: its entries as cards or tiles, and its plain settings.

import { html } from "../../../present/web/dom.js";
import { button, icon, quiet, tag } from "../controls.js";
import { askForName } from "../dialogs.js";
import { piece } from "../pieces.js";
import { drawFields } from "./fields.js";

export const oneOf = (title) => title.toLowerCase().replace(/ies$/, "y").replace(/s$/, "");

export function askForEntry({ title, branch, ends, example }, draft, point) {
  const parts = ends[0] === ends[1] ? `two ${ends[0]}` : ends.map(oneOf).join(" and ");
  askForName({
    title: `A new ${oneOf(title)}`,
    label: example ? `Its ${parts}` : "Its name",
    placeholder: example,
    verb: "Add",
    accept: (name) => draft.add(branch, name, point),
  });
}

function drawTile({ key, title, note, is_edited, has_mistake, piece: markup }, draft) {
  const mark = has_mistake ? tag("Has a mistake", "error") : is_edited && tag("Edited", "edited");
  const face = markup ? piece(markup) : [html("b", {}, title), note && html("span", { class: "quiet" }, note)];
  const attributes = {
    class: markup ? "card-button" : "tile",
    "aria-label": markup && title,
    "data-keep": `tile ${key}`,
  };
  return button([face, mark], () => draft.show({ entry: key, search: "" }), attributes);
}

export function drawSection(section, draft, revealed) {
  const { title, entries, fields, note, can_add } = section;
  if (note) return quiet(note);
  const add = can_add && button([icon("plus"), `New ${oneOf(title)}`], () => askForEntry(section, draft));
  const heading = title && html("div", { class: "title" }, html("h3", {}, title), add);
  if (fields) return html("section", {}, heading, drawFields(fields, draft, revealed));
  const layout = entries.some((entry) => entry.piece) ? "cards as-tall-as-needed" : `tiles of-${section.branch}`;
  const tiles = html(
    "div",
    { class: layout },
    entries.map((entry) => drawTile(entry, draft)),
  );
  const none = html(
    "p",
    { class: "empty" },
    "None yet. An effect is a rule of your own, built as a sentence from lists.",
  );
  return html("section", {}, heading, entries.length || section.branch !== "effects" ? tiles : none);
}
