// What an exported game has in place of invitations: a new match, and bots to play against.

import { useState } from "preact/hooks";
import { reasonOf } from "../net/http";
import { STRENGTHS } from "../net/seats";
import type { Match } from "../play/match";
import { type Choice, Options } from "../play/options";
import type { Strength, Table } from "../protocol/generated";
import { Dialog } from "../ui/dialog";
import { IconButton } from "../ui/icon";
import { current } from "./about";

export function NewGame() {
  const [isOpen, setOpen] = useState(false);
  const [refusal, setRefusal] = useState("");
  const { host } = current;
  if (!host) return null;
  const start = (choice: Choice) => {
    try {
      host.start(choice);
    } catch (error) {
      setRefusal(reasonOf(error));
    }
  };
  return (
    <>
      {host.isUnkept.value && (
        <span
          class="watching muted"
          role="alert"
          title="This browser has no room for the match, so a reload would lose it."
        >
          Not saved
        </span>
      )}
      <IconButton icon="restart" label="New game" onClick={() => setOpen(true)} />
      {isOpen && (
        <Dialog title="New game" onClose={() => setOpen(false)}>
          <p class="muted">It takes the place of this one.</p>
          <Options game={host.about.info} start={start} />
          {refusal && (
            <p role="alert" class="complaint">
              {refusal}
            </p>
          )}
        </Dialog>
      )}
    </>
  );
}

export function Opponents({ match, table }: { match: Match; table: Table }) {
  if (current.host?.about.info.world || table.seats.length < 2) return null;
  const play = async (strength: Strength) => {
    const free = table.seats.filter(({ taken }) => !taken).map(({ name }) => name);
    const own = match.held.value.size === 0 && free.shift();
    if (own) await match.sit(own);
    for (const seat of free) await match.addBot(seat, strength);
  };
  return (
    <section class="card invitation" aria-label="Opponents">
      <h2>Play against the computer</h2>
      <div class="row strengths">
        {STRENGTHS.map((strength) => (
          <button key={strength} type="button" class="button" onClick={() => play(strength)}>
            {strength}
          </button>
        ))}
      </div>
      <p class="muted">Or take every seat, and play with friends at this screen.</p>
    </section>
  );
}
