// The rules as fields. `actions` has `set(field, value)`, `add(branch, name)` and `remove(key)`.

const isUnder = (key, above) => `${key}.`.toLowerCase().startsWith(`${above}.`.toLowerCase());

function drawField(field, mistakes, actions) {
  const { key, label, help, kind, value, start, options, may_be_empty } = field;
  const faults = mistakes.filter((each) => each.key.toLowerCase() === key.toLowerCase());
  const id = `field-${key}`;
  const shared = { id, "data-keep": key, "aria-invalid": faults.length > 0 && "true", "aria-describedby": `${id}-note` };
  let typing;
  let sent = value;
  const set = (typed) => {
    clearTimeout(typing);
    if (typed !== sent) actions.set(field, (sent = typed));
  };
  const controls = {
    flag: () => html("input", { ...shared, type: "checkbox", checked: value === "true", change: (event) => set(`${event.target.checked}`) }),
    choice: () => select([...(may_be_empty ? [["", "None"]] : []), ...options], value, set, shared),
  };
  const typed = () =>
    html("input", {
      ...shared,
      type: "text",
      class: kind,
      value,
      maxlength: 1000,
      autocomplete: "off",
      input: (event) => {
        clearTimeout(typing);
        if (event.target.value.trim()) typing = setTimeout(() => set(event.target.value), 350);
      },
      change: (event) => event.target.isConnected && set(event.target.value),
    });
  const was = value !== start && start !== "" && `Was ${kind === "flag" ? (start === "true" ? "on" : "off") : (new Map(options).get(start) ?? start)}. `;
  return html(
    "div",
    { class: value === start ? "field" : "field edited" },
    html("label", { for: id }, label),
    (controls[kind] ?? typed)(),
    html("p", { id: `${id}-note`, class: faults.length ? "error" : "quiet" }, faults.length ? faults.map(({ text }) => text).join(" ") : [was, help]),
  );
}

// An entry's fields are built when it is opened: a board has hundreds.
function drawEntry({ key, title, note, fields }, isRemovable, isOpen, mistakes, actions) {
  const own = mistakes.filter((each) => isUnder(each.key, key));
  const keys = new Set(fields.map((each) => each.key.toLowerCase()));
  const tag = own.length ? html("span", { class: "tag error" }, "has a mistake") : fields.some((each) => each.value !== each.start) && html("span", { class: "tag" }, "edited");
  const summary = html("summary", { "data-keep": `title ${key}` }, html("b", {}, title), tag, note && html("p", { class: "quiet" }, note));
  const entry = html("details", { class: "entry", open: isOpen }, summary);
  const isMinor = (field) => field.is_minor && !own.some((each) => each.key === field.key);
  const draw = (some) => html("div", { class: "fields" }, some.map((field) => drawField(field, own, actions)));
  function build() {
    if (entry.children.length > 1) return;
    const minor = fields.filter(isMinor);
    entry.append(
      ...present([
        own.filter((each) => !keys.has(each.key.toLowerCase())).map(({ text }) => html("p", { class: "error" }, text)),
        draw(fields.filter((field) => !isMinor(field))),
        minor.length > 0 && html("details", { "data-keep": `more ${key}` }, html("summary", {}, `${minor.length} more that it does not use`), draw(minor)),
        isRemovable && button(`Remove ${title}`, () => actions.remove(key)),
      ]),
    );
  }
  if (isOpen) build();
  entry.addEventListener("toggle", () => (actions.opened[entry.open ? "add" : "delete"](key.toLowerCase()), entry.open && build()));
  return entry;
}

function drawSection({ title, fields, branch, is_open, entries }, mistakes, actions) {
  if (fields) return html("div", { class: "fields" }, fields.map((field) => drawField(field, mistakes, actions)));
  const example = entries[0]?.key.split(".")[1].includes("-") ? `such as ${entries[0].key.split(".")[1]}` : "a name";
  const name = html("input", { type: "text", maxlength: 40, placeholder: example, "aria-label": `A new entry in ${title}` });
  const refusal = html("p", { class: "error", role: "alert" });
  async function add(event) {
    event.preventDefault();
    await actions.add(branch, name.value).catch((error) => (refusal.textContent = error.message));
  }
  return [
    html("h2", {}, title),
    entries.map((entry) => drawEntry(entry, is_open, actions.opened.has(entry.key.toLowerCase()), mistakes, actions)),
    is_open && [html("form", { class: "controls", submit: add }, name, html("button", {}, "Add")), refusal],
  ];
}
