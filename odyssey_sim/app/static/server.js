// Talking to the server.

import { byId, capitalised } from "../../present/web/dom.js";

const STOPPED =
  "The app has stopped, so that was not done. Everything before it is saved. Start the app again in the terminal.";
const SLOW = "Working… The first use compiles, and new rules train the learner: up to a minute.";
const [NO_ANSWER, FORBIDDEN] = [0, 403];
export const [BAD_REQUEST, CONFLICT] = [400, 409];

export class Refusal extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }

  // No later request from this tab can succeed either.
  get isFinal() {
    return [NO_ANSWER, FORBIDDEN].includes(this.status);
  }
}

let waiting = 0;
let busyTimers = [];

function noteWaiting(change) {
  const say = (text) => byId("busy").replaceChildren(text);
  waiting += change;
  if (waiting === 1 && change > 0) {
    busyTimers = [setTimeout(say, 500, "Working…"), setTimeout(say, 4000, SLOW)];
  } else if (waiting === 0) {
    busyTimers.forEach(clearTimeout);
    say("");
  }
}

export const addressOf = (...parts) => parts.map(encodeURIComponent).join("/");

// With a body it is a POST. An edit goes through even if the tab is closed meanwhile.
export async function api(path, body) {
  const headers = { "content-type": "application/json" };
  const post = body && { method: "POST", headers, body: JSON.stringify(body), keepalive: path.startsWith("draft/") };
  noteWaiting(1);
  try {
    const response = await fetch(`api/${path}`, post).catch(() => {
      throw new Refusal(STOPPED, NO_ANSWER);
    });
    const answer = await response.json().catch(() => ({ error: "The app failed. The terminal has the details." }));
    if (!response.ok) throw new Refusal(capitalised(answer.error), response.status);
    return answer;
  } finally {
    noteWaiting(-1);
  }
}

export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

// Calls `show` with the job until it has ended, or `isWanted` turns false. Gives it as it last was.
export async function watch(started, show, isWanted) {
  let job = started;
  for (let wait = 40; isWanted(); wait = Math.min(wait * 1.3, 500)) {
    show(job);
    if (job.state !== "running") break;
    await pause(wait);
    job = await api(`jobs/${job.id}`);
  }
  return job;
}
