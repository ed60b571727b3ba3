// An administrator's page: reports, users, and games that need a decision.

import { useState } from "preact/hooks";
import { call } from "../../net/http";
import { Act, Copyable, Field, Form, Opener } from "../../ui/forms";
import { useLoaded } from "../../ui/loading";
import { Awaited, Heading, Panel, Row, Rows } from "../frame";
import type { Address, Cases, Ruling, Sanction, UserEntry } from "../generated";
import { gamePage, gamePath, query, userPage } from "../paths";
import { ago } from "../words";

const MUTES: [string, string][] = [
  ["1", "An hour"],
  ["24", "A day"],
  ["168", "A week"],
  ["8760", "A year"],
];

const userRoute = (name: string) => `/api/admin/users/${encodeURIComponent(name)}`;

function WithReason({
  label,
  title,
  act,
}: {
  label: string;
  title: string;
  act(reason: string): Promise<void>;
}) {
  return (
    <Opener title={title} label={label} kind="quiet">
      {(close) => (
        <Form action={label} isDanger onSubmit={({ text }) => act(text("reason")).then(close)}>
          <Field label="The reason, which they are told" name="reason" rows={3} />
        </Form>
      )}
    </Opener>
  );
}

function ResetLink({ name }: { name: string }) {
  const [url, setUrl] = useState("");
  if (url) return <Copyable label="The link" text={url} />;
  return (
    <Form
      action="Make the link"
      onSubmit={async () => setUrl((await call<Address>("POST", `${userRoute(name)}/reset`)).url)}
    >
      <p>Whoever has the link can take the account, once, within a day. Be sure of who is asking.</p>
    </Form>
  );
}

export function AdminPage() {
  const [part, setPart] = useState("");
  const [cases, users] = [
    useLoaded<Cases>("/api/admin/cases"),
    useLoaded<UserEntry[]>(`/api/admin/users${query({ q: part })}`),
  ];
  const reload = async () => void (await Promise.all([cases.reload(), users.reload()]));
  const sanction = (name: string, body: Sanction) => call("PATCH", userRoute(name), { body }).then(reload);
  const rule = (name: string, body: Ruling) =>
    call("PATCH", gamePath(name).replace("/api/", "/api/admin/"), { body }).then(reload);
  const ban = (name: string) => (
    <WithReason label="Ban" title={`Ban ${name}`} act={(ban) => sanction(name, { ban })} />
  );
  const mute = (name: string) => (
    <Opener title={`Mute ${name}`} label="Mute" kind="quiet">
      {(close) => (
        <Form
          action="Mute"
          onSubmit={({ text }) => sanction(name, { muteHours: Number(text("hours")) }).then(close)}
        >
          <Field label="For" name="hours" choices={MUTES} value="24" />
        </Form>
      )}
    </Opener>
  );
  const remove = (name: string) => (
    <WithReason label="Unpublish" title={`Unpublish ${name}`} act={(removal) => rule(name, { removal })} />
  );
  const undo = (label: string, act: () => unknown) => (
    <Act kind="quiet" onClick={act}>
      {label}
    </Act>
  );
  return (
    <Awaited loaded={cases}>
      {({ reports, games }) => (
        <>
          <Heading title="Moderation" />
          <Panel title="Reports">
            <Rows items={reports} none="No report is open.">
              {({ id, reporter, user, game, reason, evidence, createdAt }) => (
                <Row
                  key={id}
                  name={user ?? game}
                  href={user ? userPage(user) : gamePage(game ?? "")}
                  note={
                    <span class="prose">
                      {reporter ?? "A guest"}, {ago(createdAt)}: {reason}
                      {evidence && `\nThey had said:\n${evidence}`}
                    </span>
                  }
                >
                  {user ? [mute(user), ban(user)] : game && remove(game)}
                  {undo("Close", () => call("DELETE", `/api/admin/reports/${id}`).then(reload))}
                </Row>
              )}
            </Rows>
          </Panel>
          <div class="columns">
            <Panel
              title="Users"
              tools={
                <input
                  type="search"
                  aria-label="Find a user"
                  placeholder="Find a user"
                  onInput={({ currentTarget }) => setPart(currentTarget.value)}
                />
              }
            >
              <Rows items={users.data} none="Nobody has such a name.">
                {({ name, isAdmin, mutedUntil, ban: reason, createdAt }) => (
                  <Row
                    key={name}
                    name={name}
                    href={userPage(name)}
                    note={
                      reason ? `Banned: ${reason}` : isAdmin ? "Administrator" : `Joined ${ago(createdAt)}`
                    }
                  >
                    {!isAdmin && [
                      mutedUntil > Date.now()
                        ? undo("Unmute", () => sanction(name, { muteHours: 0 }))
                        : mute(name),
                      reason ? undo("Lift the ban", () => sanction(name, { ban: "" })) : ban(name),
                      <Opener key="reset" title={`Reset ${name}'s password`} label="Reset" kind="quiet">
                        {() => <ResetLink name={name} />}
                      </Opener>,
                    ]}
                  </Row>
                )}
              </Rows>
            </Panel>
            <Panel title="Games">
              <Rows items={games} none="No game is removed, and none has asked for a host name.">
                {({ name, removal, host, isHostApproved }) => (
                  <Row
                    key={name}
                    name={name}
                    href={gamePage(name)}
                    note={removal ? `Removed: ${removal}` : `${isHostApproved ? "Has" : "Asks for"} ${host}`}
                  >
                    {removal
                      ? undo("Bring it back", () => rule(name, { removal: "" }))
                      : host &&
                        undo(isHostApproved ? "Withdraw" : "Approve", () =>
                          rule(name, isHostApproved ? { refuseHost: host } : { approveHost: host }),
                        )}
                  </Row>
                )}
              </Rows>
              <Form
                action="Unpublish"
                isDanger
                done="It is removed."
                onSubmit={({ text, form }) =>
                  rule(text("game").trim(), { removal: text("reason") }).then(() => form.reset())
                }
              >
                <Field label="Unpublish a game" name="game" more={{ placeholder: "designer/game" }} />
                <Field label="The reason" name="reason" />
              </Form>
            </Panel>
          </div>
        </>
      )}
    </Awaited>
  );
}
