// The end of a game: the score by source, the replay, and the learner's review.

function drawAftermath(side, path, fixtures, state, undo) {
  const names = state.standings.map(({ name }) => name);
  const body = html("div", { class: "body" });
  fill(side, body);
  const { text: outcome, sources } = state.frames.at(-1);
  const review = html("div", { class: "review" });
  const ask = async (event) => {
    event.target.disabled = true;
    fill(review, drawReview(await api(`${path}/review`).finally(() => (event.target.disabled = false)), names));
    review.scrollIntoView({ block: "start" });
  };
  fill(
    body,
    html("h1", { class: "prompt", tabindex: -1 }, outcome),
    state.notices.map((each) => html("p", { class: "notice" }, each)),
    drawResult(names, sources, state.standings.map(({ vp }) => vp), fixtures.unit),
    review,
  );
  const actions = [
    fixtures.bots.includes("human") && button("Review the moves", ask, { class: "primary" }),
    html("a", { class: "button", href: `api/${path}/replay`, target: "_blank" }, "Replay"),
    html("a", { class: "button", href: "#/library" }, "Habits"),
    undo,
  ];
  side.append(html("div", { class: "actions" }, actions));
}

function drawReview({ opinions, unit, level }, names) {
  const opinion = ({ seat, round, played, advised, stake }) =>
    html(
      "li",
      {},
      html("div", { class: "title" }, html("span", {}, badge(seat - 1), `${names[seat - 1]}, round ${round}`), html("b", {}, `about ${stake.toFixed(1)} ${unit}`)),
      html("p", {}, html("span", { class: "quiet" }, "Played: "), capitalised(played.join("; "))),
      html("p", {}, html("span", { class: "quiet" }, "The learner: "), capitalised(advised.join("; "))),
    );
  return [
    html("h3", {}, "Where the learner would have played otherwise"),
    html("p", { class: "quiet" }, `The stakes are its own estimates, largest first. Other differences, worth little or nothing: ${level}.`),
    opinions.length ? html("ol", { class: "list" }, opinions.map(opinion)) : html("p", {}, "It finds nothing to improve."),
  ];
}
