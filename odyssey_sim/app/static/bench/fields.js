// The rules as fields.

import { html } from "../../../present/web/dom.js";
import { button, select } from "../controls.js";

const SEPARATOR = "; ";
const FEW_UNUSED = 3;
const LONG_TEXT = 50;

const shown = (kind, value) =>
  kind === "number" && /^-?\d{4,15}$/.test(value) ? Number(value).toLocaleString("en-US") : value;

// The control for a field, or for a gap in an effect's sentence.
export function drawControl({ key, kind, value, options, may_be_empty }, draft, more = {}) {
  const attributes = { id: `field-${key}`, "data-keep": key, ...more };
  const set = (chosen) => draft.set(key, chosen);
  if (kind === "flag") {
    const change = ({ target }) => set(`${target.checked}`);
    return html("input", { ...attributes, type: "checkbox", role: "switch", checked: value === "true", change });
  }
  if (kind === "choice") {
    const isListed = options.some(([option]) => option === value);
    const blank = (may_be_empty && !options.some(([option]) => option === "none")) || !isListed;
    return select(
      [...(blank ? [[isListed ? "" : value, isListed ? "None" : value || "None"]] : []), ...options],
      value,
      set,
      attributes,
    );
  }
  if (kind === "set") {
    const chosen = value.split(SEPARATOR);
    const toggled = (id) => options.map(([each]) => each).filter((each) => chosen.includes(each) !== (each === id));
    const option = ([id, label]) =>
      button(label, () => set(toggled(id).join(SEPARATOR)), {
        "aria-pressed": `${chosen.includes(id)}`,
        "data-keep": `${key} ${id}`,
      });
    return html("div", { class: "chips", role: "group", id: attributes.id }, options.map(option));
  }
  return html("input", {
    ...attributes,
    type: "text",
    class: kind,
    value: shown(kind, value),
    maxlength: 1000,
    autocomplete: "off",
    input: ({ target }) => draft.type(key, target.value),
    keydown: (event) => ["Enter", "Tab"].includes(event.key) && draft.finishTyping(),
  });
}

function whatItWas({ kind, start, options }) {
  if (kind === "flag") return start === "true" ? "Was on" : "Was off";
  const names = new Map(options);
  const parts = kind === "set" ? start.split(SEPARATOR) : [start];
  return start ? `Was ${parts.map((each) => names.get(each) ?? shown(kind, each)).join(", ")}` : "New";
}

function drawField(field, draft) {
  const { key, label, kind, value, start, range, mistake, placeholder } = field;
  const note = mistake || (value !== start && whatItWas(field));
  const described = {
    placeholder,
    "aria-invalid": mistake && "true",
    "aria-describedby": `note-${key}`,
    title: range && `From ${range}`,
  };
  return html(
    "div",
    { class: `field ${kind} ${value === start ? "" : "edited"} ${start.length > LONG_TEXT ? "long" : ""}` },
    html(
      "div",
      {},
      html("label", { for: `field-${key}` }, label),
      html("p", { id: `note-${key}`, class: mistake ? "error" : "quiet" }, note),
    ),
    drawControl(field, draft, described),
  );
}

// Those that an entry does not use are offered in a list. `revealed` has the keys of any chosen from it.
export function drawFields(fields, draft, revealed) {
  const areFew = fields.filter((field) => field.is_unused).length <= FEW_UNUSED;
  const isShown = (field) => areFew || !field.is_unused || field.mistake || revealed.has(field.key);
  const shown = fields.filter(isShown);
  const families = [...new Set(["", ...shown.map(({ family }) => family)])].map((family) => {
    const own = shown.filter((field) => field.family === family).map((field) => drawField(field, draft));
    return (
      own.length > 0 && [
        family && html("h2", {}, family),
        html("div", { class: family ? "fields family" : "fields" }, own),
      ]
    );
  });
  async function reveal(key) {
    revealed.add(key);
    await draft.show();
    const control = document.getElementById(`field-${key}`);
    control?.focus();
    control?.select?.();
  }
  const unused = fields.filter((field) => !isShown(field)).map(({ key, label, family }) => [key, label, family]);
  unused.sort((one, other) => Boolean(one[2]) - Boolean(other[2]));
  const more = select([["", "Add a skill or a bonus…"], ...unused], "", reveal, {
    class: "add",
    "aria-label": "Add a skill or a bonus",
  });
  return [families, unused.length > 0 && more];
}
