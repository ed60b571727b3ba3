// An administrator's page for money: totals, grants, withdrawals and refunds.

import { call } from "../../net/http";
import { Act, Field, type Fields, Form } from "../../ui/forms";
import { Icon } from "../../ui/icon";
import { useLoaded } from "../../ui/loading";
import { Awaited, Heading, Panel, Row, Rows } from "../frame";
import type { Grant, Treasury } from "../generated";
import { userPage } from "../paths";
import { Figures } from "../table";
import { ago } from "../words";
import { Amount, useOnce, worth } from "./credits";
import { PURSES } from "./statement";

/** A refund shows once Stripe has told the site of it. */
const REFRESH = 5000;

export function TreasuryPage() {
  const [loaded, once] = [useLoaded<Treasury>("/api/admin/treasury", REFRESH), useOnce()];
  const grant = async ({ text, form }: Fields) => {
    const path = `/api/admin/users/${encodeURIComponent(text("name").trim())}/grants`;
    await once((id) =>
      call("POST", path, {
        body: { id, amount: Number(text("amount")), note: text("note") } satisfies Grant,
      }),
    );
    form.reset();
    await loaded.reload();
  };
  const close = (id: number, isPaid: boolean) => () =>
    call("PUT", `/api/admin/withdrawals/${id}`, { body: { isPaid } }).then(loaded.reload);
  const sheet = (
    <a class="button quiet" href="/api/admin/withdrawals.csv" download>
      <Icon name="download" /> CSV
    </a>
  );
  return (
    <Awaited loaded={loaded}>
      {({ currency, totals, withdrawals, purchases }) => (
        <>
          <Heading title="Treasury" />
          <div class="columns">
            <div class="column">
              <Panel title="Withdrawals" tools={sheet}>
                <Rows items={withdrawals} none="None is waiting.">
                  {({ id, user, amount, details, createdAt }) => (
                    <Row
                      key={id}
                      name={`${worth(amount, currency)} to ${user}`}
                      note={`${ago(createdAt)} · ${details}`}
                    >
                      <Act
                        kind="quiet"
                        sure={`You have sent ${user} ${worth(amount, currency)}.`}
                        onClick={close(id, true)}
                      >
                        Mark as paid
                      </Act>
                      <Act
                        kind="quiet"
                        sure="The credits go back to their earnings."
                        onClick={close(id, false)}
                      >
                        Refuse
                      </Act>
                    </Row>
                  )}
                </Rows>
              </Panel>
              <Panel title="Purchases">
                <Rows items={purchases} none="Nobody has bought credits.">
                  {({ payment, user, amount, refunded, createdAt }) => (
                    <Row
                      key={payment}
                      name={user}
                      href={userPage(user)}
                      note={`${worth(amount, currency)} · ${ago(createdAt)}`}
                    >
                      {refunded > 0 && <span class="badge bad">{worth(refunded, currency)} refunded</span>}
                      {refunded < amount && (
                        <Act
                          kind="quiet"
                          sure={`${user} gets ${worth(amount - refunded, currency)} back, and loses those credits.`}
                          onClick={() =>
                            call("POST", `/api/admin/purchases/${encodeURIComponent(payment)}/refund`).then(
                              loaded.reload,
                            )
                          }
                        >
                          Refund
                        </Act>
                      )}
                    </Row>
                  )}
                </Rows>
              </Panel>
            </div>
            <div class="column">
              <Panel title="Grant credits">
                <Form action="Grant" done="Granted." onSubmit={grant}>
                  <Field label="To" name="name" />
                  <Amount />
                  <Field label="A note for their statement" name="note" isOptional />
                </Form>
              </Panel>
              <Panel title="The books">
                <Figures
                  headings={["Purse", "Credits"]}
                  rows={totals.map(({ purse, balance }) => [
                    purse === "wallet" ? "Players' balances" : PURSES[purse],
                    balance.toLocaleString("en"),
                  ])}
                />
                <p class="muted">What came from outside is below 0, so that all of it adds up to 0.</p>
              </Panel>
            </div>
          </div>
        </>
      )}
    </Awaited>
  );
}
