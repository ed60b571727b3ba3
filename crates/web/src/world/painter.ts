// Draws one frame of a world: its levels and cells, its things on their way, and the dark beyond what is in sight.

import { ink } from "../draw/color";
import type { Pen } from "../draw/look";
import type { CardView, CellView, Pane, Rect, ThingView } from "../protocol/generated";
import type { Camera } from "./camera";
import { type Accent, drawCard, drawStack, drawTarget } from "./cards/draw";
import { type Chart, PAPER } from "./chart";
import { drawDrawing } from "./drawings";
import {
  type Axis,
  both,
  cellRect,
  covers,
  edge,
  end,
  grown,
  isTable,
  meets,
  middle,
  type Point,
  type Table,
  trackAt,
} from "./geometry";
import type { Glides } from "./glides";
import { drawAim, drawMissile } from "./missiles";
import { drawThing, type Easel, fillWith } from "./things";

/** What lies outside every level, and over what has not been seen. */
const VOID = "#14161c";
/** A solid cell that has neither a colour nor a look. */
const ROCK = "#57535b";
const MARK = "#f9c440";
/** The canvas's pixels to one of the fog's, which is what blurs its edge. */
const FOG_GRAIN = 12;
/** Lines that are closer than this, in the canvas's pixels, would only make the ground grey. */
const FINEST = 6;
/** The cells that the line of an aim is long. */
const AIM = 2.5;

const fog = document.createElement("canvas");

export interface Frame {
  chart: Chart;
  camera: Camera;
  glides?: Glides;
  /** On their way, in place of the chart's. */
  missiles?: ThingView[];
  aim?: { from: Point; degrees: number };
  pictures: string;
  ratio: number;
  /** With one, the rest of the canvas stays as it is. */
  part?: Rect;
  /** The ids of the things to put a ring round. */
  marked?: (number | undefined)[];
  /** Of a card or a stack, by its id. */
  accentOf?: (id: number) => Accent | undefined;
}

export class Painter {
  private readonly area: Rect;
  /** Of the area, what is painted. */
  private readonly part: Rect;
  private readonly scale: number;

  constructor(
    private readonly pen: Pen,
    private readonly frame: Frame,
  ) {
    this.area = frame.camera.area;
    this.part = frame.part ? grown(frame.part, 2 / frame.camera.scale) : this.area;
    this.scale = frame.camera.scale * frame.ratio;
  }

  private pixel = (axis: Axis, place: number) =>
    Math.round(place * this.scale) - Math.round(this.area.at[axis] * this.scale);

  /** On whole pixels, so that neighbours leave no seam. */
  private placed(rect: Rect): Rect {
    const at = both((axis) => this.pixel(axis, rect.at[axis]));
    return { at, size: both((axis) => this.pixel(axis, end(rect)[axis]) - at[axis]) };
  }

  private easel(ground: string): Easel {
    return {
      pen: this.pen,
      scale: this.scale,
      ratio: this.frame.ratio,
      pictures: this.frame.pictures,
      ground,
    };
  }

  private fill(rect: Rect, color: string): void {
    const { at, size } = this.placed(rect);
    this.pen.fillStyle = color;
    this.pen.fillRect(...at, ...size);
  }

  private clipped(rect: Rect | undefined, draw: () => void): void {
    this.pen.save();
    if (rect) {
      const { at, size } = this.placed(rect);
      this.pen.beginPath();
      this.pen.rect(...at, ...size);
      this.pen.clip();
    }
    draw();
    this.pen.restore();
  }

  /** Those that a mask has: the top, the bottom, the left and the right, from its lowest bit. */
  private sides(rect: Rect, mask: number, color: string, width: number): void {
    const [
      {
        at: [x, y],
        size: [across, down],
      },
      thick,
    ] = [this.placed(rect), Math.max(1, Math.round(width * this.scale))];
    const [left, top] = [x - (thick >> 1), y - (thick >> 1)];
    this.pen.fillStyle = color;
    if (mask & 1) this.pen.fillRect(left, top, across + thick, thick);
    if (mask & 2) this.pen.fillRect(left, top + down, across + thick, thick);
    if (mask & 4) this.pen.fillRect(left, top, thick, down + thick);
    if (mask & 8) this.pen.fillRect(left + across, top, thick, down + thick);
  }

  paint(): void {
    this.clipped(this.frame.part, () => this.paintAll());
  }

  private paintAll(): void {
    const { chart, glides } = this.frame;
    this.fill(
      grown(this.area, 2),
      chart.scene.sight.table && !chart.scene.sight.buttons ? (chart.level?.color ?? PAPER) : VOID,
    );
    const panes = chart.panes.filter(({ rect }) => meets(rect, this.part));
    const things = chart.things.filter(
      ({ rect, missile }) => !missile && meets(grown(rect, 2 * chart.scene.sight.unit), this.part),
    );
    for (const pane of panes) {
      this.clipped(pane.clip, () => {
        const color = pane.color ?? (pane === chart.panes[0] ? PAPER : undefined);
        if (color) this.fill(pane.rect, color);
        if (isTable(pane)) this.paintTable(pane);
        for (const thing of things)
          if (thing.kind === "scenery" && thing.pane === pane.id) this.paintThing(thing);
      });
    }
    for (const { grid, lines, rect } of panes)
      if (lines && !grid) this.sides(rect, 15, lines.color, lines.width);
    this.paintDoorLines();
    this.paintStacks();
    // A thing that glides into another level must not be cut off on its way.
    const clips = new Map(
      panes.filter(({ clip, rect }) => !covers(clip, rect)).map(({ id, clip }) => [id, clip]),
    );
    for (const thing of things) {
      if (thing.kind !== "scenery" && !(thing.card && glides?.isAloft(thing.id)))
        this.clipped(thing.clip ?? clips.get(thing.pane), () => this.paintThing(thing));
    }
    this.paintMissiles(clips);
    this.paintTargets();
    for (const thing of things) if (thing.card && glides?.isAloft(thing.id)) this.paintThing(thing);
    this.paintFog();
  }

  /** Not on whole pixels, so that a slow one does not judder. */
  private paintMissiles(clips: Map<number, Rect>): void {
    const { chart, glides, aim, missiles = chart.things.filter(({ missile }) => missile) } = this.frame;
    const easel = this.easel(chart.level?.color ?? PAPER);
    const onCanvas = (point: Point) => both((axis) => (point[axis] - this.area.at[axis]) * this.scale);
    for (const thing of missiles) {
      const rect = { at: onCanvas(thing.rect.at), size: both((axis) => thing.rect.size[axis] * this.scale) };
      this.clipped(clips.get(thing.pane), () => drawMissile(easel, thing, rect, (glides?.now ?? 0) / 1000));
    }
    if (aim) drawAim(easel, onCanvas(aim.from), aim.degrees, AIM * chart.scene.sight.unit * this.scale);
  }

  private paintStacks(): void {
    const { chart } = this.frame;
    for (const cell of chart.scene.cells) {
      const { stack, rect, pane } = cell;
      if (!stack || !rect) continue;
      const isLoose = chart.panes.find(({ id }) => id === pane)?.grid?.rows === 1;
      drawStack(this.easel(chart.level?.color ?? PAPER), cell, stack, this.placed(rect), isLoose);
    }
  }

  private paintTargets(): void {
    const { chart, accentOf } = this.frame;
    for (const { stack, rect } of chart.scene.cells) {
      if (!stack || !rect || accentOf?.(stack.id) !== "target") continue;
      const top = stack.owner ? undefined : chart.things.findLast(({ card }) => card?.stack === stack.id);
      drawTarget(this.easel(PAPER), this.placed(top?.rect ?? rect));
    }
  }

  private paintCard(thing: ThingView, card: CardView, rect: Rect): void {
    const { chart, glides, accentOf } = this.frame;
    const [easel, isLifted] = [this.easel(chart.level?.color ?? PAPER), glides?.isLifted(thing.id)];
    const stack = chart.scene.cells.find((cell) => cell.stack?.id === card.stack)?.stack;
    if (isLifted && stack?.endless) drawCard(easel, thing, card, this.placed(thing.rect));
    drawCard(easel, thing, card, this.placed(rect), isLifted ? "lifted" : accentOf?.(thing.id), stack);
  }

  private paintTable(table: Table): void {
    const cells = this.frame.chart
      .cellsIn(table, grown(this.part, table.grid.wallWidth))
      .filter(({ stack }) => !stack);
    const ground = table.color ?? this.frame.chart.groundAt(table.rect.at);
    const fillOf = ({ color, solid, look }: CellView) => color ?? (solid && !look ? ROCK : undefined);
    for (const cell of cells) {
      const fill = fillOf(cell);
      if (fill) this.fill(cellRect(table, cell), fill);
    }
    this.paintRules(table, cells);
    for (const cell of cells) {
      if (cell.look)
        fillWith(this.easel(fillOf(cell) ?? ground), cell.look, this.placed(cellRect(table, cell)), true);
    }
    const { walls, wallWidth, wallColor = ink(ground) } = table.grid;
    for (const cell of cells)
      if (cell.walls) this.sides(cellRect(table, cell), cell.walls, wallColor, wallWidth);
    if (walls) this.sides(table.rect, walls, wallColor, wallWidth);
  }

  /** The lines between rows and columns, but for where they would cross a merged cell. */
  private paintRules(table: Table, cells: CellView[]): void {
    const { pen, part: area } = this;
    const { lines, rect, grid } = table;
    if (!lines || (rect.size[0] / grid.columns) * this.scale < FINEST) return;
    const framed = cells.flatMap((cell) => cell.rect ?? []);
    pen.save();
    if (framed.length > 0) {
      const outer = cells.flatMap((cell) => (cell.part ? [] : (cell.rect ?? [])));
      pen.beginPath();
      for (const { at, size } of [grown(area, 1), ...outer.map((own) => grown(own, -lines.width))].map(
        (own) => this.placed(own),
      ))
        pen.rect(...at, ...size);
      pen.clip("evenodd");
    }
    for (const axis of [0, 1] as const) {
      for (
        let track = trackAt(table, axis, area.at[axis]);
        track <= trackAt(table, axis, end(area)[axis]) + 1;
        track++
      ) {
        const at = both((own) => (own === axis ? edge(table, axis, track) : rect.at[own]));
        this.sides({ at, size: rect.size }, axis ? 1 : 4, lines.color, lines.width);
      }
    }
    pen.restore();
    for (const cell of cells) if (cell.part) this.sides(cellRect(table, cell), 15, lines.color, lines.width);
  }

  private paintDoorLines(): void {
    const { chart, pictures } = this.frame;
    const levelOf = ({ rect }: ThingView): Pane | undefined =>
      chart.panes.findLast((pane) => !pane.grid && covers(pane.rect, rect));
    const doors = chart.things.flatMap((door) =>
      door.border?.line ? [[door.border.line, levelOf(door)] as const] : [],
    );
    for (const [path, level] of new Map(doors)) {
      if (level) drawDrawing(this.pen, pictures + path, this.placed(level.rect).at, this.scale);
    }
  }

  private paintThing(thing: ThingView): void {
    const { chart, glides, marked, ratio } = this.frame;
    const rect = glides?.rectOf(thing) ?? thing.rect;
    if (thing.card) this.paintCard(thing, thing.card, rect);
    const easel = this.easel(chart.groundAt(middle(rect)));
    if (thing.widget?.background && thing.widget.kind === "customMade")
      this.fill(rect, thing.widget.background);
    for (const part of thing.widget?.parts ?? []) this.paintThing(part);
    if (!thing.card) drawThing(easel, thing, this.placed(rect));
    if (!marked?.includes(thing.id)) return;
    const { at, size } = grown(this.placed(rect), (thing.border ? 7 : 1) * ratio);
    this.pen.beginPath();
    this.pen.roundRect(...at, ...size, 7 * ratio);
    this.pen.lineWidth = 2 * ratio;
    this.pen.strokeStyle = MARK;
    this.pen.stroke();
  }

  /** What was seen before is dim, and the rest is dark. */
  private paintFog(): void {
    const { chart, glides } = this.frame;
    const window = glides?.window ?? chart.scene.sight.window;
    if (covers(window, this.area) || covers(window, chart.bounds)) return;
    const { width, height } = this.pen.canvas;
    [fog.width, fog.height] = [Math.ceil(width / FOG_GRAIN), Math.ceil(height / FOG_GRAIN)];
    const veil = fog.getContext("2d");
    if (!veil) return;
    veil.fillStyle = VOID;
    veil.fillRect(0, 0, fog.width, fog.height);
    veil.scale(1 / FOG_GRAIN, 1 / FOG_GRAIN);
    veil.globalCompositeOperation = "destination-out";
    for (const [rects, alpha] of [
      [chart.windows, 0.45],
      [[window], 1],
    ] as const) {
      veil.globalAlpha = alpha;
      veil.beginPath();
      for (const rect of rects.filter((own) => meets(own, this.area))) {
        const { at, size } = grown(this.placed(rect), -FOG_GRAIN / 2);
        veil.rect(...at, ...size);
      }
      veil.fill();
    }
    this.pen.drawImage(fog, 0, 0, fog.width * FOG_GRAIN, fog.height * FOG_GRAIN);
  }
}
