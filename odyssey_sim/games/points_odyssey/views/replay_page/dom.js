// The recorded game, and helpers that build elements. Names only ever become text nodes.

const { seats, frames, cities } = JSON.parse(document.getElementById("game").textContent);

// A frame is stored as its changes from the one before.
frames.forEach((frame, step) => {
  const before = frames[step - 1];
  frame.players = frame.players.map((changes, seat) => ({ ...before?.players[seat], ...changes }));
  frame.table = { ...before?.table, ...frame.table };
  frame.turnStart = ["income", "move", "turn_end"].includes(frame.kind) ? before.turnStart : step;
});

const byId = (id) => document.getElementById(id);

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...present(children));
  return node;
}

const present = (children) => children.flat(2).filter(Boolean);
const html = (tag, attributes, ...children) => filled(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  filled(document.createElementNS(byId("map").namespaceURI, tag), attributes, children);
const replace = (id, ...children) => byId(id).replaceChildren(...present(children));

// A seat's colour, and black or white to write on it.
function paint(seat) {
  const colour = seats[seat].colour;
  const [red, green, blue] = [1, 3, 5].map((start) => parseInt(colour.slice(start, start + 2), 16));
  return `--colour:${colour};--ink:${0.299 * red + 0.587 * green + 0.114 * blue > 140 ? "#111" : "#fff"}`;
}

