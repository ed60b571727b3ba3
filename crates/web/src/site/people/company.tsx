// Finding players for a match without sending its link: buddies, and the lobby.

import { useState } from "preact/hooks";
import { HandleCanvas } from "../../draw/canvas";
import { call } from "../../net/http";
import { account } from "../../net/me";
import type { Match } from "../../play/match";
import { Act } from "../../ui/forms";
import { Icon } from "../../ui/icon";

/** Those who are online come first. */
const OFFERED = 8;

export function Company({ match }: { match: Match }) {
  const [invited, setInvited] = useState<string[]>([]);
  const table = match.table.value;
  if (!table?.seats.some(({ taken }) => !taken) || match.view.value?.result) return null;
  const buddies =
    account.value?.people.filter(
      ({ name, isAsked, isAsking }) =>
        isAsked && isAsking && table.seats.every(({ player }) => player !== name),
    ) ?? [];
  const invite = async (to: string) => {
    await call("POST", "/api/invitations", { body: { to, matchId: match.id } });
    setInvited((names) => [...names, to]);
  };
  return (
    <div class="wide">
      <label class="check">
        <input
          type="checkbox"
          checked={Boolean(table.public)}
          onChange={({ currentTarget }) => match.setPublic(currentTarget.checked)}
        />
        List it in the lobby
      </label>
      {buddies.length > 0 && (
        <div class="row">
          {buddies.slice(0, OFFERED).map(({ name, handle, isOnline }) => (
            <Act key={name} kind="quiet" onClick={() => invite(name)}>
              {invited.includes(name) ? <Icon name="check" /> : <HandleCanvas face={handle} size={20} />}
              <span class={`presence ${isOnline ? "online" : ""}`}>
                {invited.includes(name) ? "Invited" : "Invite"} {name}
              </span>
            </Act>
          ))}
        </div>
      )}
    </div>
  );
}
