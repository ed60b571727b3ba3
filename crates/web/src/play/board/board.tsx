// One board of a match: its canvas, with the grid over it, in a frame that scrolls when it is zoomed.

import { useComputed } from "@preact/signals";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { type Camera, isVisible, type Point, turned } from "../../draw/camera";
import { BoardCanvas } from "../../draw/canvas";
import type { Accent } from "../../draw/scene";
import { placeOf } from "../../draw/tiles";
import type { BoardView } from "../../protocol/generated";
import { Grid } from "./grid";
import type { Hand } from "./hand";
import type { Fit } from "./layout";

/** On a smaller board nobody needs coordinates to find a tile. */
const NAMED_TILES = 5;

interface Props {
  board: BoardView;
  marks: string[];
  pictures: string;
  fit: Fit;
  flipped: boolean;
  hand: Hand;
  /** Set while tiles are too small to hit, when a click zooms in instead. */
  zoomIn?: () => void;
}

export function Board({ board, marks, pictures, fit, flipped, hand, zoomIn }: Props) {
  const scroller = useRef<HTMLDivElement>(null);
  const aimed = useRef<Point>(null);
  const [scroll, setScroll] = useState({ x: 0, y: 0 });
  const dragging = useComputed(() => hand.drag.value !== null).value;
  const { size, width, height } = fit;
  const scrolls = board.width * size > width || board.height * size > height;
  const window = { ...(scrolls ? scroll : { x: 0, y: 0 }), width, height };
  const camera: Camera = { grid: board, size, flipped, window };

  const choices = hand.choices.value;
  const selected = hand.selected.value;
  const here = (kind: Accent["kind"], keys: Iterable<string> = []): Accent[] =>
    [...keys].map(placeOf).flatMap(({ board: name, x, y }) => (name === board.name ? { kind, x, y } : []));
  const marked = here("mark", marks);
  const chosen = here(
    "selected",
    [selected, hand.sent.value].filter((tile) => tile !== null),
  );
  // Kept between renders, since scrolling renders, and every tile of a large board may be a hint.
  const hints = useMemo(
    () =>
      selected === null
        ? [...here("pick", choices.tiles.keys()), ...here("source", choices.moves.keys())]
        : here("pick", choices.moves.get(selected)?.keys()),
    [choices, selected],
  );

  // A board that scrolls keeps the play in view, but stays put while any of it already is.
  const sights = hints.length ? hints : marked;
  useLayoutEffect(() => {
    const isSeen = (point: Point) => isVisible(camera, point);
    const target = aimed.current ?? (sights.some(isSeen) ? undefined : sights[0]);
    aimed.current = null;
    if (!scrolls || !scroller.current) return;
    if (target) {
      const { x, y } = turned(camera, target);
      scroller.current.scrollTo((x + 0.5) * size - width / 2, (y + 0.5) * size - height / 2);
    }
    setScroll({ x: scroller.current.scrollLeft, y: scroller.current.scrollTop });
  }, [scrolls, flipped, sights[0]?.x, sights[0]?.y]);

  const aim = (event: MouseEvent) => {
    const box = scroller.current?.getBoundingClientRect();
    // A click with no count is a screen reader's, which has no trouble with small tiles.
    if (!zoomIn || !box || event.detail === 0) return;
    event.stopPropagation();
    const [x, y] = [(event.clientX - box.left) / size, (event.clientY - box.top) / size];
    aimed.current = turned(camera, { x: Math.floor(x), y: Math.floor(y) });
    zoomIn();
  };

  return (
    <figure class="board">
      {board.name && <figcaption>{board.name}</figcaption>}
      <div class="frame">
        <BoardCanvas
          board={board}
          camera={camera}
          pictures={pictures}
          accents={[...marked, ...chosen, ...hints]}
          coordinates={Math.max(board.width, board.height) >= NAMED_TILES && size >= 24}
          lifted={dragging ? chosen[0] : undefined}
          instant={hand.dropped.value !== null}
        />
        <div
          ref={scroller}
          class={`window ${scrolls ? "scrolls" : ""} ${zoomIn ? "far" : ""}`}
          onClickCapture={aim}
          onScroll={({ currentTarget }) =>
            setScroll({ x: currentTarget.scrollLeft, y: currentTarget.scrollTop })
          }
        >
          <Grid
            board={board}
            camera={camera}
            hand={hand}
            far={zoomIn !== undefined}
            start={hints[0] ?? { x: 0, y: 0 }}
          />
        </div>
      </div>
    </figure>
  );
}
