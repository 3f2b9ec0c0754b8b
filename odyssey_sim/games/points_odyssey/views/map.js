// The map, for the replay page and the app: routes flown, hotels claimed, open tickets and pawns.

// `onCity` makes the cities buttons.
function makeMap(board, seats, onCity) {
  const places = board.positions;
  const legsOf = (flight = []) => flight.slice(1).map((city, leg) => [flight[leg], city]);
  const routeKey = (leg) => [...leg].sort().join("-");

  // Routes bow a little, so that a long one does not hide those along its way. Lanes run side by side.
  function arc(from, to, lane = 0, bow = 0.09) {
    const [[x1, y1], [x2, y2]] = [places[from], places[to]];
    const length = Math.hypot(x2 - x1, y2 - y1) || 1;
    const side = (x1 - x2 || y1 - y2) < 0 ? 1 : -1;
    const [acrossX, acrossY] = [(side * (y2 - y1)) / length, (side * (x1 - x2)) / length];
    const at = (x, y, shift) => `${(x + acrossX * shift).toFixed(1)} ${(y + acrossY * shift).toFixed(1)}`;
    const middle = at((x1 + x2) / 2, (y1 + y2) / 2, lane + bow * length);
    return `M${at(x1, y1, lane)}Q${middle} ${at(x2, y2, lane)}`;
  }

  const hotels = new Map();
  function drawHotel({ id, mark, title }, at, all) {
    const node = svg(
      "g",
      { class: "hotel", transform: `translate(${19 * (at - (all.length - 1) / 2)} 20)` },
      svg("title", {}, title),
      svg("rect", { x: -9, y: -8, width: 18, height: 16, rx: 3 }),
      svg("text", {}, mark),
    );
    hotels.set(id, { node, mark, title });
    return node;
  }

  function drawCity({ id, title, is_hub, hotels: own }) {
    const half = 8 + 4.2 * id.length;
    const press = (event) => ["Enter", " "].includes(event.key) && (event.preventDefault(), onCity(id));
    const button = onCity && { role: "button", tabindex: 0, "aria-label": title, click: () => onCity(id), keydown: press };
    return svg(
      "g",
      { class: is_hub ? "city hub" : "city", transform: `translate(${places[id].join(" ")})`, "data-city": id, ...button },
      svg("title", {}, title),
      svg("ellipse", { class: "halo", cy: 6, rx: half + 13, ry: 27 }),
      svg("rect", { x: -half, y: -10, width: 2 * half, height: 20, rx: 10 }),
      svg("text", {}, id),
      own.map(drawHotel),
      svg("g", { class: "worth" }, svg("text", { x: half + 15, y: -16 })),
    );
  }

  const cities = board.cities.map(drawCity);
  const pawns = seats.map(({ name }, seat) => svg("g", { class: "pawn", style: paint(seat) }, svg("title", {}, name), token(seat)));
  const [flown, wanted] = [svg("g", { id: "flown" }), svg("g", { id: "wanted" })];
  const picture = svg(
    "svg",
    { id: "map", viewBox: board.view_box, role: onCity ? "group" : "img", "aria-label": "The map, with pawns, routes flown and hotels claimed" },
    svg("path", { class: "land", d: board.land }),
    svg("path", { class: "borders", d: board.state_borders }),
    svg("g", { id: "routes" }, board.routes.map(({ ends }) => svg("path", { d: arc(...ends) }))),
    flown,
    wanted,
    cities,
    pawns,
  );
  const opening = html("div", { id: "map-window" }, picture);
  const key = (kind, label, mark) => html("span", {}, html("i", { class: kind }, mark), label);
  const legend = html(
    "p",
    { class: "legend" },
    key("line", "flown"),
    key("line dashed", "open ticket"),
    key("hub", "hub"),
    Object.entries(board.brands).map(([mark, name]) => key("mark", name, mark)),
    html("span", {}, "A claimed hotel shows its guest's seat."),
  );

  function drawFlights(history, inFocus, followed) {
    const flyers = new Map();
    for (const { flight, seat } of history) {
      if (followed !== undefined && seat !== followed) continue;
      for (const route of legsOf(flight).map(routeKey)) flyers.set(route, new Set(flyers.get(route)).add(seat));
    }
    const lane = (route, seat) => 3.4 * ([...flyers.get(route)].indexOf(seat) - (flyers.get(route).size - 1) / 2);
    const line = (leg, seat, kind) => svg("path", { d: arc(...leg, lane(routeKey(leg), seat)), style: paint(seat), class: kind });
    const emphasis = (seat) => (inFocus === undefined || seat === inFocus ? "" : "faint");
    const thisTurn = history.slice(history.at(-1)?.turnStart).filter(({ seat }) => seat === inFocus);
    fill(
      flown,
      [...flyers].map(([route, who]) => [...who].map((seat) => line(route.split("-"), seat, emphasis(seat)))),
      thisTurn.map(({ flight, seat }) => legsOf(flight).map((leg) => line(leg, seat, "latest"))),
    );
  }

  function drawHotels(history) {
    const guests = new Map(history.filter(({ stay }) => stay).map(({ stay, seat }) => [stay, seat]));
    for (const [id, { node, mark, title }] of hotels) {
      const guest = guests.get(id);
      const isClaimed = guest !== undefined;
      node.firstChild.textContent = title + (isClaimed ? `, claimed by ${seats[guest].name}` : "");
      node.lastChild.textContent = isClaimed ? guest + 1 : mark;
      node.setAttribute("style", isClaimed ? paint(guest) : "");
      node.classList.toggle("claimed", isClaimed);
      node.classList.toggle("latest", id === history.at(-1)?.stay);
    }
  }

  function drawPawns(where, active) {
    pawns.forEach((pawn, seat) => {
      pawn.style.display = where[seat] ? "" : "none";
      if (!where[seat]) return;
      const together = [...where.keys()].filter((other) => where[other] === where[seat]);
      const [x, y] = places[where[seat]];
      const shift = 25 * (together.indexOf(seat) - (together.length - 1) / 2);
      pawn.style.transform = `translate(${x + shift}px, ${y - 24}px) scale(${seat === active ? 1.5 : 1.15})`;
    });
  }

  // On a narrow screen the map is wider than its window.
  function scrollTo(city) {
    const view = picture.viewBox.baseVal;
    opening.scrollLeft = ((places[city][0] - view.x) / view.width) * opening.scrollWidth - opening.clientWidth / 2;
  }

  // `where` is each seat's city, `tickets` the pairs of ends to mark, and `worths` a label for each city in reach.
  function draw({ history, where, active, followed, tickets = [], worths = {}, chosen }) {
    const inFocus = followed ?? active;
    drawFlights(history, inFocus, followed);
    drawHotels(history);
    drawPawns(where, active);
    fill(wanted, tickets.map((ends) => svg("path", { d: arc(...ends, 0, -0.16), style: paint(inFocus) })));
    for (const city of cities) {
      city.classList.toggle("reachable", city.dataset.city in worths);
      city.classList.toggle("chosen", city.dataset.city === chosen);
      city.lastChild.firstChild.textContent = worths[city.dataset.city] ?? "";
    }
    if (chosen ?? where[inFocus]) scrollTo(chosen ?? where[inFocus]);
  }

  return { parts: [opening, legend], draw };
}
