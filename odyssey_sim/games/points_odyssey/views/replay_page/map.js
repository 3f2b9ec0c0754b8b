// The map: routes flown, hotels claimed, open tickets and pawns.

// Routes bow a little, so that a long one does not hide those along its way. Lanes run side by side.
function arc(from, to, lane = 0, bow = 0.09) {
  const [[x1, y1], [x2, y2]] = [cities[from], cities[to]];
  const length = Math.hypot(x2 - x1, y2 - y1) || 1;
  const side = (x1 - x2 || y1 - y2) < 0 ? 1 : -1;
  const [acrossX, acrossY] = [(side * (y2 - y1)) / length, (side * (x1 - x2)) / length];
  const at = (x, y, shift) => `${(x + acrossX * shift).toFixed(1)} ${(y + acrossY * shift).toFixed(1)}`;
  const middle = at((x1 + x2) / 2, (y1 + y2) / 2, lane + bow * length);
  return `M${at(x1, y1, lane)}Q${middle} ${at(x2, y2, lane)}`;
}

const legsOf = (flight = []) => flight.slice(1).map((city, leg) => [flight[leg], city]);
const routeKey = (leg) => [...leg].sort().join("-");

for (const route of byId("routes").children) route.setAttribute("d", arc(route.dataset.a, route.dataset.b));

const pawns = seats.map((seat, number) =>
  svg(
    "g",
    { class: "pawn", style: paint(number) },
    svg("title", {}, seat.name),
    svg("path", { d: "M0 0C-3-5-10-9-10-16a10 10 0 0 1 20 0C10-9 3-5 0 0z" }),
    svg("text", { y: -16 }, `${number + 1}`),
  ),
);
replace("pawns", pawns);

function drawMap(step, followed) {
  const frame = frames[step];
  const history = frames.slice(0, step + 1);
  const inFocus = followed ?? frame.seat;
  drawFlights(history, inFocus, followed);
  drawHotels(history);
  drawPawns(frame);
  const tickets = frame.players[inFocus]?.tickets ?? [];
  replace("wanted", tickets.map(({ ends }) => svg("path", { d: arc(...ends, 0, -0.16), style: paint(inFocus) })));
  if (inFocus !== undefined) scrollMapTo(frame.players[inFocus].city);
}

function drawFlights(history, inFocus, followed) {
  const flyers = new Map();
  for (const { flight, seat } of history) {
    if (followed !== undefined && seat !== followed) continue;
    for (const key of legsOf(flight).map(routeKey)) flyers.set(key, new Set(flyers.get(key)).add(seat));
  }
  const lane = (key, seat) => 3.4 * ([...flyers.get(key)].indexOf(seat) - (flyers.get(key).size - 1) / 2);
  const line = (leg, seat, kind) =>
    svg("path", { d: arc(...leg, lane(routeKey(leg), seat)), style: paint(seat), class: kind });
  const emphasis = (seat) => (inFocus === undefined || seat === inFocus ? "" : "faint");
  const thisTurn = history.slice(history.at(-1).turnStart);
  replace(
    "flown",
    [...flyers].map(([key, who]) => [...who].map((seat) => line(key.split("-"), seat, emphasis(seat)))),
    thisTurn
      .filter(({ seat }) => seat === inFocus)
      .map(({ flight, seat }) => legsOf(flight).map((leg) => line(leg, seat, "latest"))),
  );
}

function drawHotels(history) {
  const guests = new Map(history.filter(({ stay }) => stay).map(({ stay, seat }) => [stay, seat]));
  for (const hotel of document.querySelectorAll("#map .hotel")) {
    const guest = guests.get(hotel.dataset.id);
    const title = hotel.querySelector("title");
    hotel.dataset.name ??= title.textContent;
    title.textContent = hotel.dataset.name + (guest === undefined ? "" : `, claimed by ${seats[guest].name}`);
    hotel.setAttribute("style", guest === undefined ? "" : paint(guest));
    hotel.classList.toggle("claimed", guest !== undefined);
    hotel.classList.toggle("latest", hotel.dataset.id === history.at(-1).stay);
  }
}

function drawPawns({ players, seat: active }) {
  players.forEach((player, seat) => {
    const together = players.filter(({ city }) => city === player.city);
    const shift = 22 * (together.indexOf(player) - (together.length - 1) / 2);
    const [x, y] = cities[player.city];
    pawns[seat].style.transform = `translate(${x + shift}px, ${y - 8}px) scale(${seat === active ? 1.5 : 1.15})`;
  });
}

// On a narrow screen the map is wider than its window.
function scrollMapTo(city) {
  const view = byId("map").viewBox.baseVal;
  const opening = byId("map-window");
  opening.scrollLeft = ((cities[city][0] - view.x) / view.width) * opening.scrollWidth - opening.clientWidth / 2;
}

