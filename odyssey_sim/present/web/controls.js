// Moving through the game. The step is kept in the address, so a link can point at it.

const MILLISECONDS_A_STEP = 800;
const last = frames.length - 1;
const endsOf = (differs) => [...frames.keys()].filter((at) => at === last || differs(frames[at], frames[at + 1]));
const turnEnds = endsOf((frame, next) => frame.turnStart !== next.turnStart);
const roundEnds = endsOf((frame, next) => frame.round !== next.round || next.kind === "verdict");
let step = 0;
let followed;
let timer;

function show(wanted) {
  step = Math.max(0, Math.min(wanted, last));
  const { kind, round } = frames[step];
  const stage = { start: "Setup", verdict: "Final scores" }[kind];
  byId("position").textContent = stage ?? (round ? `Round ${round}${rounds ? ` of ${rounds}` : ""}` : "Setup");
  byId("slider").value = step;
  byId("slider").setAttribute("aria-valuetext", `Step ${step}, ${byId("position").textContent}`);
  drawMap(step, followed);
  drawTurn(step);
  drawTable(frames[step]);
  drawScores(step, followed);
  drawPlayers(step, followed);
  if (step === last) pause();
}

function go(wanted) {
  pause();
  show(wanted);
  try {
    history.replaceState(null, "", `#${step}`);
  } catch {
    // Some embedded frames refuse, and the page works as well without.
  }
}

function pause() {
  clearInterval(timer);
  timer = undefined;
  byId("play").textContent = "Play";
}

function playOrPause() {
  if (timer !== undefined) return go(step);
  show(step === last ? 0 : step + 1);
  if (step === last) return;
  timer = setInterval(() => show(step + 1), MILLISECONDS_A_STEP);
  byId("play").textContent = "Pause";
}

function follow(seat) {
  followed = seat === followed ? undefined : seat;
  show(step);
}

const forward = (stops) => go(stops.find((stop) => stop > step) ?? last);
const back = (stops) => go(stops.findLast((stop) => stop < step) ?? 0);
const buttons = {
  first: () => go(0),
  "previous-turn": () => back(turnEnds),
  previous: () => go(step - 1),
  play: playOrPause,
  next: () => go(step + 1),
  "next-turn": () => forward(turnEnds),
  last: () => go(last),
};
const keys = {
  home: buttons.first,
  p: buttons["previous-turn"],
  arrowleft: (event) => (event.shiftKey ? back(roundEnds) : buttons.previous()),
  " ": playOrPause,
  arrowright: (event) => (event.shiftKey ? forward(roundEnds) : buttons.next()),
  n: buttons["next-turn"],
  end: buttons.last,
  ...Object.fromEntries(seats.map((_, seat) => [seat + 1, () => follow(seat)])),
};

for (const [id, action] of Object.entries(buttons)) byId(id).addEventListener("click", action);
playerCards.forEach(({ heading }, seat) => heading.addEventListener("click", () => follow(seat)));
// After a click the focus leaves the button, so that Space plays or pauses. From the keyboard it stays.
document.addEventListener("click", (event) => event.detail > 0 && event.target.closest("button")?.blur());
byId("slider").max = last;
byId("slider").addEventListener("input", (event) => go(Number(event.target.value)));
document.addEventListener("keydown", (event) => {
  const action = keys[event.key.toLowerCase()];
  const pressesButton = event.key === " " && event.target.closest("button");
  if (!action || pressesButton || event.ctrlKey || event.altKey || event.metaKey) return;
  event.preventDefault();
  action(event);
});

const showAddress = () => show(parseInt(location.hash.slice(1), 10) || 0);
window.addEventListener("hashchange", showAddress);
showAddress();
