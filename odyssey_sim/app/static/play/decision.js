// The side panel while a person decides: a tab for each kind of move, the hint, and the way on.

import { html } from "../../../present/web/dom.js";
import { button, icon, iconButton, percent, sentences } from "../controls.js";
import { confirmed } from "../dialogs.js";
import { drawMenu } from "./offers.js";

// The one that the person chose, or else the first that is worth opening.
export function openMenu({ menus }, verb) {
  const usable = menus.filter(({ why_not, offers }) => !why_not && offers.some((offer) => !offer.why_not));
  return menus.find((menu) => menu.verb === verb) ?? usable.find(({ cost }) => cost !== "Free" || menus.length === 1);
}

// Menus that cost the same stand together, under that cost.
function drawTabs(menus, open, turn) {
  const tab = (menu) =>
    button(menu.tab || menu.title, () => turn.openTab(menu.verb), {
      class: menu.why_not && "closed",
      title: menu.why_not || menu.title,
      "aria-pressed": `${menu === open}`,
      "data-keep": `tab ${menu.verb}`,
    });
  const group = (cost) =>
    html(
      "div",
      { class: cost === "Free" && "free" },
      html("h2", {}, cost),
      html("div", { class: "segmented" }, menus.filter((menu) => menu.cost === cost).map(tab)),
    );
  return html("div", { class: "tabs" }, [...new Set(menus.map(({ cost }) => cost))].map(group));
}

function drawHint({ moves, words, reasons, options }, { unit, has_scores }, turn) {
  const hasChances = options.some(({ chance }) => chance !== null);
  const row = ({ words: said, chance, score }) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, said),
      hasChances && html("td", {}, percent(chance, 1)),
      has_scores && html("td", {}, score.toFixed(1)),
    );
  const head = html(
    "tr",
    {},
    html("th", {}, "Its estimates"),
    hasChances && html("th", {}, "To win"),
    has_scores && html("th", {}, `Final ${unit}`),
  );
  return html(
    "section",
    { class: "hint", "aria-label": "Hint" },
    html(
      "div",
      { class: "title" },
      html("h2", {}, "The learner would"),
      iconButton("close", "Hide the hint", turn.hideHint),
    ),
    html("h3", {}, words),
    sentences(reasons),
    options.length > 1 && html("table", {}, html("thead", {}, head), html("tbody", {}, options.map(row))),
    button("Do that", () => turn.play(moves), { class: "primary" }),
  );
}

// Gives the panel's `body` and its `actions`.
export function drawDecision(scene, fixtures, turn) {
  const { menus, onward, unused } = scene;
  const open = openMenu(scene, turn.tab);
  const { body, action } = open ? drawMenu(open, turn) : {};
  async function goOn() {
    if (!unused || (await confirmed(`${onward.label}?`, unused, onward.label, "Keep playing")))
      await turn.play(onward.moves);
  }
  const isAlone = menus.length === 1 && !onward;
  return {
    body: [
      turn.hint && drawHint(turn.hint, fixtures, turn),
      !isAlone && drawTabs(menus, open, turn),
      html("div", { class: "menu" }, body),
    ],
    actions: [
      action,
      onward && button(onward.label, goOn, { class: unused ? "onward" : "onward primary", "data-keep": "onward" }),
      turn.undoButton,
      button([icon("hint"), "Hint"], turn.askForHint, { "data-keep": "hint" }),
    ],
  };
}
