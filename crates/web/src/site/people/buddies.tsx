// An account's buddies, who of them is online, and those whom it has blocked or muted.

import { useEffect } from "preact/hooks";
import { account, refreshMe } from "../../net/me";
import { Act, Field, Form } from "../../ui/forms";
import { Heading, Panel, Row, Rows } from "../frame";
import { userPage } from "../paths";
import { ChatButton } from "./chat";
import { relate } from "./person";

/** Nobody is told when a buddy goes. */
const REFRESH = 20_000;

export function BuddiesPage() {
  useEffect(() => {
    const timer = setInterval(() => document.hidden || refreshMe(), REFRESH);
    return () => clearInterval(timer);
  }, []);
  const people = account.value?.people ?? [];
  const requests = people.filter(({ isAsked, isAsking }) => isAsked !== isAsking);
  const shunned = people.filter(({ isBlocked, isMuted }) => isBlocked || isMuted);
  return (
    <>
      <Heading title="Buddies" />
      <div class="columns">
        <Panel title="Your buddies">
          <Rows
            items={people.filter(({ isAsked, isAsking }) => isAsked && isAsking)}
            none="Buddies see when you are online, and can chat with you and invite you to their matches."
          >
            {({ name, handle, isOnline }) => (
              <Row key={name} name={name} href={userPage(name)} face={handle}>
                <span class={`badge ${isOnline ? "good" : ""}`}>{isOnline ? "online" : "offline"}</span>
                <ChatButton name={name} />
              </Row>
            )}
          </Rows>
        </Panel>
        <div class="column">
          <Panel title="Requests">
            <Rows items={requests.length > 0 ? requests : undefined} none="">
              {({ name, handle, isAsking }) => (
                <Row
                  key={name}
                  name={name}
                  href={userPage(name)}
                  face={handle}
                  note={isAsking ? "Wants to be your buddy" : "Has not answered yet"}
                >
                  {isAsking && (
                    <Act kind="primary" label={`Accept ${name}`} onClick={() => relate(name, "buddy", true)}>
                      Accept
                    </Act>
                  )}
                  <Act kind="quiet" onClick={() => relate(name, "buddy", false)}>
                    {isAsking ? "Decline" : "Withdraw"}
                  </Act>
                </Row>
              )}
            </Rows>
            <Form
              action="Ask"
              onSubmit={({ text, form }) =>
                relate(text("name").trim(), "buddy", true).then(() => form.reset())
              }
            >
              <Field label="Add a buddy by name" name="name" />
            </Form>
          </Panel>
          {shunned.length > 0 && (
            <Panel title="Blocked and muted">
              <Rows items={shunned} none="">
                {({ name, handle, isBlocked }) => (
                  <Row key={name} name={name} href={userPage(name)} face={handle}>
                    <Act kind="quiet" onClick={() => relate(name, isBlocked ? "block" : "mute", false)}>
                      {isBlocked ? "Unblock" : "Unmute"}
                    </Act>
                  </Row>
                )}
              </Rows>
            </Panel>
          )}
        </div>
      </div>
    </>
  );
}
