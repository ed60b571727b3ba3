// A still picture of a match's first board or of its scene, drawn by the same renderer that plays it.

import { useRef } from "preact/hooks";
import { BoardCanvas } from "../../draw/canvas";
import type { GameInfo, View } from "../../protocol/generated";
import { useModule } from "../../ui/lazy";
import { pixelRatio, useSize } from "../../ui/screen";

/** The width of the rim that the stylesheet puts round the board. */
const RIM = 4;
const LARGEST = 120;

/** A game's own picture, or else one from a few moves into a match. */
export function Cover({ info }: { info: GameInfo | null }) {
  if (!info?.cover) return <Picture view={info?.picture ?? null} pictures={info?.pictures ?? ""} />;
  return (
    <div class="picture">
      <img src={info.pictures + info.cover.split("/").map(encodeURIComponent).join("/")} alt="" />
    </div>
  );
}

export function Picture({
  view,
  pictures,
  board: number = 0,
}: {
  view: View | null;
  pictures: string;
  board?: number;
}) {
  const element = useRef<HTMLDivElement>(null);
  const room = useSize(element);
  const board = view?.boards[number];
  const scene = view?.scene;
  const world = useModule(Boolean(scene), () => import("../../world/still"));
  const drawn = () => {
    if (scene && world && room.width > 0) {
      return (
        <world.Still
          scene={scene}
          pictures={pictures}
          width={Math.floor(room.width) - 2 * RIM}
          height={Math.floor(room.height) - 2 * RIM}
        />
      );
    }
    if (!board || room.width === 0) return null;
    const [across, down] = [room.width - 2 * RIM, room.height - 2 * RIM];
    const fitting = Math.min(LARGEST, across / board.width, down / board.height);
    const size = Math.max(1, Math.floor(fitting * pixelRatio.value)) / pixelRatio.value;
    const window = {
      x: 0,
      y: 0,
      width: Math.min(across, board.width * size),
      height: Math.min(down, board.height * size),
    };
    const camera = { grid: board, size, flipped: false, window };
    return <BoardCanvas board={board} camera={camera} pictures={pictures} accents={[]} coordinates={false} />;
  };
  return (
    <div ref={element} class={`picture ${board || scene ? "" : "boardless"}`}>
      {drawn()}
    </div>
  );
}
