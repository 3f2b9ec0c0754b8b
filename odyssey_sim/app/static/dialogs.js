// Messages and questions that come over the page.

import { byId, fill, html } from "../../present/web/dom.js";
import { button, buttonRow, iconButton, labelled, oneAtATime } from "./controls.js";
import { Refusal } from "./server.js";

const TOAST_MILLISECONDS = 7000;
let toastTimer;

// An error stays until the next click. With no message, the last one goes.
export function toast(message, { isError = false } = {}) {
  const node = byId("toast");
  clearTimeout(toastTimer);
  node.hidden = !message;
  node.className = isError ? "is-error" : "";
  fill(node, message && [html("span", {}, message), iconButton("close", "Dismiss", () => toast())]);
  if (message && !isError) toastTimer = setTimeout(toast, TOAST_MILLISECONDS);
}

export function dismissError({ target }) {
  if (byId("toast").matches(".is-error") && !target.closest("#toast")) toast();
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

export function showDialog(title, content, kind = "") {
  const close = iconButton("close", "Close", () => dialog.close());
  // A click beside it closes it, unless that would lose something typed.
  const click = ({ target, detail }) =>
    target === dialog && detail === 1 && !dialog.querySelector("form") && dialog.close();
  const dialog = html(
    "dialog",
    { class: kind, "aria-label": title, close: () => dialog.remove(), click },
    html("header", {}, html("h1", {}, title), close),
    html("div", { class: "dialog-body" }, content),
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

// Resolves to whether the person agreed. The safe answer has the focus.
export function confirmed(title, text, yes, no = "Cancel") {
  return new Promise((resolve) => {
    const buttons = buttonRow(
      button(no, () => dialog.close(), { autofocus: true }),
      button(yes, () => dialog.close("yes"), { class: "primary" }),
    );
    const dialog = showDialog(title, [html("p", {}, text), buttons], "narrow");
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"));
  });
}

// Asks for a name until `accept` takes one. A refusal is shown under the box, with any button that `remedy`
// gives for it. Both go as soon as the name changes, so the button can act only on the name that was refused.
export function askForName({ title, label, value = "", placeholder, verb, accept, remedy }) {
  const refusal = html("div", { class: "refusal", role: "alert" });
  const box = html("input", {
    type: "text",
    value,
    placeholder,
    maxlength: 100,
    autofocus: true,
    input: () => fill(refusal),
  });
  const attempt = oneAtATime(async (action) => {
    const name = box.value;
    try {
      await action(name);
      dialog.close();
    } catch (error) {
      if (!(error instanceof Refusal) || error.isFinal) throw error;
      if (name === box.value) fill(refusal, html("p", { class: "error" }, error.message), remedy?.(error, attempt));
    }
  });
  function submit(event) {
    event.preventDefault();
    return attempt(accept);
  }
  const buttons = buttonRow(
    button("Cancel", () => dialog.close()),
    html("button", { class: "primary" }, verb),
  );
  const dialog = showDialog(title, html("form", { submit }, labelled(label, box), refusal, buttons), "narrow");
  box.select();
}
