// An account's ways in, its API tokens, and taking its data away.

import { useState } from "preact/hooks";
import { call } from "../../net/http";
import { me } from "../../net/me";
import { forgetMembersSeats } from "../../net/memory";
import { Act, Copyable, Field, Form, Opener } from "../../ui/forms";
import { Icon } from "../../ui/icon";
import { useLoaded } from "../../ui/loading";
import { AccountHeading, Awaited, Panel, Row, Rows } from "../frame";
import type { Secret, Settings } from "../generated";
import { dateOf } from "../words";
import { goTo, NewPassword, RecoveryCode } from "./signing";

async function leave(method: "POST" | "DELETE", path: string, body?: object): Promise<void> {
  await call(method, path, { body });
  forgetMembersSeats();
  location.assign("/");
}

const Password = ({ isNeeded }: { isNeeded: boolean }) =>
  isNeeded ? (
    <Field label="Your password" name="password" type="password" autoComplete="current-password" />
  ) : null;

function NewCode({ hasPassword }: { hasPassword: boolean }) {
  const [code, setCode] = useState("");
  if (code) return <RecoveryCode code={code} />;
  return (
    <Form
      action="Make a code"
      onSubmit={async ({ text }) =>
        setCode(
          (await call<Secret>("POST", "/api/me/recovery", { body: { password: text("password") } })).secret,
        )
      }
    >
      <p>The code that you had will stop working.</p>
      <Password isNeeded={hasPassword} />
    </Form>
  );
}

function Tokens({ settings: { tokens }, reload }: { settings: Settings; reload(): Promise<void> }) {
  const [secret, setSecret] = useState("");
  return (
    <Panel title="API tokens">
      <p class="muted">
        A token lets <code>clix publish</code> and your own programs act as you. It cannot change your
        account.
      </p>
      <Rows items={tokens.length > 0 ? tokens : undefined} none="">
        {({ id, label, createdAt }) => (
          <Row key={id} name={label} note={`Made ${dateOf(createdAt)}`}>
            <Act
              kind="quiet"
              label={`Revoke ${label}`}
              onClick={() => call("DELETE", `/api/me/tokens/${id}`).then(reload)}
            >
              Revoke
            </Act>
          </Row>
        )}
      </Rows>
      {secret && <p>Copy it now. It is not shown again.</p>}
      {secret && <Copyable key={secret} label="Your new token" text={secret} />}
      <Form
        action="Make a token"
        onSubmit={async ({ text, form }) => {
          setSecret(
            (await call<Secret>("POST", "/api/me/tokens", { body: { label: text("label") } })).secret,
          );
          form.reset();
          await reload();
        }}
      >
        <Field label="What it is for" name="label" />
      </Form>
    </Panel>
  );
}

export function SettingsPage() {
  const loaded = useLoaded<Settings>("/api/me/settings");
  return (
    <Awaited loaded={loaded}>
      {(settings) => {
        const password = <Password isNeeded={settings.hasPassword} />;
        return (
          <>
            <AccountHeading />
            <div class="columns">
              <div class="column">
                <Panel title="Signing in">
                  <div class="row">
                    <Act onClick={() => leave("DELETE", "/api/session")}>Sign out</Act>
                    <Act onClick={() => leave("DELETE", "/api/me/sessions")}>Sign out everywhere</Act>
                  </div>
                  <ul class="rows">
                    {me.value?.providers.map(({ id, label }) => (
                      <Row
                        key={id}
                        name={label}
                        note={
                          settings.providers.includes(id) ? "You can sign in through it." : "Not connected."
                        }
                      >
                        {settings.providers.includes(id) ? (
                          <Act
                            kind="quiet"
                            onClick={() => call("DELETE", `/api/providers/${id}`).then(loaded.reload)}
                          >
                            Disconnect
                          </Act>
                        ) : (
                          <Opener title={`Connect ${label}`} label="Connect" kind="quiet">
                            {() => (
                              <Form
                                action={`Go to ${label}`}
                                onSubmit={({ text }) => goTo(id, text("password"))}
                              >
                                {password}
                              </Form>
                            )}
                          </Opener>
                        )}
                      </Row>
                    ))}
                    <Row name="Recovery code" note="It sets a new password if you forget yours.">
                      <Opener title="A new recovery code" label="Make a new one" kind="quiet">
                        {() => <NewCode hasPassword={settings.hasPassword} />}
                      </Opener>
                    </Row>
                  </ul>
                </Panel>
                <Panel title="Password">
                  <Form
                    action={settings.hasPassword ? "Change it" : "Set it"}
                    done="Changed. Other devices are signed out."
                    onSubmit={async ({ text, form }) => {
                      await call("PUT", "/api/me/password", {
                        body: { password: text("password"), newPassword: text("newPassword") },
                      });
                      form.reset();
                      await loaded.reload();
                    }}
                  >
                    {password}
                    <NewPassword label="New password" name="newPassword" />
                  </Form>
                </Panel>
              </div>
              <div class="column">
                <Tokens settings={settings} reload={loaded.reload} />
                <Panel title="Your data">
                  <p class="muted">
                    The file has your account, matches, chat, records, handles, projects and every version of
                    your games.
                  </p>
                  <div class="row">
                    <a class="button" href="/api/me/export" download>
                      <Icon name="download" /> Download it all
                    </a>
                    <Opener title="Delete your account?" label="Delete my account" kind="danger">
                      {() => (
                        <Form
                          action="Delete it for good"
                          isDanger
                          onSubmit={({ text }) =>
                            leave("POST", "/api/me/deletion", { password: text("password") })
                          }
                        >
                          <p>
                            Your games, projects, handles, ratings, records and chat go with it. This cannot
                            be undone.
                          </p>
                          {password}
                        </Form>
                      )}
                    </Opener>
                  </div>
                </Panel>
              </div>
            </div>
          </>
        );
      }}
    </Awaited>
  );
}
