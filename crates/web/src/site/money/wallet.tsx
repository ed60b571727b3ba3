// An account's credits: buying and moving them, the games that take them, membership and earnings.

import { useEffect } from "preact/hooks";
import { call } from "../../net/http";
import { account } from "../../net/me";
import { Act, Complaint, Field, Form, Opener } from "../../ui/forms";
import { useLoaded } from "../../ui/loading";
import { AccountHeading, Awaited, Panel, Row, Rows } from "../frame";
import type { Address, CreditMove, Entry, NewWithdrawal, Pocket, Wallet } from "../generated";
import { gamePage } from "../paths";
import { dateOf, sizeOf } from "../words";
import { Amount, credits, useOnce, worth } from "./credits";
import { Terms } from "./fees";
import { Statement } from "./statement";
import { PayButton } from "./trades";

const PACKS = [500, 1000, 2500, 5000];

interface Props {
  wallet: Wallet;
  reload(): Promise<void>;
}

/** Gives a way to move credits from one of the account's balances to another. */
export function Mover({ label, from, to, most }: { label: string; from: Pocket; to: Pocket; most: number }) {
  const once = useOnce();
  const move = (amount: number) =>
    once((id) => call("POST", "/api/me/moves", { body: { id, from, to, amount } satisfies CreditMove }));
  return (
    <Opener title={label} label={label} kind="quiet">
      {(close) => (
        <Form action="Move them" onSubmit={({ text }) => move(Number(text("amount"))).then(close)}>
          {typeof to === "object" && <p>They are then spent first in that game, and nowhere else.</p>}
          <Amount most={most} value={to === "site" ? most : undefined} />
        </Form>
      )}
    </Opener>
  );
}

function Balance({ wallet: { balances, currency, canBuy } }: Props) {
  const buy = async (amount: number) =>
    location.assign((await call<Address>("POST", "/api/me/purchases", { body: { amount } })).url);
  const packs = PACKS.map((count): [string, string] => [
    `${count}`,
    `${credits(count)} for ${worth(count, currency)}`,
  ]);
  return (
    <Panel title="Your balance" tools={<PayButton />}>
      <p class="sum">
        <strong>{credits(balances.site)}</strong>
      </p>
      {location.search === "?bought" && (
        <p role="status">Thank you. Your credits appear here as soon as Stripe has confirmed the payment.</p>
      )}
      {balances.unpaid > 0 && (
        <Complaint
          text={`You had spent ${credits(balances.unpaid)} of a purchase that was refunded. Your next credits go to that.`}
        />
      )}
      {canBuy ? (
        <Form action="Pay with Stripe" onSubmit={({ text }) => buy(Number(text("amount")))}>
          <Field label="Buy credits" name="amount" choices={packs} />
        </Form>
      ) : (
        <p class="muted">Credits here come from the site's administrators.</p>
      )}
    </Panel>
  );
}

function Games({ wallet: { games, balances }, reload }: Props) {
  return (
    <Panel title="In games">
      <Rows items={games} none="You have agreed to no game's fees, and keep no credits in one.">
        {({ key, game, title, balance, arrears, isAgreed, renewsAt }) => (
          <Row
            key={key}
            name={title}
            href={game ? gamePage(game) : undefined}
            note={[credits(balance), renewsAt && `next fee on ${dateOf(renewsAt)}`]
              .filter(Boolean)
              .join(" · ")}
          >
            {arrears > 0 && <span class="badge bad">in arrears</span>}
            {game && isAgreed && (
              <Opener title={`The fees of ${title}`} label="Fees" kind="quiet">
                {(close) => <Terms game={game} onDone={() => reload().then(close)} />}
              </Opener>
            )}
            {game && balances.site > 0 && (
              <Mover label="Put in" from="site" to={{ game: key }} most={balances.site} />
            )}
            {balance > 0 && <Mover label="Take out" from={{ game: key }} to="site" most={balance} />}
          </Row>
        )}
      </Rows>
    </Panel>
  );
}

function Premium({
  wallet: { membership, premiumPrice: price, premiumQuota: quota, designersShare },
}: Props) {
  const join = () => call("PUT", "/api/me/premium", { body: { price } });
  return (
    <Panel title="Premium" tools={membership && <span class="badge gold">member</span>}>
      <p>
        Room for {quota.projects} projects, {quota.games} games, {sizeOf(quota.publishedBytes)} of published
        files and {quota.handles} handles. Designers get {designersShare}% of what members pay.
      </p>
      <div class="row">
        {!membership && (
          <Act
            kind="primary"
            sure={`This takes ${credits(price)} now, and each month until you cancel.`}
            onClick={join}
          >
            Join for {credits(price)} a month
          </Act>
        )}
        {membership?.renews && <Act onClick={() => call("DELETE", "/api/me/premium")}>Cancel</Act>}
        {membership?.renews === false && <Act onClick={join}>Renew at {credits(price)} a month</Act>}
        {membership && (
          <span class="muted">
            It {membership.renews ? "renews" : "ends"} on {dateOf(membership.paidUntil)}.
          </span>
        )}
      </div>
    </Panel>
  );
}

function Earnings({ wallet: { balances, withdrawals, currency } }: Props) {
  const [once, most] = [useOnce(), balances.earnings];
  const withdraw = (amount: number, details: string) =>
    once((id) =>
      call("POST", "/api/me/withdrawals", { body: { id, amount, details } satisfies NewWithdrawal }),
    );
  return (
    <Panel title="Earnings">
      <p>
        <b>{credits(most)}</b>, worth {worth(most, currency)}, from your games' fees, sales and share of
        memberships.
      </p>
      {most > 0 && (
        <div class="row">
          <Opener title="Withdraw" label="Withdraw" kind="primary">
            {(close) => (
              <Form
                action="Ask for it"
                onSubmit={({ text }) => withdraw(Number(text("amount")), text("details")).then(close)}
              >
                <Amount value={most} most={most} />
                <Field
                  label="Where to send it"
                  name="details"
                  hint="An account number, or whatever the operator asks for."
                />
              </Form>
            )}
          </Opener>
          <Mover label="Move to your balance" from="earnings" to="site" most={most} />
        </div>
      )}
      <Rows items={withdrawals.length > 0 ? withdrawals.toReversed() : undefined} none="">
        {({ id, amount, details, state, createdAt }) => (
          <Row key={id} name={worth(amount, currency)} note={`${dateOf(createdAt)} · ${details}`}>
            <span class={`badge ${{ requested: "", paid: "good", refused: "bad" }[state]}`}>{state}</span>
          </Row>
        )}
      </Rows>
    </Panel>
  );
}

export function WalletPage() {
  const [loaded, entries] = [useLoaded<Wallet>("/api/me/wallet"), useLoaded<Entry[]>("/api/me/statement")];
  // The account is fetched again whenever its credits change.
  useEffect(() => void Promise.all([loaded.reload(), entries.reload()]), [account.value]);
  return (
    <Awaited loaded={loaded}>
      {(wallet) => {
        const props = { wallet, reload: loaded.reload };
        return (
          <>
            <AccountHeading />
            <div class="columns">
              <div class="column">
                <Balance {...props} />
                <Games {...props} />
                <Premium {...props} />
                <Earnings {...props} />
              </div>
              <Statement latest={entries.data} />
            </div>
          </>
        );
      }}
    </Awaited>
  );
}
