// A finished match, watched again. The server works out its views, a run at a time.

import { useEffect, useRef, useState } from "preact/hooks";
import { updated } from "../../net/delta";
import { call, matchPath, pagePath, reasonOf } from "../../net/http";
import { visitTo } from "../../net/memory";
import type { Film, MatchStatus, View } from "../../protocol/generated";
import { Complaint } from "../../ui/forms";
import { IconButton } from "../../ui/icon";
import { useLoaded } from "../../ui/loading";
import { Awaited, Heading } from "../frame";
import { listed } from "../words";
import { Picture } from "./picture";

/** Views that the server gives at a time, after the first. */
const RUN = 150;
const PACE = { timed: 1000 / 15, moves: 900 };

function Screening({ id, status }: { id: string; status: MatchStatus }) {
  const runs = useRef(new Map<number, Promise<View[]>>());
  const [film, setFilm] = useState<Film>();
  const [wanted, setWanted] = useState(0);
  const [shown, setShown] = useState<{ at: number; view?: View; failure?: string }>({ at: -1 });
  const [isPlaying, setPlaying] = useState(true);
  const last = (film?.length ?? 1) - 1;

  const runAt = (at: number) => {
    const from = at - (at % RUN);
    const fetchRun = async () => {
      const answer = await call<Film>("GET", matchPath(id, "film", from), { token: visitTo(id).tokens[0] });
      setFilm(answer);
      const views = [answer.first];
      for (const change of answer.changes)
        views.push(change ? updated(views.at(-1) as View, change) : (views.at(-1) as View));
      return views;
    };
    const run = runs.current.get(from) ?? fetchRun();
    runs.current.set(from, run);
    run.catch(() => runs.current.delete(from));
    return run;
  };
  useEffect(() => {
    let isCurrent = true;
    runAt(wanted).then(
      (views) => isCurrent && setShown({ at: wanted, view: views[wanted % RUN] }),
      (error) => isCurrent && setShown((old) => ({ ...old, failure: reasonOf(error) })),
    );
    if (isPlaying && wanted + RUN / 2 <= last) void runAt(wanted + RUN / 2);
    return () => {
      isCurrent = false;
    };
  }, [wanted]);
  useEffect(() => {
    if (!isPlaying || shown.at !== wanted || wanted >= last) return;
    const timer = setTimeout(() => setWanted(wanted + 1), film?.timed ? PACE.timed : PACE.moves);
    return () => clearTimeout(timer);
  }, [isPlaying, shown, wanted, last]);

  const go = (to: number) => {
    setPlaying(false);
    setWanted(Math.max(0, Math.min(last, to)));
  };
  const isRunning = isPlaying && wanted < last;
  const toggle = () => {
    setPlaying(!isRunning);
    if (wanted >= last) setWanted(0);
  };
  const { view } = shown;
  return (
    <section class="card panel" aria-label="Replay">
      <div class="screening">
        {(view?.boards.length ? view.boards : [null]).map((_, board) => (
          <Picture key={board} view={view ?? null} pictures={status.pictures} board={board} />
        ))}
      </div>
      <p class="caption clipped" role="status">
        {view?.result?.message ?? view?.log.at(-1)?.text}
      </p>
      <Complaint text={shown.failure} />
      <div class="row transport">
        <IconButton
          icon={isRunning ? "pause" : "play"}
          label={isRunning ? "Pause" : "Play"}
          onClick={toggle}
        />
        <IconButton icon="back" label="Step back" idle={wanted === 0} onClick={() => go(wanted - 1)} />
        <IconButton icon="forward" label="Step on" idle={wanted >= last} onClick={() => go(wanted + 1)} />
        <input
          type="range"
          aria-label="Moment"
          min={0}
          max={last}
          value={wanted}
          onInput={({ currentTarget }) => go(currentTarget.valueAsNumber)}
        />
        <span class="muted">{film?.timed ? `${Math.floor(wanted / 15)} s` : `${wanted} / ${last}`}</span>
      </div>
    </section>
  );
}

export function ReplayPage({ id }: { id: string }) {
  return (
    <Awaited loaded={useLoaded<MatchStatus>(matchPath(id))}>
      {(status) => (
        <>
          <Heading title={status.title}>
            <span class="muted">
              {listed(
                status.seats
                  .filter(({ taken }) => taken)
                  .slice(0, 8)
                  .map(({ name, player, bot }) =>
                    player ? `${player} as ${name}` : bot ? `a bot as ${name}` : name,
                  ),
              )}
            </span>
            <a class="button quiet" href={pagePath(id)}>
              The match
            </a>
          </Heading>
          <Screening id={id} status={status} />
        </>
      )}
    </Awaited>
  );
}
