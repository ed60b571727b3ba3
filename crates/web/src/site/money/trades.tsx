// The site's own dialog for a payment. It shows the visitor's balance, which no game knows, and covers the whole page.

import { useEffect, useRef, useState } from "preact/hooks";
import { HandleCanvas } from "../../draw/canvas";
import { call } from "../../net/http";
import { account, refreshMe } from "../../net/me";
import { Dialog } from "../../ui/dialog";
import { Complaint, Field, Form, Opener, useAttempt } from "../../ui/forms";
import { Icon, IconButton } from "../../ui/icon";
import type { Proposal, TradeEntry } from "../generated";
import { Amount, credits } from "./credits";

/** A click or a key that was meant for the game must not agree. */
const UNARMED = 1000;
const TOLD = 6000;

const answer = (id: number, agrees: boolean) =>
  call(agrees ? "PUT" : "DELETE", `/api/trades/${id}`).finally(refreshMe);

const otherOf = ({ other }: TradeEntry) => other ?? "this site";

function TradeDialog({ trade }: { trade: TradeEntry }) {
  const { id, isPaying, game, amount, note, funds, hasAgreed, otherHasAgreed, millisLeft } = trade;
  const { isBusy, failure, attempt } = useAttempt();
  const [opened] = useState(() => ({ at: Date.now(), ends: Date.now() + millisLeft }));
  const [now, setNow] = useState(opened.at);
  useEffect(() => {
    const timer = setInterval(() => {
      setNow(Date.now());
      if (Date.now() > opened.ends) void refreshMe();
    }, UNARMED / 2);
    return () => clearInterval(timer);
  }, []);
  const isShort = isPaying && funds < amount;
  const cancel = () => attempt(() => answer(id, false));
  return (
    <div class="teller">
      <Dialog title="Clixmaker payment" onClose={cancel}>
        {account.value && (
          <p class="holder">
            <HandleCanvas face={account.value.handle} size={36} />
            <span>
              <b>{account.value.name}</b>, you have <b>{credits(funds)}</b>
            </span>
            <Icon name="lock" />
          </p>
        )}
        <p class="sum">
          {isPaying ? "Pay" : "Receive"} <strong>{credits(amount)}</strong> {isPaying ? "to" : "from"}{" "}
          <b>{otherOf(trade)}</b>
        </p>
        {(note || game) && (
          <p class="muted">
            {game ? <bdi>{game}</bdi> : "The note"} says:{" "}
            <q>
              <bdi>{note || "nothing more"}</bdi>
            </q>
          </p>
        )}
        {isShort && (
          <p class="complaint">
            You need {credits(amount - funds)} more.{" "}
            <a href="/me/wallet" target="_blank" rel="noopener">
              Open your wallet
            </a>
          </p>
        )}
        <Complaint text={failure} />
        <div class="row">
          <button type="button" class="button" autofocus onClick={cancel}>
            Cancel
          </button>
          {!hasAgreed && (
            <button
              type="button"
              class="button primary"
              disabled={isShort || isBusy || now - opened.at < UNARMED}
              onClick={() => attempt(() => answer(id, true))}
            >
              {isPaying ? "Agree and pay" : "Agree"}
            </button>
          )}
          <span class="muted">
            {hasAgreed && !otherHasAgreed && `Waiting for ${otherOf(trade)}. `}
            {Math.max(0, Math.ceil((opened.ends - now) / 1000))} s left
          </span>
        </div>
      </Dialog>
    </div>
  );
}

function Receipt({ trade, onClose }: { trade: TradeEntry; onClose(): void }) {
  const { state, isPaying, amount } = trade;
  useEffect(() => {
    const timer = setTimeout(onClose, TOLD);
    return () => clearTimeout(timer);
  }, []);
  const [payer, payee] = isPaying ? ["You", otherOf(trade)] : [otherOf(trade), "you"];
  return (
    <div class="card receipt">
      <span>
        {state === "paid"
          ? `${payer} paid ${payee} ${credits(amount)}.`
          : `The payment ${state === "expired" ? "timed out" : "was cancelled"}. No credits moved.`}
      </span>
      <IconButton icon="close" label="Dismiss" onClick={onClose} />
    </div>
  );
}

/** One that another user has asked for waits as a card, so that nobody can interrupt a game with it. */
export function Trades({ trades }: { trades: TradeEntry[] }) {
  const [wanted, setWanted] = useState<number>();
  const [dismissed, setDismissed] = useState<number[]>([]);
  const met = useRef(new Set<number>()).current;
  const open = trades.filter(({ state }) => state === "open");
  for (const { id } of open) met.add(id);
  const shown = open.find(({ id, isUnbidden }) => !isUnbidden || id === wanted);
  const ended = trades.filter(({ id, state }) => state !== "open" && met.has(id) && !dismissed.includes(id));
  const soonest = Math.min(...open.map(({ millisLeft }) => millisLeft));
  useEffect(() => {
    const timer = open.length > 0 ? setTimeout(refreshMe, soonest + 100) : undefined;
    return () => clearTimeout(timer);
  }, [soonest]);
  return (
    <>
      {shown && <TradeDialog key={shown.id} trade={shown} />}
      {open
        .filter((trade) => trade !== shown && trade.isUnbidden)
        .map(({ id, other, isPaying, amount }) => (
          <div key={id} class="card">
            <span>
              <b>{other}</b> {isPaying ? "asks you for" : "offers you"} <b>{credits(amount)}</b>
            </span>
            <button type="button" class="button primary" onClick={() => setWanted(id)}>
              Look
            </button>
            <IconButton
              icon="close"
              label={`Decline ${other}'s payment`}
              onClick={() => answer(id, false).catch(() => {})}
            />
          </div>
        ))}
      {ended.map((trade) => (
        <Receipt key={trade.id} trade={trade} onClose={() => setDismissed((old) => [...old, trade.id])} />
      ))}
    </>
  );
}

/** Without `other`, it asks for a name. */
export function PayButton({ other }: { other?: string }) {
  if (!account.value?.money) return null;
  const ways: [string, string][] = [
    ["pay", "I pay them"],
    ["ask", "They pay me"],
  ];
  return (
    <Opener
      title={other ? `Credits with ${other}` : "Pay, or ask to be paid"}
      label="Pay or ask"
      kind="quiet"
    >
      {(close) => (
        <Form
          action="Go on"
          onSubmit={({ text }) => {
            const body: Proposal = {
              other: other ?? text("other").trim(),
              isPaying: text("way") === "pay",
              amount: Number(text("amount")),
              note: text("note"),
            };
            return call("POST", "/api/trades", { body }).then(close).then(refreshMe);
          }}
        >
          {!other && <Field label="The other player" name="other" />}
          <Field label="Who pays" name="way" choices={ways} />
          <Amount />
          <Field label="What for" name="note" isOptional hint="Nothing moves until you have both agreed." />
        </Form>
      )}
    </Opener>
  );
}
