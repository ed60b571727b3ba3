// What the editor draws over a level: the selection, links, and what a click would put down.

import type { Pen } from "../../draw/look";
import type { Rect } from "../../protocol/generated";
import type { Camera } from "../../world/camera";
import { both, distance, end, grown, middle, type Point } from "../../world/geometry";
import { sketch } from "./gestures/drag";
import { areaRect } from "./gestures/painting";
import { resizable } from "./gestures/selecting";
import { paintLook, paintRec } from "./looks";
import { linksOf } from "./model/links";
import { nameOf } from "./model/names";
import { Rec } from "./model/records";
import { sideOf } from "./model/survey";
import { linking, pointer, selection, tool } from "./state";
import { stock } from "./stock";
import { unseen, type View } from "./view";

const [GOLD, BLUE, DARK] = ["#f9c440", "#2f7de1", "#14161c"];
/** The most things that are sketched while the engine catches up. */
const MOST_UNSEEN = 500;

export class Overlay {
  constructor(
    private readonly pen: Pen,
    private readonly camera: Camera,
    private readonly view: View,
  ) {}

  private onScreen = ({ at, size }: Rect): Rect => ({
    at: this.camera.toScreen(at),
    size: both((axis) => size[axis] * this.camera.scale),
  });

  private isHere = (rec: Rec) => rec.above("Levels") === this.view.level;

  private frame(rect: Rect, color: string, wash = "00"): void {
    const { pen } = this;
    const { at, size } = grown(this.onScreen(rect), Math.min(...rect.size) > 0 ? 0 : 5);
    pen.fillStyle = color + wash;
    pen.fillRect(...at, ...size);
    for (const [style, width] of [
      [`${DARK}70`, 4],
      [color, 2],
    ] as const) {
      [pen.strokeStyle, pen.lineWidth] = [style, width];
      pen.strokeRect(...at, ...size);
    }
  }

  private tag(text: string, [x, y]: Point): void {
    const { pen } = this;
    pen.font = "600 11px system-ui, sans-serif";
    const width = pen.measureText(text).width + 10;
    pen.fillStyle = BLUE;
    pen.beginPath();
    pen.roundRect(x - width / 2, y - 25, width, 17, 8);
    pen.fill();
    [pen.fillStyle, pen.textAlign, pen.textBaseline] = ["#fff", "center", "middle"];
    pen.fillText(text, x, y - 16);
  }

  private thread(from: Point, to: Point): void {
    const [{ pen }, [a, b]] = [this, [this.camera.toScreen(from), this.camera.toScreen(to)]];
    const bend = distance(a, b) / 6;
    [pen.strokeStyle, pen.fillStyle, pen.lineWidth] = [BLUE, BLUE, 2];
    pen.setLineDash([6, 4]);
    pen.stroke(new Path2D(`M${a}Q${(a[0] + b[0]) / 2} ${(a[1] + b[1]) / 2 - bend} ${b}`));
    pen.setLineDash([]);
    pen.beginPath();
    pen.arc(...b, 4, 0, 2 * Math.PI);
    pen.fill();
  }

  private links(): void {
    const { survey, level } = this.view;
    const centre = (rec: Rec) => middle(survey.rectOf(rec));
    for (const rec of ["CellBorders", "CardStacks"].flatMap((table) => level.doc.all(table))) {
      for (const other of linksOf(rec)) {
        const there = other.above("Levels");
        if (this.isHere(rec) && this.isHere(other)) this.thread(centre(rec), centre(other));
        else if (this.isHere(rec) && there && other.table === rec.table)
          this.tag(`To ${nameOf(there)}`, this.camera.toScreen(centre(rec)));
      }
    }
    const from = linking.value;
    if (from?.state && this.isHere(from) && pointer.value) this.thread(centre(from), pointer.value);
    if (from?.state && this.isHere(from)) this.frame(survey.rectOf(from), BLUE);
  }

  private hover(point: Point): void {
    const [{ survey, level, pictures }, own] = [this.view, stock.value];
    const [spot, thing] = [survey.spotAt(level, point), survey.thingAt(level, point, 8 / this.camera.scale)];
    const isPutting = ["Brush", "Rectangle", "Fill"].includes(tool.value);
    if (!isPutting && thing && tool.value !== "Pan") this.frame(survey.rectOf(thing), "#ffffff");
    if (
      !spot ||
      !(isPutting || (tool.value === "Eraser" && !thing)) ||
      own.takes === "point" ||
      own.takes === "area"
    )
      return;
    const [rect, isEdge] = [survey.spotRect(spot), own.takes === "edge" && tool.value === "Brush"];
    this.frame(isEdge ? sideOf(rect, survey.sideAt(spot, point)[0]) : rect, "#ffffff", "30");
    this.pen.globalAlpha = isPutting ? 0.55 : 0;
    if (own.look instanceof Rec) paintRec(this.pen, own.look, this.onScreen(rect), pictures);
    else if (own.look) paintLook(this.pen, own.look, this.onScreen(rect), pictures);
    this.pen.globalAlpha = 1;
  }

  paint(): void {
    const [{ survey, level, pictures }, { recs, area }, { pen }] = [this.view, selection.value, this];
    for (const rec of unseen.size < MOST_UNSEEN ? unseen : [])
      if (this.isHere(rec) && rec.table !== "Widgets")
        paintRec(pen, rec, this.onScreen(survey.rectOf(rec)), pictures);
    for (const border of level.doc.all("CellBorders"))
      if (border.number("IsOpening") && this.isHere(border)) this.frame(survey.rectOf(border), "#7fd39b");
    this.links();
    if (pointer.value && !sketch.value) this.hover(pointer.value);
    for (const rec of recs.filter(this.isHere)) this.frame(survey.rectOf(rec), GOLD);
    if (area) this.frame(areaRect(survey, area), GOLD, "30");
    if (sketch.value) this.frame(sketch.value, GOLD, "30");
    const sized = tool.value === "Select" && resizable(survey);
    if (sized && this.isHere(sized[0])) this.frame({ at: end(sized[1]), size: [0, 0] }, GOLD, "ff");
  }
}
