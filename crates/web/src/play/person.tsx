// Another player's name, as a button that offers what can be done about them.

import { useState } from "preact/hooks";
import { account } from "../net/me";
import { isExported } from "../net/place";
import { displayName } from "../net/seats";
import { useModule } from "../ui/lazy";
import type { Match } from "./match";

interface Props {
  match: Match;
  name: string;
  /** Whether it is an account's name. */
  isMember: boolean;
}

export function Person({ match, name, isMember }: Props) {
  const [isOpen, setOpen] = useState(false);
  const module = useModule(isOpen, async () => (isExported ? undefined : import("../site/people/person")));
  if (isExported || name === (account.value?.name ?? displayName.value) || match.held.value.has(name))
    return <bdi>{name}</bdi>;
  return (
    <>
      <button type="button" class="person" title={`About ${name}`} onClick={() => setOpen(true)}>
        <bdi>{name}</bdi>
      </button>
      {isOpen && module && (
        <module.PersonDialog
          name={name}
          isMember={isMember}
          matchId={match.id}
          onClose={() => setOpen(false)}
        />
      )}
    </>
  );
}
