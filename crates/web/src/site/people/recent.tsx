// The matches in which this browser or its account holds a seat, and how each stands.

import { useEffect, useState } from "preact/hooks";
import { call, matchPath, pagePath } from "../../net/http";
import { account } from "../../net/me";
import { type Visit, visits, visitTo } from "../../net/memory";
import type { MatchStatus } from "../../protocol/generated";
import { Picture } from "../games/picture";
import type { OwnMatch } from "../generated";

const SHOWN = 6;

interface Recent {
  visit: Visit;
  status: MatchStatus;
}

async function fetchRecent(): Promise<Recent[]> {
  // An account's are on every device.
  const own = account.peek() ? await call<OwnMatch[]>("GET", "/api/me/matches").catch(() => []) : [];
  const known = own
    .sort((a, b) => Number(b.isMyTurn) - Number(a.isMyTurn) || b.playedAt - a.playedAt)
    .map(({ id, seats }) => ({ ...visitTo(id), seats }));
  const all = [...known, ...visits().filter(({ id }) => known.every((other) => other.id !== id))];
  // As a spectator, since others may be looking at this screen.
  const ask = async (visit: Visit) => ({
    visit,
    status: await call<MatchStatus>("GET", matchPath(visit.id)),
  });
  const answers = await Promise.allSettled(all.slice(0, SHOWN).map(ask));
  return answers.flatMap((answer) => (answer.status === "fulfilled" ? answer.value : []));
}

function Entry({ visit, status }: Recent) {
  const waiting = status.waiting.map(({ seat }) => seat);
  const isWorld = Boolean(status.view.scene && !status.view.scene.sight.turns);
  const mine = !isWorld && waiting.some((seat) => visit.seats.includes(seat));
  return (
    <li>
      <a class={`card ${mine ? "mine" : ""}`} href={pagePath(visit.id)}>
        <Picture view={status.view} pictures={status.pictures} />
        <span>
          <b class="clipped">{status.title}</b>
          <span class="clipped muted">
            {status.result?.message ??
              (isWorld
                ? `${waiting.length} playing now`
                : mine
                  ? "Your turn"
                  : `Waiting for ${waiting.join(", ")}`)}
          </span>
        </span>
      </a>
    </li>
  );
}

export function RecentMatches() {
  const [recent, setRecent] = useState<Recent[]>([]);
  useEffect(() => {
    const refresh = () => fetchRecent().then(setRecent);
    // The back button shows the page as it was left, without loading it again.
    const restore = ({ persisted }: PageTransitionEvent) => persisted && refresh();
    void refresh();
    addEventListener("pageshow", restore);
    return () => removeEventListener("pageshow", restore);
  }, []);

  if (recent.length === 0) return null;
  return (
    <section>
      <h2>Your matches</h2>
      <ul class="recent">
        {recent.map((entry) => (
          <Entry key={entry.visit.id} {...entry} />
        ))}
      </ul>
    </section>
  );
}
