// Invitations, messages and payments, which show over whatever page is open.

import "./callers.css";
import { call, pagePath } from "../../net/http";
import { account, refreshMe } from "../../net/me";
import { PATH } from "../../net/place";
import { IconButton } from "../../ui/icon";
import { Trades } from "../money/trades";
import { ChatButton, ChatWindow, partner } from "./chat";

const SHOWN = 3;

export const decline = (id: number) => call("DELETE", `/api/invitations/${id}`).finally(refreshMe);

export function Callers() {
  // The list of matches has them all.
  const invitations =
    account.value?.invitations.filter(({ matchId }) => PATH !== pagePath(matchId) && PATH !== "/me") ?? [];
  const unread = account.value?.unread.filter(({ from }) => from !== partner.value) ?? [];
  return (
    <aside class="callers" aria-label="For you" aria-live="polite">
      {invitations.slice(0, SHOWN).map(({ id, from, title, matchId }) => (
        <div key={id} class="card">
          <span>
            <b>{from}</b> invites you to <b>{title}</b>
          </span>
          <a class="button primary" href={pagePath(matchId)}>
            Join
          </a>
          <IconButton
            icon="close"
            label={`Decline ${from}'s invitation`}
            onClick={() => decline(id).catch(() => {})}
          />
        </div>
      ))}
      {unread.slice(0, SHOWN).map(({ id, from, text }) => (
        <div key={id} class="card">
          <span class="clipped">
            <b>{from}:</b> {text}
          </span>
          <ChatButton name={from} />
          <IconButton
            icon="close"
            label={`Dismiss ${from}'s message`}
            onClick={() => call("GET", `/api/messages/${encodeURIComponent(from)}`).catch(() => {})}
          />
        </div>
      ))}
      {account.value?.money && <Trades trades={account.value.money.trades} />}
      {account.value && partner.value && <ChatWindow key={partner.value} name={partner.value} />}
    </aside>
  );
}
