// An account's entries in the ledger.

import { useEffect, useState } from "preact/hooks";
import { call } from "../../net/http";
import { Act } from "../../ui/forms";
import { Icon } from "../../ui/icon";
import { Panel, Row, Rows } from "../frame";
import type { Entry, PurseKind } from "../generated";
import { query } from "../paths";
import { dateOf } from "../words";

const PAGE = 100;

export const PURSES: Record<PurseKind, string> = {
  wallet: "Balance",
  earnings: "Earnings",
  held: "Held for withdrawal",
  operator: "The operator's",
  pool: "Members' pools",
  bank: "Bought, less refunds and withdrawals",
  grants: "Granted",
  unpaid: "Spent, and then refunded",
};

export function Statement({ latest }: { latest?: Entry[] }) {
  const [pages, setPages] = useState<Entry[][]>([]);
  useEffect(() => setPages([]), [latest?.[0]?.id]);
  const all = latest?.concat(...pages);
  const more = async () =>
    setPages([
      ...pages,
      await call<Entry[]>("GET", `/api/me/statement${query({ before: all?.at(-1)?.id })}`),
    ]);
  const tools = (
    <a class="button quiet" href="/api/me/statement.csv" download>
      <Icon name="download" /> CSV
    </a>
  );
  return (
    <Panel title="Statement" tools={tools}>
      <Rows items={all} none="Nothing has come or gone yet.">
        {({ id, createdAt, note, purse, game, amount, balance }) => (
          <Row
            key={id}
            name={note}
            note={`${dateOf(createdAt)} · ${PURSES[purse]}${game ? ` in ${game}` : ""}: ${balance.toLocaleString("en")}`}
          >
            <b class={amount > 0 ? "gain" : undefined}>
              {amount.toLocaleString("en", { signDisplay: "always" })}
            </b>
          </Row>
        )}
      </Rows>
      {(pages.at(-1) ?? latest)?.length === PAGE && <Act onClick={more}>Older</Act>}
    </Panel>
  );
}
