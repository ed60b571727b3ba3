// Signing in, signing up, and setting a forgotten password.

import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { call } from "../../net/http";
import { me } from "../../net/me";
import { noteVisit, recall, remember, visits } from "../../net/memory";
import { Act, Complaint, Copyable, Field, Form } from "../../ui/forms";
import { useTitle } from "../frame";
import type { Address, SignedIn } from "../generated";

/** The most seats that the server takes in one request. */
const CLAIMS = 100;

const OUTCOMES: Record<string, string> = {
  failed: "The sign-in did not go through. Try again.",
  banned: "That account is banned.",
  taken: "That sign-in belongs to another account here.",
};

const given = new URLSearchParams(location.search);
const outcome = given.get("outcome");

/** Where the visitor was going. It is always on this site. */
function next(): string {
  const wanted = URL.parse((outcome ? recall<string>("next") : given.get("next")) ?? "/", location.origin);
  return wanted?.origin === location.origin ? wanted.href : "/";
}

const keeping = (path: string) =>
  given.has("next") ? `${path}?${new URLSearchParams({ next: given.get("next") ?? "" })}` : path;

/** Of each match that this browser has played as a guest, the first seat becomes the account's. */
async function bringMatches(): Promise<void> {
  const seats = visits().flatMap(({ id, tokens: [token], isMember }) => (isMember ? [] : { id, token }));
  while (seats.length > 0) {
    const gained = await call<string[]>("POST", "/api/me/matches", {
      body: { seats: seats.splice(0, CLAIMS) },
    });
    for (const id of gained) noteVisit(id, { isMember: true });
  }
}

/** The seats stay this browser's, and come with the next sign-in, if they cannot be brought now. */
const arrive = () => bringMatches().catch(() => {});

export async function goTo(provider: string, password?: string): Promise<void> {
  remember("next", next());
  location.assign((await call<Address>("POST", `/api/providers/${provider}`, { body: { password } })).url);
}

export function RecoveryCode({ code }: { code: string }) {
  return (
    <>
      <p>
        If you forget your password, this code sets a new one. Keep it somewhere safe: it is shown only now.
      </p>
      <Copyable label="Your recovery code" text={code} />
    </>
  );
}

interface Props {
  title: string;
  action: string;
  path: string;
  children: ComponentChildren;
  after?: ComponentChildren;
}

function Entrance({ title, action, path, children, after }: Props) {
  const [code, setCode] = useState<string | null>(null);
  useTitle(title);
  const enter = async (form: HTMLFormElement) => {
    const { recoveryCode } = await call<SignedIn>("POST", path, {
      body: Object.fromEntries(new FormData(form)),
    });
    await arrive();
    if (recoveryCode) setCode(recoveryCode);
    else location.replace(next());
  };
  return code ? (
    <div class="card narrow">
      <h1>You are in</h1>
      <RecoveryCode code={code} />
      <a class="button primary" href={next()}>
        I have saved it
      </a>
    </div>
  ) : (
    <div class="card narrow">
      <h1>{title}</h1>
      <Complaint text={OUTCOMES[outcome ?? ""]} />
      <Form action={action} onSubmit={({ form }) => enter(form)}>
        {children}
      </Form>
      {after}
    </div>
  );
}

const Providers = () =>
  me.value?.providers.map(({ id, label }) => (
    <Act key={id} onClick={() => goTo(id)}>
      Continue with {label}
    </Act>
  ));

const NewName = () => (
  <Field
    label="Name"
    name="name"
    value={given.get("name") ?? ""}
    autoComplete="username"
    hint="Others will see it. 3 to 24 letters, digits or hyphens."
  />
);

export const NewPassword = ({ label = "Password", name = "password" }) => (
  <Field
    label={label}
    name={name}
    type="password"
    autoComplete="new-password"
    hint="At least 8 characters."
    more={{ minLength: 8 }}
  />
);

export function SignInPage() {
  useEffect(() => {
    if (outcome === "done") void arrive().then(() => location.replace(next()));
  }, []);
  if (outcome === "done") return null;
  if (outcome === "new") {
    return (
      <Entrance title="Choose your name" action="Make my account" path="/api/accounts">
        <NewName />
      </Entrance>
    );
  }
  const after = (
    <>
      <Providers />
      <p>
        New here? <a href={keeping("/signup")}>Make an account</a>. Or{" "}
        <a href={keeping("/reset")}>reset your password</a>.
      </p>
    </>
  );
  return (
    <Entrance title="Sign in" action="Sign in" path="/api/session" after={after}>
      <Field label="Name" name="name" autoComplete="username" />
      <Field label="Password" name="password" type="password" autoComplete="current-password" />
    </Entrance>
  );
}

export function SignUpPage() {
  const after = (
    <>
      <Providers />
      <p>
        Have one already? <a href={keeping("/signin")}>Sign in</a>.
      </p>
    </>
  );
  return (
    <Entrance title="Make an account" action="Make my account" path="/api/accounts" after={after}>
      <p class="muted">
        With one, you can make games, have buddies and ratings, and go on with your matches on any device.
        Those that you have played here come with you.
      </p>
      <NewName />
      <NewPassword />
    </Entrance>
  );
}

export function ResetPage() {
  return (
    <Entrance title="Set a new password" action="Set it" path="/api/recovery">
      <Field
        label="Recovery code"
        name="code"
        value={location.hash.slice(1)}
        hint="You were given it with your account. If it is lost, an administrator can send you a link."
      />
      <NewPassword label="New password" />
    </Entrance>
  );
}
