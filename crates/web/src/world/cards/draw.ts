// Draws cards, and the places that stacks have on the table. Rectangles here are in the canvas's pixels.

import { FONT } from "../../draw/art";
import { ink } from "../../draw/color";
import { drawBadge, drawLook, write } from "../../draw/look";
import type { CardView, CellView, Look, Rect, StackView, ThingView } from "../../protocol/generated";
import { both, grown, middle } from "../geometry";
import { type Easel, fillWith } from "../things";
import { suited } from "./suits";

const GOLD = "#f9c440";
const PIXELS_A_POINT = 4 / 3;

/** How a card or a stack stands out. */
export type Accent = "movable" | "chosen" | "lifted" | "target";

function outline({ pen }: Easel, { at, size }: Rect, radius: number): void {
  pen.beginPath();
  pen.roundRect(...at, ...size, radius);
}

const cornerOf = ({ size }: Rect) => Math.min(...size) * 0.09;

/** `isLoose` is for one that is not a square of a board, which gets round corners. */
export function drawStack(
  easel: Easel,
  { color, look }: CellView,
  stack: StackView,
  rect: Rect,
  isLoose: boolean,
): void {
  const { pen, scale, ratio, ground } = easel;
  const [[x, y], faint] = [middle(rect), `${ink(color?.length === 7 ? color : ground)}a0`];
  outline(easel, rect, isLoose ? cornerOf(rect) : 0);
  pen.fillStyle = color ?? "transparent";
  pen.fill();
  pen.lineWidth = ratio;
  pen.strokeStyle = stack.bordered ? (stack.border ?? faint) : "transparent";
  pen.stroke();
  if (look) fillWith(easel, look, rect);
  if (stack.label && stack.count === 0)
    write(pen, stack.label, { x, y, size: 18 * scale }, rect.size[0] * 0.85, faint);
  if (stack.owner)
    write(pen, stack.owner, { x, y: rect.at[1] - 13 * scale, size: 17 * scale }, rect.size[0], ink(ground));
}

export function drawTarget(easel: Easel, rect: Rect): void {
  const { pen, ratio } = easel;
  outline(easel, grown(rect, 2 * ratio), cornerOf(rect) + 2 * ratio);
  pen.fillStyle = `${GOLD}30`;
  pen.fill();
  pen.lineWidth = 3 * ratio;
  pen.strokeStyle = GOLD;
  pen.setLineDash([7 * ratio, 5 * ratio]);
  pen.stroke();
  pen.setLineDash([]);
}

function drawPlain(
  easel: Easel,
  look: Look,
  card: CardView,
  rect: Rect,
  background: string | undefined,
): void {
  const { pen, scale, ratio } = easel;
  const margins = both((axis) => (card.margins?.[axis] ?? 0) * scale);
  const inner: Rect = {
    at: both((axis) => rect.at[axis] + margins[axis]),
    size: both((axis) => Math.max(0, rect.size[axis] - 2 * margins[axis])),
  };
  const [x, y] = middle(inner);
  pen.fillStyle = background ?? "transparent";
  pen.fillRect(...rect.at, ...rect.size);
  pen.beginPath();
  if (card.shape === "circle") pen.ellipse(x, y, inner.size[0] / 2, inner.size[1] / 2, 0, 0, 2 * Math.PI);
  if (card.shape === "square") pen.rect(...inner.at, ...inner.size);
  pen.fillStyle = look.color;
  pen.fill();
  pen.lineWidth = Math.max(ratio, 1.5 * scale);
  pen.strokeStyle = card.pen ?? "transparent";
  pen.stroke();
  const isText = look.text !== undefined && !look.sprite;
  const color = card.shape && isText ? ink(look.color) : look.color;
  fillWith(
    { ...easel, ground: background ?? easel.ground },
    { ...look, text: isText ? undefined : look.text },
    inner,
  );
  if (isText) {
    const size = card.fontSize ? card.fontSize * PIXELS_A_POINT * scale : Math.min(...inner.size) * 0.68;
    const font = card.font ? `${JSON.stringify(card.font)}, ${FONT}` : FONT;
    look.text?.split("\n").forEach((line, index, { length }) => {
      write(
        pen,
        line,
        { x, y: y + 1.2 * size * (index - (length - 1) / 2), size },
        inner.size[0] * 0.92,
        color,
        font,
      );
    });
  }
  pen.lineWidth = ratio;
  pen.strokeStyle = card.border ?? "transparent";
  pen.strokeRect(rect.at[0] + ratio / 2, rect.at[1] + ratio / 2, rect.size[0] - ratio, rect.size[1] - ratio);
}

export function drawCard(
  easel: Easel,
  thing: ThingView,
  card: CardView,
  rect: Rect,
  accent?: Accent,
  stack?: StackView,
): void {
  const { pen, ratio } = easel;
  const isChosen = accent === "chosen";
  const look = {
    ...suited(thing.look),
    ...(isChosen && stack?.selectedInk && !card.down && { color: stack.selectedInk }),
  };
  const [x, y] = middle(rect);
  if (accent === "lifted" && (card.playing || card.background)) {
    outline(easel, { at: both((axis) => rect.at[axis] + 5 * ratio), size: rect.size }, cornerOf(rect));
    pen.fillStyle = "#00000040";
    pen.fill();
  }
  if (card.playing) {
    drawLook(
      pen,
      { ...look, label: undefined },
      { x, y, size: rect.size[1] },
      { ...easel, ground: "#ffffff" },
    );
    if (look.label)
      drawBadge(pen, look.label, { x, y: y + rect.size[1] * 0.14, size: rect.size[0] * 0.95 }, 1);
  } else drawPlain(easel, look, card, rect, (isChosen && stack?.selected) || card.background);
  if (!isChosen && accent !== "movable") return;
  outline(easel, rect, cornerOf(rect));
  pen.fillStyle = isChosen && card.playing ? `${(stack?.selected ?? GOLD).slice(0, 7)}40` : "transparent";
  pen.fill();
  pen.lineWidth = (isChosen ? 4 : 2.5) * ratio;
  pen.strokeStyle = GOLD;
  pen.stroke();
}
