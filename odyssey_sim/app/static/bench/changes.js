// The draft's changes and mistakes, and saving it as a variant.

import { html } from "../../../present/web/dom.js";
import { loadCatalogue } from "../catalogue.js";
import { button, counted, iconButton, quiet, tag } from "../controls.js";
import { askForName, toast } from "../dialogs.js";
import { api, CONFLICT } from "../server.js";

const MISTAKES_SHOWN = 6;

export async function askToSave(draft) {
  const rules = await draft.settled();
  async function save(name, replaces = "") {
    const { path } = await api("draft/save", { rules, name, replaces });
    await loadCatalogue();
    await draft.show();
    toast(`Saved in ${path}.`);
  }
  const isTaken = (error) => error.status === CONFLICT && error.message.includes("called");
  askForName({
    title: "Save as a variant",
    label: "Its name",
    placeholder: "Gentler Executive",
    verb: "Save",
    accept: save,
    remedy: (error, attempt) =>
      isTaken(error) && button("Replace it", () => attempt((name) => save(name, name)), { class: "danger" }),
  });
}

const goTo = (draft, { group, entry, text }, ...label) =>
  html(
    "button",
    { type: "button", class: "text", title: text, click: () => group && draft.show({ group, entry, search: "" }) },
    label,
  );

export function drawMistakes(draft) {
  const { mistakes } = draft.form;
  const line = (mistake) =>
    html("li", {}, goTo(draft, mistake, mistake.place && html("b", {}, `${mistake.place}: `), mistake.text));
  return (
    mistakes.length > 0 &&
    html(
      "section",
      { class: "mistakes", role: "alert" },
      html("h3", {}, "These rules cannot be played yet"),
      html("ul", {}, mistakes.slice(0, MISTAKES_SHOWN).map(line)),
      mistakes.length > MISTAKES_SHOWN && quiet(`And ${mistakes.length - MISTAKES_SHOWN} more.`),
    )
  );
}

export function drawChanges(draft) {
  const { changes, saved_as, start } = draft.form;
  const line = (change) =>
    html(
      "li",
      {},
      goTo(draft, change, change.text),
      iconButton("close", `Take back: ${change.text}`, () => draft.revert(change.key)),
    );
  const title = html("h3", {}, changes.length ? `${counted(changes.length, "change")} to ${start}` : "Your changes");
  return [
    html("div", { class: "title" }, title, changes.length > 0 && saved_as && tag(`Saved as ${saved_as}`, "good")),
    changes.length
      ? html("ul", {}, changes.map(line))
      : quiet("None yet. Change a rule, and watch the win rates follow."),
  ];
}
