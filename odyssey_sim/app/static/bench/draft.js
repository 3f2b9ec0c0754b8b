// One tab's line to the draft, which the server keeps. Steps go one at a time, in the order that they were made.

import { api, CONFLICT } from "../server.js";

const TYPING_PAUSE = 450;

export class Draft {
  // What the server last sent.
  form;
  isForOneCount = false;
  #queue = Promise.resolve();
  #typed;
  #typingTimer;
  #lastTypedKey;

  // `view` is the part that this tab shows. `onChange` is called whenever there is a new `form`.
  constructor(view, onChange) {
    Object.assign(this, { view, onChange });
  }

  get rules() {
    return { game: this.view.game, source: "draft", name: this.form.version, players: this.view.players };
  }

  // The rules, once every step so far has been taken.
  async settled() {
    this.flush();
    await this.#queue;
    return this.rules;
  }

  send(verb, details = () => ({})) {
    this.flush();
    this.#lastTypedKey = undefined;
    return this.#enqueue(verb, details, this.#scope());
  }

  show(part = {}) {
    this.flush();
    this.view = { ...this.view, ...part };
    return this.send("show");
  }

  set = (key, value) => this.send("set", () => ({ key, value }));
  remove = (key) => this.send("remove", () => ({ key }));
  revert = (key) => this.send("revert", () => ({ key }));
  place = (key, point) => this.send("place", () => ({ key, point }));
  add = (branch, name, point) => this.send("add", () => ({ branch, name, point }));
  undo = () => this.send("undo", () => ({ version: this.form.version }));
  redo = () => this.send("redo", () => ({ version: this.form.version }));

  // A value is sent after a pause, or before any other step. An empty one waits until its field is left.
  type(key, value) {
    if (this.#typed?.key !== key) this.flush();
    clearTimeout(this.#typingTimer);
    this.#typed = { key, value, scope: this.#scope() };
    if (value.trim()) this.#typingTimer = setTimeout(() => this.flush(), TYPING_PAUSE);
  }

  flush() {
    clearTimeout(this.#typingTimer);
    if (!this.#typed) return;
    const { key, value, scope } = this.#typed;
    const is_amended = key === this.#lastTypedKey;
    [this.#typed, this.#lastTypedKey] = [undefined, key];
    this.#enqueue("set", () => ({ key, value, is_amended }), scope);
  }

  // What is typed next is a step of its own.
  finishTyping() {
    this.flush();
    this.#lastTypedKey = undefined;
  }

  #scope() {
    return { players: this.view.players, is_for_one_count: this.isForOneCount };
  }

  #enqueue(verb, details, { players, is_for_one_count }) {
    const step = this.#queue.then(async () => {
      const view = { ...this.view, players };
      try {
        await this.#adopt(view, await api(`draft/${verb}`, { view, is_for_one_count, ...details() }));
      } catch (error) {
        if (error.status === CONFLICT) await this.#adopt(view, await api("draft/show", { view }));
        throw error;
      }
    });
    this.#queue = step.catch(() => {});
    return step.then(() => this.form);
  }

  // An answer for a view that the person has left is not shown, since another is on its way.
  async #adopt(asked, form) {
    this.form = form;
    if (Object.keys(asked).some((key) => asked[key] !== this.view[key])) return;
    const entry = form.entry?.key ?? "";
    this.view = { ...asked, group: form.group, entry, search: entry === asked.entry ? asked.search : "" };
    await this.onChange();
  }
}
