// The map, for the replay page and the app: routes by airline, hotels, pawns, and what a player has flown or needs.

import { fill, grouped, html, paint, svg, token } from "./dom.js";

const AIRLINE_COLOURS = ["#2470d6", "#d9402f", "#0f9b8e", "#9254c8", "#d98a00", "#5d6b7a", "#d6479b", "#6c9a1f"];
const BRAND_HUES = [345, 215, 45, 150, 275, 20, 185, 90];
const HOTEL_WIDTH = 38;
const ROUTE_BOW = 0.09;

const airlinePaint = (board, name) =>
  `--colour:${AIRLINE_COLOURS[board.airlines.indexOf(name) % AIRLINE_COLOURS.length]}`;
const brandPaint = (board, mark) =>
  `--brand:${BRAND_HUES[Object.keys(board.brands).indexOf(mark) % BRAND_HUES.length]}`;
const legsOf = (flight = []) => flight.slice(1).map((city, leg) => [flight[leg], city]);

// Routes bow a little, so that a long one does not hide those along its way. Lanes run side by side.
function curve([x1, y1], [x2, y2], lane = 0, bow = ROUTE_BOW) {
  const length = Math.hypot(x2 - x1, y2 - y1) || 1;
  const side = (x1 - x2 || y1 - y2) < 0 ? 1 : -1;
  const shifted = (x, y, by) => [x + (side * (y2 - y1) * by) / length, y + (side * (x1 - x2) * by) / length];
  const [from, to] = [shifted(x1, y1, lane), shifted(x2, y2, lane)];
  const bend = shifted((x1 + x2) / 2, (y1 + y2) / 2, lane + bow * length);
  const at = (share) =>
    [0, 1].map((axis) => (1 - share) ** 2 * from[axis] + 2 * share * (1 - share) * bend[axis] + share ** 2 * to[axis]);
  return { d: `M${from}Q${bend} ${to}`, at };
}

function pressable(label, press) {
  function keydown(event) {
    if (!["Enter", " "].includes(event.key)) return;
    event.preventDefault();
    press();
  }
  return { role: "button", tabindex: 0, "aria-label": label, click: press, keydown };
}

function drawLegend(board, isInPlay) {
  const entry = (mark, label) => html("span", {}, mark, label);
  return html(
    "p",
    { class: "legend" },
    (board.airlines ?? []).map((name) => entry(html("i", { class: "line", style: airlinePaint(board, name) }), name)),
    Object.entries(board.brands ?? {}).map(([mark, name]) =>
      entry(html("i", { class: "mark", style: brandPaint(board, mark) }, mark), name),
    ),
    board.brands && entry(html("i", { class: "mark plain" }, "6"), "VP"),
    board.brands &&
      isInPlay && [entry(html("i", { class: "line ticket" }), "Ticket"), entry(html("i", { class: "flown" }), "Flown")],
    board.cities.some((city) => city.is_hub) && entry(html("i", { class: "hub" }), "Hub"),
  );
}

function drawHotel(board, hotel, at, count) {
  return svg(
    "g",
    { class: "hotel", transform: `translate(${(HOTEL_WIDTH + 1) * (at - (count - 1) / 2)} 24)` },
    svg("rect", {
      x: -HOTEL_WIDTH / 2,
      y: -10,
      width: HOTEL_WIDTH,
      height: 20,
      rx: 4,
      style: brandPaint(board, hotel.mark),
    }),
    svg("text", { style: brandPaint(board, hotel.mark) }),
  );
}

function drawRoute(board, route, onRoute) {
  const [from, to] = route.ends.map((city) => board.positions[city]);
  const { d, at } = curve(from, to);
  const lanes = route.airlines.map((name, lane, all) =>
    svg("path", { d: curve(from, to, 3 * (lane - (all.length - 1) / 2)).d, style: airlinePaint(board, name) }),
  );
  const [x, y] = at(0.5);
  return svg(
    "g",
    {
      class: lanes.length ? "route" : "route unmarked",
      "data-route": route.key,
      click: onRoute && (() => onRoute(route.key)),
    },
    svg("title", {}, `${route.ends.join(" – ")}: ${[`${grouped(route.miles)} miles`, ...route.airlines].join(", ")}`),
    svg("path", { class: "reach", d }),
    lanes.length ? lanes : svg("path", { d }),
    svg("text", { x, y }, grouped(route.miles)),
  );
}

// `onCity` and `onRoute` make those things buttons. `onPoint` is given a click on anything else.
export function makeMap(board, seats, { onCity, onRoute, onPoint } = {}) {
  const between = (from, to, ...shape) => curve(board.positions[from], board.positions[to], ...shape);
  const routes = board.routes.map((route) => ({ route, node: drawRoute(board, route, onRoute) }));
  const hotels = [];
  let guests = new Map();
  let lit;

  function light(city) {
    for (const { route, node } of routes) node.classList.toggle("lit", route.ends.includes(city));
  }

  const tip = html("div", { class: "map-tip", hidden: true });
  function describe(city) {
    light(city?.id ?? lit);
    picture.classList.toggle("inspected", Boolean(city));
    tip.hidden = !city?.hotels;
    if (tip.hidden) return;
    const line = ({ id, title, vp, price }) => {
      const guest = seats[guests.get(id)];
      return html("li", {}, html("b", {}, title), guest ? `Taken by ${guest.name}` : `${vp} VP for ${price}`);
    };
    fill(tip, html("h3", {}, city.title), html("ul", {}, city.hotels.map(line)), !city.hotels.length && "No hotels");
    tip.classList.toggle("on-the-right", board.positions[city.id][0] < 0);
  }

  function drawCity(city) {
    const label = city.number ? [svg("tspan", { class: "number" }, `${city.number} `), city.label] : city.label;
    const half = city.number ? 18 + 3.9 * `${city.number}${city.label}`.length : 11 + 5.4 * city.label.length;
    const own = (city.hotels ?? []).map((hotel, at, all) => ({ hotel, node: drawHotel(board, hotel, at, all.length) }));
    hotels.push(...own);
    const show = () => describe(city);
    const hide = () => describe();
    return svg(
      "g",
      {
        class: city.is_hub ? "city hub" : "city",
        transform: `translate(${board.positions[city.id]})`,
        "data-city": city.id,
        ...{ pointerenter: show, pointerleave: hide, blur: hide },
        ...(onCity && pressable(city.title, () => onCity(city.id))),
      },
      svg("rect", { x: -half, y: -12, width: 2 * half, height: 24, rx: 12 }),
      svg("text", {}, label),
      own.map(({ node }) => node),
      svg("text", { class: "worth", x: half + 4 }),
    );
  }

  function pointOf(event) {
    if (event.target.closest(".city, .route")) return;
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(picture.getScreenCTM().inverse());
    onPoint([x, y]);
  }

  const cities = board.cities.map(drawCity);
  const tokens = seats.map(({ name }, seat) =>
    svg("g", { class: "pawn", style: paint(seat) }, svg("title", {}, name), token(seat)),
  );
  const [flown, wanted, planned] = ["flown", "wanted", "planned"].map((id) => svg("g", { id }));
  const picture = svg(
    "svg",
    {
      id: "map",
      viewBox: board.view_box,
      role: onCity ? "group" : "img",
      "aria-label": "The map",
      click: onPoint && pointOf,
    },
    svg("path", { class: "land", d: board.land }),
    svg("path", { class: "borders", d: board.state_borders }),
    flown,
    svg(
      "g",
      { id: "routes", class: onRoute && "editable" },
      routes.map(({ node }) => node),
    ),
    wanted,
    planned,
    cities,
    tokens,
  );
  const opening = html("div", { id: "map-window" }, picture);

  // One seat's routes, or everyone's where no seat is in focus.
  function drawFlights(history, pawns, inFocus) {
    const flights = history.filter(({ seat }) => seat === (inFocus ?? seat));
    const legs = flights.flatMap(({ flight, seat }) =>
      legsOf(flight).map((leg) => [`${seat} ${[...leg].sort()}`, [leg, seat]]),
    );
    const line = ([leg, seat], kind) => svg("path", { d: between(...leg).d, style: paint(seat), class: kind });
    const underWay = pawns.map(({ city, to }, seat) => to && to !== city && line([[city, to], seat], "under-way"));
    fill(
      flown,
      [...new Map(legs).values()].map((each) => line(each)),
      underWay,
    );
  }

  function drawHotels(history) {
    guests = new Map(history.filter(({ stay }) => stay).map(({ stay, seat }) => [stay, seat]));
    for (const { hotel, node } of hotels) {
      const guest = guests.get(hotel.id);
      const isClaimed = guest !== undefined;
      fill(node.lastChild, isClaimed ? `✓${guest + 1}` : [svg("tspan", { class: "mark" }, hotel.mark), `${hotel.vp}`]);
      node.setAttribute("style", isClaimed ? paint(guest) : "");
      node.classList.toggle("claimed", isClaimed);
    }
  }

  function placeOf({ city, to, share }, seat, pawns) {
    if (to && share) return between(city, to).at(share);
    const together = [...pawns.keys()].filter((other) => pawns[other].city === city && !pawns[other].share);
    const [x, y] = board.positions[city];
    return [x + 28 * (together.indexOf(seat) - (together.length - 1) / 2), y - 27];
  }

  function drawPawns(pawns, active) {
    tokens.forEach((node, seat) => {
      node.style.display = pawns[seat].city ? "" : "none";
      if (!pawns[seat].city) return;
      const [x, y] = placeOf(pawns[seat], seat, pawns);
      node.style.transform = `translate(${x}px, ${y}px) scale(${seat === active ? 1.55 : 1.25})`;
    });
  }

  // On a narrow screen the map is wider than its window.
  function scrollTo(city) {
    const view = picture.viewBox.baseVal;
    opening.scrollLeft =
      ((board.positions[city][0] - view.x) / view.width) * opening.scrollWidth - opening.clientWidth / 2;
  }

  // `tickets` are the pairs of ends to mark, `worths` a label for each city in reach, and `ticked` the titles
  // of the cities that are checked off. `chosen` is a city's id, or a route's key.
  function draw({ history = [], pawns = [], active, followed, tickets = [], worths = {}, ticked = [], chosen }) {
    const inFocus = followed ?? active;
    drawFlights(history, pawns, inFocus);
    drawHotels(history);
    drawPawns(pawns, active);
    fill(
      wanted,
      tickets.map((ends) => svg("path", { d: between(...ends, 0, -0.16).d, style: paint(inFocus ?? 0) })),
    );
    fill(planned);
    cities.forEach((node, at) => {
      const { id, title } = board.cities[at];
      node.classList.toggle("reachable", id in worths);
      node.classList.toggle("chosen", id === chosen);
      node.classList.toggle("ticked", ticked.includes(title));
      node.lastChild.textContent = worths[id] ?? "";
    });
    for (const { route, node } of routes) node.classList.toggle("chosen", route.key === chosen);
    lit = onRoute ? chosen : pawns[active]?.city;
    light(lit);
    const centre = chosen in board.positions ? chosen : pawns[active ?? inFocus]?.city;
    if (centre) scrollTo(centre);
  }

  // Shows a flight that a person is thinking of, through these cities.
  const trace = (flight) =>
    fill(
      planned,
      legsOf(flight).map((leg) => svg("path", { d: between(...leg).d })),
    );

  return { parts: [opening, tip, drawLegend(board, seats.length > 0)], draw, trace };
}
