/** Hands in finished runs whenever there is a connection. */

import { api } from "../lib/http.js";
import { allRuns, settleRun } from "./runs.js";
import { inTurn } from "./turns.js";

const FINAL_REFUSALS = ["bad_token", "expired", "malformed", "too_large"];

export function submitWaiting() {
  return inTurn("outbox", async () => {
    for (const run of allRuns().filter(({ stage }) => stage === "waiting")) await submit(run);
  });
}

/** @param {import("./runs.js").Run} run */
async function submit({ id, token, record, score }) {
  const body = { token, actions: record.actions, score, covered_from: record.events?.[0]?.[0] };
  // The token says whose run it is, whoever this page was drawn for.
  const refusal = await api("runs/submit", body, { asAnyone: true }).then(
    () => null,
    (error) => error,
  );
  if (!refusal || refusal.code === "used") settleRun(id, { stage: "submitted", problem: undefined });
  else if (FINAL_REFUSALS.includes(refusal.code))
    settleRun(id, { stage: "refused", problem: refusal.message });
  else if (refusal.code === "unauthorized") {
    const problem = `Nobody is signed in here. The run is kept until ${record.seats[0].name}, who began it, is back.`;
    settleRun(id, { stage: "waiting", problem });
  } else if (["not_yours", "banned"].includes(refusal.code))
    settleRun(id, { stage: "waiting", problem: refusal.message });
}
