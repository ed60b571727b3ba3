// A game's prices as a player meets them: agreeing, setting a cap, and cancelling.

import "../site.css";
import { call } from "../../net/http";
import { account, me } from "../../net/me";
import { isEmbedded, outward } from "../../net/place";
import type { Demand } from "../../net/tolls";
import { Dialog } from "../../ui/dialog";
import { Act, Complaint, Field, type Fields, Form } from "../../ui/forms";
import { useLoaded } from "../../ui/loading";
import type { Cap, Consent, Fee, Tariff } from "../generated";
import { gamePage, gamePath, signInPage } from "../paths";
import { dateOf } from "../words";
import { credits, Prices } from "./credits";

/** The visitor may be buying credits in another tab. */
const REFRESH = 4000;
const RENEWING: Fee[] = ["annual", "quarterly", "monthly", "weekly", "daily"];

const capOf = ({ text }: Fields): Cap => ({ cap: text("cap") ? Number(text("cap")) : undefined });

const CapField = ({ cap }: { cap?: number | null }) => (
  <Field
    label="Your cap, in credits a month"
    name="cap"
    type="number"
    value={cap?.toString()}
    isOptional
    hint="Play stops before its fees pass this."
    more={{ min: 0, placeholder: "None" }}
  />
);

function Agreeing({ game, tariff, onDone }: { game: string; tariff: Tariff; onDone(): void }) {
  const { fees, due, funds, agreement } = tariff;
  const agree = (fields: Fields) => {
    const body: Consent = { fees, ...capOf(fields) };
    return call("PUT", gamePath(game, "/agreement"), { body }).then(onDone);
  };
  return (
    <Form action={due > 0 ? `Agree and pay ${credits(due)}` : "Agree"} onSubmit={agree}>
      <p>
        You have <b>{credits(funds)}</b>.{" "}
        <a href="/me/wallet" target="_blank" rel="noopener">
          Get more
        </a>
      </p>
      <CapField cap={agreement?.cap} />
      <p class="muted">
        Each fee is taken before what it pays for.{" "}
        {RENEWING.some((fee) => fees[fee]) && "Those for a period renew until you cancel. "}
        You can cancel in your wallet.
      </p>
    </Form>
  );
}

export function FeeDialog({ game, reason, settle }: Demand) {
  const { data, failure } = useLoaded<Tariff>(gamePath(game, "/fees"), REFRESH);
  return (
    <Dialog title={data ? `The fees of ${data.title}` : "Fees"} onClose={() => settle(false)}>
      {data && <Prices fees={data.fees} />}
      <Complaint text={failure ?? (data?.agreement && !data.agreement.isCancelled ? reason : undefined)} />
      {data && account.value && <Agreeing game={game} tariff={data} onDone={() => settle(true)} />}
      {!account.value && <p>{reason}</p>}
      {!account.value && !me.value?.home && (
        <a class="button primary" href={isEmbedded ? gamePage(game) : signInPage()} {...outward}>
          Sign in
        </a>
      )}
    </Dialog>
  );
}

/** What the wallet shows of one game. */
export function Terms({ game, onDone }: { game: string; onDone(): void }) {
  const { data, failure } = useLoaded<Tariff>(gamePath(game, "/fees"));
  const [agreement, path] = [data?.agreement, gamePath(game, "/agreement")];
  return (
    <>
      <Complaint text={failure} />
      {data && agreement && <Prices fees={agreement.arrears > 0 ? data.fees : agreement.fees} />}
      {data && agreement && agreement.arrears > 0 && <Agreeing game={game} tariff={data} onDone={onDone} />}
      {agreement?.arrears === 0 && (
        <Form
          action="Set the cap"
          onSubmit={(fields) => call("PATCH", path, { body: capOf(fields) }).then(onDone)}
        >
          <p>
            This month they have taken {credits(agreement.spent)}.
            {agreement.renewsAt && ` The next is due on ${dateOf(agreement.renewsAt)}.`}
          </p>
          <CapField cap={agreement.cap} />
        </Form>
      )}
      <Act kind="danger" onClick={() => call("DELETE", path).then(onDone)}>
        Cancel all its fees
      </Act>
    </>
  );
}
