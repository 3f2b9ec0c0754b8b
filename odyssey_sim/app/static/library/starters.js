// What the Library starts from a set of rules: a measure of their depth, and their printed components.

import { button } from "../controls.js";
import { addressOf } from "../server.js";

export const depthButton = (rules, { startStudy }) =>
  button("Measure depth", () => startStudy({ kind: "depth", rules }));

export function printButtons(rules, isChanged) {
  function print(which) {
    const { game, source, name, players } = rules;
    window.open(`api/${addressOf("print", game, source, name, players, which)}`);
  }
  return [
    button("Print everything", () => print("all")),
    button("Print what changed", () => print("changed"), { disabled: !isChanged }),
  ];
}
