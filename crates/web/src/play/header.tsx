// The bar above a match: its title, who is watching, and the tools that are seldom needed.

import { useState } from "preact/hooks";
import { NewGame } from "../export/choices";
import { isExported } from "../net/place";
import type { Table } from "../protocol/generated";
import { Brand } from "../ui/brand";
import { Dialog } from "../ui/dialog";
import { Icon, IconButton } from "../ui/icon";
import { fourColours, toggleColours } from "../world/cards/suits";
import type { Viewpoint } from "./board/viewpoint";
import { Invite } from "./invite";
import type { Match } from "./match";

export function Header({ match, table, viewpoint }: { match: Match; table: Table; viewpoint: Viewpoint }) {
  const [dialog, setDialog] = useState<"invite" | "resign" | null>(null);
  const close = () => setDialog(null);
  const [view, seat, zoomed] = [match.view.value, match.seat.value, viewpoint.zoomed.value];
  const playing =
    !view?.result &&
    (!view?.scene || view.scene.sight.turns) &&
    view?.seats.some(({ name, out }) => name === seat && !out);
  // Someone who has just arrived, and has yet to sit down, is no audience to themselves.
  const alone = seat === null && table.spectators === 1 && table.seats.some(({ taken }) => !taken);

  return (
    <header class="bar">
      <Brand />
      <h1 class="clipped">{table.title}</h1>
      {table.rated && <span class="watching muted">Rated</span>}
      {table.spectators > 0 && !alone && (
        <span class="watching muted">
          <Icon name="eye" />
          <span>
            {table.spectators} <span class="word">watching</span>
          </span>
        </span>
      )}
      {zoomed !== null && (
        <IconButton
          icon={zoomed ? "zoomOut" : "zoomIn"}
          label={zoomed ? "Show the whole board" : "Zoom in"}
          onClick={() => {
            viewpoint.zoom.value = !zoomed;
          }}
        />
      )}
      {view?.boards.length !== 0 && (
        <IconButton icon="flip" label="Flip the board" onClick={viewpoint.flip} />
      )}
      {view?.scene?.things.some(({ card }) => card?.playing) && (
        <IconButton
          icon="palette"
          label={fourColours.value ? "Two-colour suits" : "Four-colour suits"}
          onClick={toggleColours}
        />
      )}
      {isExported ? (
        <NewGame />
      ) : (
        <IconButton icon="invite" label="Invite" onClick={() => setDialog("invite")} />
      )}
      {playing && <IconButton icon="flag" label="Resign" onClick={() => setDialog("resign")} />}

      {dialog === "invite" && (
        <Dialog
          title={table.seats.every(({ taken }) => taken) ? "Invite someone to watch" : "Invite a friend"}
          onClose={close}
        >
          <Invite match={match} />
        </Dialog>
      )}
      {dialog === "resign" && playing && seat && (
        <Dialog title={`Resign as ${seat}?`} onClose={close}>
          <p>You will be out of this match for good.</p>
          <div class="row">
            <button type="button" class="button" onClick={close}>
              Keep playing
            </button>
            <button
              type="button"
              class="button danger"
              onClick={() => {
                close();
                void match.resign(seat);
              }}
            >
              Yes, resign
            </button>
          </div>
        </Dialog>
      )}
    </header>
  );
}
