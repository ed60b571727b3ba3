// Draws what lies under the pieces: tiles, fog, scenery, text and coordinates.

import type { TileView } from "../protocol/generated";
import { FONT, picture } from "./art";
import { type Point, spotOf, turned, visibleSpan, visibleTiles } from "./camera";
import { ink, isDark } from "./color";
import { drawBadge, drawLook, type Pen, type Spot, write } from "./look";
import { boardColor, facing, groundColor, type Scene, themeOf } from "./scene";
import { columnName, rowName, tileAt } from "./tiles";
import { drawTrack, reachOf } from "./tracks";

/** Pixels that a tile needs before lines and writing on it are more than noise. */
const DETAILED = 14;

/** A board with no colours or picture of its own is drawn as separate, rounded tiles. */
const isLoose = ({ board, camera }: Scene) =>
  !board.colors.length && !board.background && camera.size >= DETAILED;

/** Begins a path round a tile, this many pixels inside its edge. */
export function outlineTile(pen: Pen, scene: Scene, { x, y, size }: Spot, inset = 0): void {
  const loose = isLoose(scene);
  const half = size / 2 - inset - (loose ? Math.round(size * 0.022) || 0.5 : 0);
  pen.beginPath();
  if (loose) pen.roundRect(x - half, y - half, 2 * half, 2 * half, Math.max(0, size * 0.09 - inset));
  else pen.rect(x - half, y - half, 2 * half, 2 * half);
}

function drawBackground(pen: Pen, { board, camera, pictures }: Scene): boolean {
  const image = board.background && picture(pictures, board.background);
  if (!image) return false;
  const [width, height] = [board.width * camera.size, board.height * camera.size];
  pen.save();
  pen.translate(width / 2 - camera.window.x, height / 2 - camera.window.y);
  if (camera.flipped) pen.rotate(Math.PI);
  pen.drawImage(image, -width / 2, -height / 2, width, height);
  pen.restore();
  return true;
}

function drawMist(pen: Pen, { x, y, size }: Spot): void {
  pen.beginPath();
  for (const shift of [-0.22, 0, 0.22]) {
    const reach = (0.3 - Math.abs(shift) * 0.7) * size;
    pen.moveTo(x + shift * size - reach, y + shift * size + reach);
    pen.lineTo(x + shift * size + reach, y + shift * size - reach);
  }
  pen.strokeStyle = "#ffffff14";
  pen.lineWidth = size * 0.07;
  pen.stroke();
}

function drawLines(pen: Pen, scene: Scene): void {
  const { size, window } = scene.camera;
  const span = visibleSpan(scene.camera);
  const width = Math.max(1, Math.round(size / 40));
  pen.fillStyle = isDark(boardColor(scene, { x: 0, y: 0 })) ? "#00000042" : "#00000021";
  for (let x = span.left + 1; x < span.right; x++) pen.fillRect(x * size - window.x, 0, width, window.height);
  for (let y = span.top + 1; y < span.bottom; y++) pen.fillRect(0, y * size - window.y, window.width, width);
}

export function drawTiles(pen: Pen, scene: Scene): void {
  const { board, camera } = scene;
  const theme = themeOf(scene);
  const fill = (point: Point, color: string) => {
    const spot = spotOf(camera, point);
    pen.fillStyle = color;
    if (isLoose(scene)) {
      outlineTile(pen, scene, spot);
      pen.fill();
    } else {
      // Much quicker than a path, and there may be 65,536 of them.
      pen.fillRect(spot.x - spot.size / 2, spot.y - spot.size / 2, spot.size, spot.size);
    }
  };
  // Bold gaps suit a few tiles, and would make a cage of many.
  const gap = board.width * board.height > 64 ? theme.seam : theme.gap;
  pen.fillStyle = isLoose(scene) ? gap : theme.tile;
  pen.fillRect(0, 0, camera.window.width, camera.window.height);
  if (isLoose(scene) || board.colors.length) {
    for (const point of visibleTiles(camera)) fill(point, boardColor(scene, point));
  }
  const pictured = drawBackground(pen, scene);
  for (const point of visibleTiles(camera)) {
    const tile = tileAt(board, point);
    const color = tile?.fog ? theme.fog : tile?.color;
    if (color) fill(point, color);
    if (tile?.fog && camera.size >= DETAILED) drawMist(pen, spotOf(camera, point));
  }
  if (!isLoose(scene) && !pictured && board.colors.length < 2 && camera.size >= DETAILED)
    drawLines(pen, scene);
}

/** Writes small in a corner of a tile: -1 is the left or the top, and 1 the right or the bottom. */
function writeInCorner(
  pen: Pen,
  scene: Scene,
  point: Point,
  corner: Point,
  text: string,
  share: number,
): void {
  const spot = spotOf(scene.camera, point);
  const ground = groundColor(scene, point, tileAt(scene.board, point));
  const size = Math.min(spot.size * 0.32, Math.max(9 * scene.ratio, spot.size * share));
  const margin = spot.size * (isLoose(scene) ? 0.42 : 0.46);
  pen.font = `700 ${size}px ${FONT}`;
  pen.textAlign = corner.x < 0 ? "left" : "right";
  const baseline = spot.y + corner.y * margin + (corner.y < 0 ? size * 0.72 : 0);
  // An edge in the tile's colour keeps the writing clear of the scenery.
  pen.strokeStyle = ground;
  pen.lineWidth = size / 5;
  if (!scene.board.background) pen.strokeText(text, spot.x + corner.x * margin, baseline, 2 * margin);
  pen.fillStyle = `${ink(ground)}b8`;
  pen.fillText(text, spot.x + corner.x * margin, baseline, 2 * margin);
}

function drawText(pen: Pen, scene: Scene, tile: TileView, text: string, crossed: boolean): void {
  const spot = spotOf(scene.camera, tile);
  const color = `${ink(groundColor(scene, tile, tile))}c8`;
  if (crossed || tile.look || tile.pieces?.length) {
    writeInCorner(pen, scene, tile, { x: -1, y: -1 }, text, 0.23);
  } else {
    write(pen, text, { ...spot, size: spot.size * 0.42 }, spot.size * 0.86, color);
  }
}

function drawCoordinates(pen: Pen, scene: Scene): void {
  const { board, camera } = scene;
  const span = visibleSpan(camera);
  const label = (column: number, row: number, corner: Point, name: (point: Point) => string) => {
    const point = turned(camera, { x: column, y: row });
    writeInCorner(pen, scene, point, corner, name(point), 0.15);
  };
  // On a board that scrolls, the last row and column may be cut off.
  const last = (start: number, length: number) => Math.floor((start + length) / camera.size) - 1;
  const bottom = Math.min(span.bottom - 1, last(camera.window.y, camera.window.height));
  const right = Math.min(span.right - 1, last(camera.window.x, camera.window.width));
  if (board.width > 1) {
    for (let x = span.left; x < span.right; x++)
      label(x, bottom, { x: -1, y: 1 }, (at) => columnName(board, at.x));
  }
  if (board.height > 1) {
    for (let y = span.top; y < span.bottom; y++)
      label(right, y, { x: 1, y: -1 }, (at) => rowName(board, at.y));
  }
}

export function drawScenery(pen: Pen, scene: Scene): void {
  const { board, camera, pictures } = scene;
  const tiles = [...visibleTiles(camera)].flatMap((point) => tileAt(board, point) ?? []);
  for (const tile of tiles) {
    if (!tile.look || reachOf(tile.look)) continue;
    const ground = groundColor(scene, tile, tile);
    drawLook(pen, facing(scene, tile.look), spotOf(camera, tile), { pictures, ground });
  }
  let tracks = 0;
  for (const { x, y, look } of board.tiles) {
    const reach = look && reachOf(look);
    if (!look || !reach) continue;
    const end = spotOf(camera, { x: x + reach[0], y: y + reach[1] });
    drawTrack(pen, look, spotOf(camera, { x, y }), end, tracks++);
    if (look.label) drawBadge(pen, look.label, spotOf(camera, { x, y }), 1);
  }
  if (camera.size < DETAILED) return;
  const written = tiles.filter((tile) => tile.text);
  // A track may cross the middle of any tile.
  for (const tile of written) drawText(pen, scene, tile, tile.text ?? "", tracks > 0);
  // Tiles that carry their own numbers need no others.
  if (scene.coordinates && written.length * 2 < board.width * board.height) drawCoordinates(pen, scene);
}
