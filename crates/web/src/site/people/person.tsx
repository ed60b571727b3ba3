// What a visitor can do about another player: be buddies, mute, block and report.

import "../site.css";
import { useState } from "preact/hooks";
import { HandleCanvas } from "../../draw/canvas";
import { call } from "../../net/http";
import { account, hushed, refreshMe } from "../../net/me";
import { Dialog } from "../../ui/dialog";
import { Act, Field, Form, Opener } from "../../ui/forms";
import { Icon } from "../../ui/icon";
import { useLoaded } from "../../ui/loading";
import type { NewReport, Profile, Relation } from "../generated";
import { PayButton } from "../money/trades";
import { userPage, userPath } from "../paths";
import { ChatButton } from "./chat";

export const relate = (name: string, relation: Relation, holds: boolean) =>
  call(holds ? "PUT" : "DELETE", userPath(name, `/${relation}`)).then(refreshMe);

export function Report({ about, name }: { about: Omit<NewReport, "reason">; name: string }) {
  const [isSent, setSent] = useState(false);
  return (
    <Opener title={`Report ${name}`} kind="quiet" label={[<Icon key="icon" name="flag" />, " Report"]}>
      {() =>
        isSent ? (
          <p role="status">Thank you. The site's administrators will look at it.</p>
        ) : (
          <Form
            action="Send the report"
            onSubmit={({ text }) =>
              call("POST", "/api/reports", { body: { ...about, reason: text("reason") } }).then(() =>
                setSent(true),
              )
            }
          >
            <Field
              label="What is wrong?"
              name="reason"
              rows={4}
              hint={about.matchId && "Their last lines in this match's chat go with it."}
            />
          </Form>
        )
      }
    </Opener>
  );
}

function Hush({ name }: { name: string }) {
  const hush = () => {
    hushed.value = [...hushed.value, name];
  };
  return (
    <Act kind="quiet" onClick={hush}>
      Mute on this page
    </Act>
  );
}

export function PersonActions({ name, matchId }: { name: string; matchId?: string }) {
  const { isAsked, isAsking, isBlocked, isMuted } =
    account.value?.people.find((own) => own.name === name) ?? {};
  const buddy = isAsked
    ? isAsking
      ? "Remove buddy"
      : "Withdraw the request"
    : isAsking
      ? "Accept as buddy"
      : "Add buddy";
  if (name === account.value?.name) return null;
  return (
    <div class="row">
      {account.value ? (
        <>
          {!isBlocked && (
            <Act kind={isAsked ? "quiet" : "primary"} onClick={() => relate(name, "buddy", !isAsked)}>
              {buddy}
            </Act>
          )}
          {isAsked && isAsking && !matchId && <ChatButton name={name} />}
          {!isBlocked && <PayButton other={name} />}
          <Act kind="quiet" onClick={() => relate(name, "mute", !isMuted)}>
            {isMuted ? "Unmute" : "Mute"}
          </Act>
          <Act kind="quiet" onClick={() => relate(name, "block", !isBlocked)}>
            {isBlocked ? "Unblock" : "Block"}
          </Act>
        </>
      ) : (
        matchId && <Hush name={name} />
      )}
      <Report about={{ user: name, matchId }} name={name} />
    </div>
  );
}

export function PersonDialog({
  name,
  isMember,
  matchId,
  onClose,
}: {
  name: string;
  isMember: boolean;
  matchId: string;
  onClose(): void;
}) {
  const { data, failure } = useLoaded<Profile>(isMember ? userPath(name) : null);
  return (
    <Dialog title={name} onClose={onClose}>
      {data && (
        <>
          <a class="row" href={userPage(name)} target="_blank" rel="noopener">
            <HandleCanvas face={data.handle} size={56} /> See their page
          </a>
          <PersonActions name={data.name} matchId={matchId} />
        </>
      )}
      {(!isMember || failure) && (
        <>
          <p>They have no account here.</p>
          <div class="row">
            <Hush name={name} />
          </div>
        </>
      )}
    </Dialog>
  );
}
