// All of a match's boards, laid out in the room that there is, with the piece that is being dragged.

import { useLayoutEffect, useRef } from "preact/hooks";
import { LookCanvas } from "../../draw/canvas";
import { placeOf } from "../../draw/tiles";
import type { View } from "../../protocol/generated";
import { pixelRatio, useSize } from "../../ui/screen";
import { Cover } from "../cover";
import { Log } from "../log";
import type { Match } from "../match";
import { lookUp } from "../words";
import { Board } from "./board";
import { MOST_CELLS } from "./grid";
import type { Hand } from "./hand";
import { CAPTION, FRAME, GAP, layOut } from "./layout";
import type { Viewpoint } from "./viewpoint";

/** Tiles of fewer CSS pixels than these are hard to hit, and impossible to. */
const SMALL = 26;
const TINY = 10;

function Dragged({ match, hand }: { match: Match; hand: Hand }) {
  const [drag, selected] = [hand.drag.value, hand.selected.value];
  const piece = selected !== null && lookUp(match.shown.value, selected).piece;
  if (!drag || !piece) return null;
  return (
    <div class="dragged" style={{ left: `${drag.x}px`, top: `${drag.y}px` }}>
      <LookCanvas
        look={piece.look}
        size={Math.max(48, drag.size * 1.15)}
        pictures={match.table.value?.pictures ?? ""}
      />
    </div>
  );
}

interface Props {
  match: Match;
  view: View;
  hand: Hand;
  viewpoint: Viewpoint;
}

export function Boards({ match, view, hand, viewpoint }: Props) {
  const element = useRef<HTMLDivElement>(null);
  const room = useSize(element);
  const boards = hand.dropped.value ?? view.boards;

  // The boards last picked on stay the large ones, so that the layout does not change with every turn.
  const wanted = useRef(new Set<string>());
  const { tiles, moves } = hand.choices.value;
  const picks = [...tiles.keys(), ...[...moves].flatMap(([from, endings]) => [from, ...endings.keys()])];
  if (picks.length) wanted.current = new Set(picks.map((key) => placeOf(key).board));
  const captioned = boards.some(({ name }) => name);
  const plans = boards.map(({ name, width, height }) => ({
    width,
    height,
    named: captioned,
    wanted: wanted.current.has(name),
  }));

  const ratio = pixelRatio.value;
  // Judged by the window, not the room: the room follows the zoom, and the two would chase each other.
  const { whole } = layOut(plans, { width: room.width, height: innerHeight * 0.7 }, ratio, false);
  const vast = whole < TINY || boards.some(({ width, height }) => width * height > MOST_CELLS);
  const zoomed = room.width > 0 && (vast || whole < SMALL) ? (viewpoint.zoom.value ?? vast) : null;
  const layout = layOut(plans, room, ratio, zoomed === true);
  const natural = layOut(plans, { width: room.width, height: innerHeight }, ratio, zoomed === true).height;
  useLayoutEffect(() => {
    viewpoint.zoomed.value = zoomed;
  });
  const zoomIn = () => {
    viewpoint.zoom.value = true;
  };

  const covered = match.hotseat.covered.value;
  const style = {
    "--natural": `${boards.length ? Math.ceil(natural) : 260}px`,
    "--frame": `${FRAME}px`,
    "--gap": `${GAP}px`,
    "--caption": `${captioned ? CAPTION : 0}px`,
  };
  const drawn = boards.map((board, index) => {
    const fit = layout.fits[index];
    return (
      fit && (
        <Board
          key={board.name}
          board={board}
          marks={view.marks}
          pictures={match.table.value?.pictures ?? ""}
          fit={fit}
          flipped={viewpoint.flipped.value}
          hand={hand}
          zoomIn={zoomed === false && vast ? zoomIn : undefined}
        />
      )
    );
  });
  const rows = Array.from({ length: Math.ceil(drawn.length / layout.columns) }, (_, row) => (
    <div key={row} class="shelf">
      {drawn.slice(row * layout.columns, (row + 1) * layout.columns)}
    </div>
  ));

  return (
    <div ref={element} class={`boards ${match.past.value ? "past" : ""}`} style={style}>
      {covered && <Cover match={match} view={view} />}
      {!covered && room.width > 0 && rows}
      {!covered && boards.length === 0 && <Log lines={view.log} class="card story" />}
      <Dragged match={match} hand={hand} />
    </div>
  );
}
