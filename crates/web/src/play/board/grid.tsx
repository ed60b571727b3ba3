// The ARIA grid that lies over a board's canvas: what pointers hit, keyboards walk and screen readers read.

// biome-ignore-all lint/a11y/useSemanticElements: a table cannot place a few cells of a very large board.
// biome-ignore-all lint/a11y/useFocusableInteractive: in a grid, the cells take the focus and rows do not.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { type Camera, type Point, turned, visibleSpan } from "../../draw/camera";
import { keyOf, placeOf } from "../../draw/tiles";
import type { BoardView } from "../../protocol/generated";
import { tileWords } from "../words";
import { tileOf, watchForDrag } from "./drag";
import type { Hand } from "./hand";

/** A board of more tiles than this has elements only for those in view. */
export const MOST_CELLS = 4096;
const PAGE = 8;

/** The cursor's row and column are always there, or scrolling would take the focus away. */
function lines(from: number, to: number, cursor: number): number[] {
  const all = Array.from({ length: to - from }, (_, index) => from + index);
  return cursor < from ? [cursor, ...all] : cursor >= to ? [...all, cursor] : all;
}

function stepFor({ key, ctrlKey }: KeyboardEvent): Point | undefined {
  const far = Number.MAX_SAFE_INTEGER;
  const steps: Record<string, Point> = {
    ArrowLeft: { x: -1, y: 0 },
    ArrowRight: { x: 1, y: 0 },
    ArrowUp: { x: 0, y: -1 },
    ArrowDown: { x: 0, y: 1 },
    PageUp: { x: 0, y: -PAGE },
    PageDown: { x: 0, y: PAGE },
    Home: { x: -far, y: ctrlKey ? -far : 0 },
    End: { x: far, y: ctrlKey ? far : 0 },
  };
  return steps[key];
}

interface Props {
  board: BoardView;
  camera: Camera;
  hand: Hand;
  /** Where the keyboard starts, until it has been somewhere. */
  start: Point;
  /** The board is seen from too far to point at a tile. */
  far: boolean;
}

export function Grid({ board, camera, hand, start, far }: Props) {
  const element = useRef<HTMLDivElement>(null);
  const walked = useRef(false);
  const [visited, setVisited] = useState<Point | null>(null);
  const within = ({ x, y }: Point) => ({
    x: Math.max(0, Math.min(board.width - 1, x)),
    y: Math.max(0, Math.min(board.height - 1, y)),
  });
  const cursor = turned(camera, within(visited ?? start));
  const whole = { left: 0, top: 0, right: board.width, bottom: board.height };
  const none = { left: 0, top: 0, right: 0, bottom: 0 };
  const span = board.width * board.height <= MOST_CELLS ? whole : far ? none : visibleSpan(camera);
  const px = (tiles: number) => `${tiles * camera.size}px`;
  const selected = hand.selected.value;
  const { moves } = hand.choices.value;

  useLayoutEffect(() => {
    if (walked.current) element.current?.querySelector<HTMLElement>('[tabindex="0"]')?.focus();
    walked.current = false;
  });

  const onKeyDown = (event: KeyboardEvent) => {
    const [step, tile] = [stepFor(event), tileOf(event.target)];
    if (event.altKey || event.metaKey || tile === undefined) return;
    if (step) {
      walked.current = true;
      setVisited((at) => {
        const { x, y } = at ? turned(camera, within(at)) : cursor;
        return turned(camera, within({ x: x + step.x, y: y + step.y }));
      });
    } else if (event.key === "Enter" || event.key === " ") {
      if (!event.repeat) hand.press(tile);
    } else if (event.key === "Escape") hand.release();
    else return;
    event.preventDefault();
  };

  const cell = (column: number, row: number) => {
    const point = turned(camera, { x: column, y: row });
    const tile = keyOf(board.name, point);
    return (
      <div
        key={tile}
        role="gridcell"
        class={moves.has(tile) ? "draggable" : undefined}
        style={{ left: px(column), width: px(1) }}
        data-tile={tile}
        aria-colindex={column + 1}
        aria-label={tileWords(board, point)}
        aria-disabled={hand.canPress(tile) ? undefined : "true"}
        aria-selected={tile === selected ? "true" : undefined}
        tabIndex={column === cursor.x && row === cursor.y ? 0 : -1}
      />
    );
  };

  return (
    <div
      ref={element}
      role="grid"
      aria-label={board.name || "Board"}
      aria-rowcount={board.height}
      aria-colcount={board.width}
      style={{ width: px(board.width), height: px(board.height) }}
      onKeyDown={onKeyDown}
      onPointerDown={(event) => watchForDrag(hand, event, camera.size)}
      onFocusIn={({ target }) => {
        const tile = tileOf(target);
        if (tile !== undefined) setVisited(placeOf(tile));
      }}
      onClick={({ target }) => {
        const tile = tileOf(target);
        if (tile !== undefined) hand.press(tile);
      }}
    >
      {lines(span.top, span.bottom, cursor.y).map((row) => (
        <div
          key={turned(camera, { x: 0, y: row }).y}
          role="row"
          aria-rowindex={row + 1}
          style={{ top: px(row), height: px(1) }}
        >
          {lines(span.left, span.right, cursor.x).map((column) => cell(column, row))}
        </div>
      ))}
    </div>
  );
}
