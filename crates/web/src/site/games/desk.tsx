// A designer's page for one game: how it is doing, what goes wrong in it, its versions and its settings.

import { call } from "../../net/http";
import { account } from "../../net/me";
import { Act, Check, Complaint, Field, type Fields, Form } from "../../ui/forms";
import { useLoaded } from "../../ui/loading";
import { Awaited, Heading, Panel, Row, Rows } from "../frame";
import type { DayOfPlay, GameChange, GameDesk } from "../generated";
import { Pricing } from "../money/pricing";
import { gamePage, gamePath } from "../paths";
import { ago, counted, DAY, dateOf, sizeOf } from "../words";
import { AudienceFields, audienceOf } from "./publication";
import { LinkForm, State } from "./workshop";

const DAYS = 30;

function Sessions({ days }: { days: DayOfPlay[] }) {
  const today = Math.floor(Date.now() / DAY);
  const all = Array.from({ length: DAYS }, (_, index) => today - DAYS + 1 + index);
  const sum = (field: "sessions" | "guests") => days.reduce((total, day) => total + day[field], 0);
  const on = (day: number) => days.find((own) => own.day === day)?.sessions ?? 0;
  const most = Math.max(1, ...all.map(on));
  const totals = {
    "In 30 days": sum("sessions"),
    "By accounts": sum("sessions") - sum("guests"),
    "By guests": sum("guests"),
    Today: on(today),
  };
  return (
    <Panel title="Sessions">
      <dl class="totals">
        {Object.entries(totals).map(([label, count]) => (
          <div key={label}>
            <dt class="muted">{label}</dt>
            <dd>{count.toLocaleString("en")}</dd>
          </div>
        ))}
      </dl>
      <div class="days" role="img" aria-label={`Sessions by day. The most was ${most}.`}>
        {all.map((day) => (
          <div
            key={day}
            title={`${dateOf(day * DAY)}: ${counted(on(day), "session")}`}
            style={{ height: `${(100 * on(day)) / most}%` }}
          />
        ))}
      </div>
    </Panel>
  );
}

function Desk({
  desk: { game, versions, days, faults, worlds },
  reload,
}: {
  desk: GameDesk;
  reload(): Promise<void>;
}) {
  const act = (method: "POST" | "DELETE", rest: string) => () =>
    call(method, gamePath(game.name, rest)).then(reload);
  const change = (body: GameChange) => call("PATCH", gamePath(game.name, "/desk"), { body }).then(reload);
  const save = (fields: Fields) =>
    change({
      ...audienceOf(fields),
      rules: fields.text("rules"),
      host: fields.text("host"),
      isEmbeddable: fields.has("isEmbeddable"),
    });
  const moveAll = async () => {
    for (const { number } of worlds) await call("POST", gamePath(game.name, `/worlds/${number}`));
  };
  const hostHint = !game.host
    ? "Point it at this site. It works once an administrator has approved it."
    : game.isHostApproved
      ? "Approved."
      : "Waiting for an administrator.";
  const version = (number: number | null) => (number ? `version ${number}` : "a deleted version");
  return (
    <>
      <Heading title={game.title}>
        <State game={game} />
        <a class="button" href={gamePage(game.name)}>
          See its page
        </a>
      </Heading>
      <Complaint text={game.removal ? `A moderator has removed this game: ${game.removal}` : undefined} />
      <div class="columns">
        {game.url ? (
          <Panel title="Link">
            <LinkForm game={game} onDone={reload} />
          </Panel>
        ) : (
          <div class="column">
            <Sessions days={days} />
            <Panel
              title="Script faults"
              tools={
                faults.length > 0 && (
                  <Act kind="quiet" onClick={act("DELETE", "/faults")}>
                    Clear
                  </Act>
                )
              }
            >
              <Rows items={faults} none="No script has gone wrong in a match.">
                {({ release, times, lastAt, report }) => (
                  <Row
                    key={`${release} ${report}`}
                    name={`${counted(times, "time")} in ${version(release)}`}
                    note={`Last ${ago(lastAt)}`}
                  >
                    {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so a keyboard must reach it. */}
                    <pre class="listing" tabIndex={0}>
                      {report}
                    </pre>
                  </Row>
                )}
              </Rows>
            </Panel>
            {worlds.length > 0 && (
              <Panel
                title="Worlds on other versions"
                tools={
                  worlds.length > 1 && (
                    <Act kind="quiet" onClick={() => moveAll().finally(reload)}>
                      Move all
                    </Act>
                  )
                }
              >
                <p class="muted">
                  A world that moves keeps its players, things and variables, by their names. It takes the new
                  version's rules.
                </p>
                <Rows items={worlds} none="">
                  {({ number, release, playedAt }) => (
                    <Row
                      key={number}
                      name={`World ${number}`}
                      note={`On ${version(release)} · played ${ago(playedAt)}`}
                    >
                      <Act kind="quiet" onClick={act("POST", `/worlds/${number}`)}>
                        Move to version {game.version}
                      </Act>
                    </Row>
                  )}
                </Rows>
              </Panel>
            )}
            <Panel title="Versions">
              <Rows items={versions} none="">
                {({ number, bytes, note, createdAt }) => (
                  <Row
                    key={number}
                    name={`Version ${number}`}
                    note={[ago(createdAt), sizeOf(bytes), note].filter(Boolean).join(" · ")}
                  >
                    {number === game.version ? (
                      <span class="badge good">in new matches</span>
                    ) : (
                      <>
                        <Act
                          kind="quiet"
                          label={`Use version ${number}`}
                          onClick={() => change({ version: number })}
                        >
                          Use
                        </Act>
                        <Act
                          kind="quiet"
                          label={`Delete version ${number}`}
                          sure={`Version ${number} will be gone, but for the matches that play it.`}
                          onClick={act("DELETE", `/versions/${number}`)}
                        >
                          Delete
                        </Act>
                      </>
                    )}
                  </Row>
                )}
              </Rows>
            </Panel>
          </div>
        )}
        <div class="column">
          <Panel title="Settings">
            <Form action="Save" done="Saved." onSubmit={save}>
              <AudienceFields before={game} />
              {!game.url && (
                <Check label="Let other sites embed it" name="isEmbeddable" value={game.isEmbeddable} />
              )}
              <Field
                label="Rules"
                name="rules"
                rows={6}
                value={game.rules}
                isOptional
                hint="For its page. Without them, that shows the rest of its description."
              />
              {!game.url && (
                <Field
                  label="Its own host name"
                  name="host"
                  value={game.host ?? ""}
                  isOptional
                  hint={hostHint}
                  more={{ placeholder: "maze.example.org" }}
                />
              )}
            </Form>
          </Panel>
          {account.value?.money && !game.url && <Pricing game={game.name} />}
          <Panel title="Taking it down">
            <p class="muted">Matches that are running go on either way.</p>
            <div class="row">
              <Act onClick={() => change({ isWithdrawn: !game.isWithdrawn })}>
                {game.isWithdrawn ? "Publish again" : "Unpublish"}
              </Act>
              <Act
                kind="danger"
                sure={`${game.title} will be gone for good, with its versions, its leaderboard and its players' records.`}
                onClick={() =>
                  call("DELETE", gamePath(game.name, "/desk")).then(() => location.assign("/make"))
                }
              >
                Delete
              </Act>
            </div>
          </Panel>
        </div>
      </div>
    </>
  );
}

export function DeskPage({ name }: { name: string }) {
  const loaded = useLoaded<GameDesk>(gamePath(name, "/desk"));
  return <Awaited loaded={loaded}>{(desk) => <Desk desk={desk} reload={loaded.reload} />}</Awaited>;
}
