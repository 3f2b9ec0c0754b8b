// Win rates before and after, over the fair band. Every figure comes from the server.

function drawGauges({ before, after, first_look }, names, hasEdits, hasCharacters) {
  const ends = [before, after].flatMap((side) => [...Object.values(side.characters), ...Object.values(side.seats)]).map(({ win_rate }) => win_rate);
  const top = Math.min(1, 1.15 * Math.max(...ends, 1.6 * (after.band?.[1] ?? 0), 0.01));
  const at = (rate) => `${Math.min(100, (100 * rate) / top).toFixed(2)}%`;
  const span = (low, high) => `left:${at(low)};width:calc(${at(high)} - ${at(low)})`;

  function line(label, now, was, quick) {
    const [low, high] = now.interval;
    const told = `${percent(now.win_rate)}, between ${percent(low)} and ${percent(high)}${was && hasEdits ? `; it was ${percent(was.win_rate)}` : ""}`;
    return html(
      "li",
      { class: now.verdict ?? "", title: told },
      html("span", { class: "who" }, label),
      html(
        "span",
        { class: "track", role: "img", "aria-label": told },
        after.band && html("i", { class: "band", style: span(...after.band) }),
        was && hasEdits && html("i", { class: "was", style: `left:${at(was.win_rate)}` }),
        html("i", { class: "interval", style: span(low, high) }),
        html("i", { class: "now", style: `left:${at(now.win_rate)}` }),
      ),
      html("span", { class: "quiet" }, was && hasEdits && `${percent(was.win_rate)} →`),
      html("b", {}, percent(now.win_rate)),
      html("span", { class: "verdict" }, now.verdict),
      html("span", { class: "quiet", title: "With the quick bots, before players adapt" }, quick && `(${percent(quick.win_rate)})`),
    );
  }

  const lines = (key, label) => html("ul", { class: "gauges" }, Object.entries(after[key]).map(([who, now]) => line(label(who), now, before[key][who], first_look[key][who])));
  const key = [hasEdits && "○ starting rules", "● now, with its 95% interval", Object.keys(first_look.seats).length > 0 && "in brackets, before players adapt", after.band ? "the green band is fair" : "the team wins or loses together"];
  return [hasCharacters && lines("characters", (who) => names.get(who) ?? who), lines("seats", (who) => `Seat ${who}`), html("p", { class: "quiet small" }, present(key).join(" · "))];
}
