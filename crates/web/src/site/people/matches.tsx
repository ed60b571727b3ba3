// An account's invitations, the matches that it is in, and its history.

import { useState } from "preact/hooks";
import { call, pagePath } from "../../net/http";
import { account } from "../../net/me";
import { Act, Complaint } from "../../ui/forms";
import { Icon } from "../../ui/icon";
import { useLoaded } from "../../ui/loading";
import { Heading, Panel, Row, Rows } from "../frame";
import type { OwnMatch } from "../generated";
import { query } from "../paths";
import { ago, counted, listed } from "../words";
import { decline } from "./callers";

const REFRESH = 10_000;
/** As the server has them. */
const PAGE = { running: 100, over: 24 };

const about = ({ others, playedAt }: OwnMatch) =>
  [others.length > 0 && `With ${listed(others)}`, ago(playedAt)].filter(Boolean).join(" · ");

function usePages(over: boolean) {
  const { data, failure } = useLoaded<OwnMatch[]>(
    `/api/me/matches${query({ over })}`,
    over ? undefined : REFRESH,
  );
  const [later, setLater] = useState<OwnMatch[][]>([]);
  const all = data && [...new Map([data, ...later].flat().map((match) => [match.id, match])).values()];
  const fetchMore = async () =>
    setLater([
      ...later,
      await call<OwnMatch[]>("GET", `/api/me/matches${query({ over, before: all?.at(-1)?.number })}`),
    ]);
  const hasMore = (later.at(-1) ?? data)?.length === (over ? PAGE.over : PAGE.running);
  const footer = (
    <>
      <Complaint text={failure} />
      {hasMore && (
        <div class="row">
          <Act kind="quiet" onClick={fetchMore}>
            Show older
          </Act>
        </div>
      )}
    </>
  );
  return { all, footer };
}

function standing({ isMyTurn, waitingFor, free }: OwnMatch): string {
  if (isMyTurn) return "Your turn";
  if (free > 0) return counted(free, "free seat");
  return waitingFor.length > 0 ? `Waiting for ${listed(waitingFor.slice(0, 2))}` : "Going on";
}

export function MatchesPage() {
  const [running, history, invitations] = [usePages(false), usePages(true), account.value?.invitations];
  return (
    <>
      <Heading title="Your matches" />
      {Boolean(invitations?.length) && (
        <Panel title="Invitations">
          <Rows items={invitations} none="">
            {({ id, from, title, matchId }) => (
              <Row key={id} name={title} note={`From ${from}`}>
                <a class="button primary" href={pagePath(matchId)}>
                  Join
                </a>
                <Act kind="quiet" onClick={() => decline(id)}>
                  Decline
                </Act>
              </Row>
            )}
          </Rows>
        </Panel>
      )}
      <div class="columns">
        <Panel title="Going on">
          <Rows
            items={running.all?.toSorted(
              (a, b) => Number(b.isMyTurn) - Number(a.isMyTurn) || b.playedAt - a.playedAt,
            )}
            none="You are in no match now."
          >
            {(match) => (
              <Row key={match.id} name={match.title} href={pagePath(match.id)} note={about(match)}>
                <a class={`badge ${match.isMyTurn ? "gold" : ""}`} href={pagePath(match.id)}>
                  {standing(match)}
                </a>
              </Row>
            )}
          </Rows>
          {running.footer}
        </Panel>
        <Panel title="History">
          <Rows items={history.all} none="Matches that you finish are kept here.">
            {({ hasWon, ratingChange, ...match }) => (
              <Row
                key={match.id}
                name={match.title}
                href={pagePath(match.id)}
                note={about({ hasWon, ratingChange, ...match })}
              >
                <span
                  class={`badge ${hasWon === null ? "" : hasWon ? "good" : "bad"}`}
                  title={match.result ?? undefined}
                >
                  {hasWon === null ? "No winner" : hasWon ? "Won" : "Lost"}
                  {ratingChange !== null && ` ${ratingChange < 0 ? "−" : "+"}${Math.abs(ratingChange)}`}
                </span>
                <a class="button quiet" href={`${pagePath(match.id)}/replay`}>
                  <Icon name="play" /> Replay
                </a>
              </Row>
            )}
          </Rows>
          {history.footer}
        </Panel>
      </div>
    </>
  );
}
