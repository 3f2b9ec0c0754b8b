// Talking to the server, and the few controls that every view uses.

class Refusal extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

let waiting = 0;
let busyTimers = [];

function noteWaiting(change) {
  waiting += change;
  const say = (text) => () => (byId("busy").textContent = text);
  if (waiting === 1 && change > 0) {
    const long = "Working… The first use compiles, and new rules train the learner: up to a minute.";
    busyTimers = [setTimeout(say("Working…"), 400), setTimeout(say(long), 4000)];
  } else if (waiting === 0) {
    busyTimers.forEach(clearTimeout);
    say("")();
  }
}

// With a body it is a POST.
async function api(path, body) {
  const post = body && { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
  noteWaiting(1);
  try {
    const response = await fetch(`api/${path}`, post).catch(() => {
      throw new Refusal("The app has stopped. Your games are saved: start odyssey-sim serve again.", 0);
    });
    const answer = await response.json().catch(() => ({ error: "The app failed. The terminal has the details." }));
    if (!response.ok) throw new Refusal(capitalised(answer.error), response.status);
    return answer;
  } finally {
    noteWaiting(-1);
  }
}

function warn(message) {
  replace("alert", message && [html("span", {}, message), button("Dismiss", () => warn())]);
  byId("alert").hidden = !message;
}

window.addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof Refusal)) return;
  event.preventDefault();
  warn(event.reason.message);
});

// Calls `show` with the job until it has ended, or `isWanted` turns false.
async function watch(job, show, isWanted) {
  for (let pause = 40; isWanted(); pause = Math.min(pause * 1.3, 500)) {
    show(job);
    if (job.state !== "running") return;
    await new Promise((resolve) => setTimeout(resolve, pause));
    job = await api(`jobs/${job.id}`);
  }
}

// Unsaved work stays in the browser. A private window may refuse, and everything else still works.
function remembered(key, usual, store = "localStorage") {
  try {
    return JSON.parse(window[store].getItem(key)) ?? usual;
  } catch {
    return usual;
  }
}

function remember(key, value, store = "localStorage") {
  try {
    window[store].setItem(key, JSON.stringify(value));
  } catch {}
}

const button = (label, click, attributes = {}) => html("button", { type: "button", click, ...attributes }, label);
const labelled = (label, control) => html("label", { class: "control" }, html("span", {}, label), control);
const percent = (rate) => `${(100 * rate).toFixed(1)}%`;

// An option is a value, or a value and its label.
function select(options, chosen, change, attributes = {}) {
  const pairs = options.map((each) => (Array.isArray(each) ? each : [each, `${each}`]));
  const nodes = pairs.map(([value, label]) => Object.assign(html("option", {}, label), { value, selected: `${value}` === `${chosen}` }));
  return html("select", { change: (event) => change(event.target.value), ...attributes }, nodes);
}

// Draws a part again. Whatever had the focus, or was open or scrolled, and has a `data-keep`, stays so.
function redraw(node, ...children) {
  const kept = (within) => new Map([...within.querySelectorAll("[data-keep]")].map((each) => [each.dataset.keep, each]));
  const active = node.contains(document.activeElement) && document.activeElement;
  const before = [...kept(node)].map(([key, each]) => [key, each.open, each.scrollTop]);
  const typed = active && active.type === "text" && [active.value, active.selectionStart, active.selectionEnd];
  fill(node, children);
  const after = kept(node);
  for (const [key, open, scrollTop] of before) if (after.has(key)) Object.assign(after.get(key), { open, scrollTop });
  const again = active && after.get(active.dataset.keep);
  if (again) again.focus({ preventScroll: true });
  if (again && typed) {
    again.value = typed[0];
    again.setSelectionRange(typed[1], typed[2]);
  }
}
