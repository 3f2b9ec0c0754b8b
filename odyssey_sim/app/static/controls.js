// The few controls that every view uses.

import { fill, html, svg } from "../../present/web/dom.js";

const DOUBLE_CLICK_MILLISECONDS = 300;
const ICONS = {
  undo: "M6 3 2.5 6.5 6 10M3 6.5h6.5a3.5 3.5 0 0 1 0 7H7",
  redo: "m10 3 3.5 3.5L10 10m3-3.5H6.5a3.5 3.5 0 0 0 0 7H9",
  close: "m4 4 8 8m0-8-8 8",
  plus: "M8 3v10M3 8h10",
  back: "M10 3 5 8l5 5",
  play: "M5 3v10l8-5z",
  hint: "M6 14h4M6 11.5c0-2-2-2.5-2-5a4 4 0 0 1 8 0c0 2.5-2 3-2 5z",
  variant: "M4 2h5l3 3v9H4zM6.5 8.5h3M6.5 11h3",
  run: "M3 13V8m5 5V3m5 10V6",
  game: "M3 3h10v10H3zM6 6h.01M10 10h.01M8 8h.01",
};

export const icon = (name) =>
  svg("svg", { class: "icon", viewBox: "0 0 16 16", "aria-hidden": "true" }, svg("path", { d: ICONS[name] }));

export const percent = (rate, places = 0) => `${(100 * rate).toFixed(places)}%`;
export const counted = (number, noun) => `${number.toLocaleString("en-US")} ${noun}${number === 1 ? "" : "s"}`;
export const quiet = (...children) => html("p", { class: "quiet" }, children);
export const tag = (text, kind = "") => html("span", { class: `tag ${kind}` }, text);
export const buttonRow = (...buttons) => html("div", { class: "button-row" }, buttons);
export const labelled = (label, control) => html("label", { class: "control" }, html("span", {}, label), control);
export const link = (label, href, attributes = {}) => html("a", { class: "button", href, ...attributes }, label);
export const pageLink = (label, path) => link(label, `api/${path}`, { target: "_blank" });

export function sentences(lines, kind = "ul") {
  const items = lines.map((each) => html("li", {}, each));
  return items.length > 0 && html(kind, { class: "sentences" }, items);
}

// The second click of a double-click, or a key that is held, would press whatever has come to be there.
// But a quick press of the same button, as in rolling again, is meant if it is slower than a double-click.
export function ignoreRepeatedPresses() {
  let last = {};
  function sift(event) {
    const control = event.target.closest("button, a, summary, label, [role=button]");
    if (!control) return;
    const press = { label: control.ariaLabel ?? control.textContent, time: event.timeStamp };
    const isMeant = press.label === last.label && press.time - last.time > DOUBLE_CLICK_MILLISECONDS;
    if (event.repeat || (event.detail > 1 && !isMeant)) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else last = press;
  }
  document.addEventListener("click", sift, true);
  document.addEventListener("keydown", (event) => event.key === "Enter" && sift(event), true);
}

// It is not called again until what it began is done.
export function oneAtATime(action) {
  let isBusy = false;
  return async (...given) => {
    if (isBusy) return;
    isBusy = true;
    try {
      await action(...given);
    } finally {
      isBusy = false;
    }
  };
}

export const button = (label, click, attributes = {}) =>
  html("button", { type: "button", click: oneAtATime(click), ...attributes }, label);

export const iconButton = (name, label, click, attributes = {}) =>
  button(icon(name), click, { class: "icon-button", title: label, "aria-label": label, ...attributes });

export function checkbox(label, checked, change, attributes = {}) {
  const box = html("input", { type: "checkbox", checked, change: () => change(box.checked), ...attributes });
  return html("label", { class: "check" }, box, label);
}

const asOption = (option) => (Array.isArray(option) ? option : [option, `${option}`]);

// An option is a value; or a value, its label, and perhaps the heading that it stands under.
export function select(options, chosen, change, attributes = {}) {
  const node = html("select", { change: () => change(node.value), ...attributes });
  const groups = new Map();
  for (const [value, label, heading] of options.map(asOption)) {
    if (heading && !groups.has(heading)) groups.set(heading, node.appendChild(html("optgroup", { label: heading })));
    (groups.get(heading) ?? node).append(new Option(label, value, false, `${value}` === `${chosen}`));
  }
  return node;
}

export function segmented(name, options, chosen, change) {
  const segment = ([value, label]) =>
    button(label, () => change(value), { "aria-pressed": `${value === chosen}`, "data-keep": `${name} ${value}` });
  return html("div", { class: "segmented", role: "group", "aria-label": name }, options.map(asOption).map(segment));
}

export function progressBar({ done, games }, label) {
  return html("progress", { "aria-label": label, value: games > 0 && done / games });
}

// Draws a part again. Whatever had the focus, or was open or scrolled, and has a `data-keep`, stays so.
export function redraw(node, ...children) {
  const kept = () => new Map([...node.querySelectorAll("[data-keep]")].map((each) => [each.dataset.keep, each]));
  const active = node.contains(document.activeElement) && document.activeElement;
  const before = [...kept()].map(([key, { open, scrollTop, scrollLeft }]) => [key, { open, scrollTop, scrollLeft }]);
  const typed = active?.type === "text" && [active.value, active.selectionStart, active.selectionEnd];
  fill(node, children);
  const after = kept();
  for (const [key, state] of before) Object.assign(after.get(key) ?? {}, state);
  const again = active && after.get(active.dataset.keep);
  if (!again) return;
  again.focus({ preventScroll: true });
  if (!typed) return;
  again.value = typed[0];
  again.setSelectionRange(typed[1], typed[2]);
}
