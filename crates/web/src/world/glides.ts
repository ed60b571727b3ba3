// Where things are drawn: on their way from their last cell, and side by side where players share one.

import type { Rect, Scene, ThingView } from "../protocol/generated";
import { trailsBetween } from "./cards/trails";
import { both, distance, middle, type Point } from "./geometry";

/** The milliseconds of a step. */
export const STRIDE = 130;
/** And of a card on its way to another stack. */
const FLIGHT = 260;
/** A step from rest begins this much in the past, so that the very next frame shows it. */
const FRAME = 17;
/** Whatever goes further than this many cells has jumped. */
const LONGEST = 2.5;
/** The key of the window among the things' ids. */
const WINDOW = 0;

interface Glide {
  from: Rect;
  to: Rect;
  start: number;
  millis: number;
}

function placesOf({ things, sight }: Scene): Map<number, Rect> {
  const standing = things.flatMap(({ id, rect, missile }) => (missile ? [] : [[id, rect] as const]));
  const places = new Map([[WINDOW, sight.window], ...standing]);
  const crowds = new Map<string, ThingView[]>();
  for (const player of things.filter(({ kind }) => kind === "player")) {
    const key = player.rect.at.join();
    crowds.set(key, [...(crowds.get(key) ?? []), player]);
  }
  for (const crowd of [...crowds.values()].filter(({ length }) => length > 1)) {
    crowd.forEach(({ id, rect: { at, size } }, index) => {
      const angle = Math.PI * (1.25 + (2 * index) / crowd.length);
      const shift = [Math.cos(angle), Math.sin(angle)];
      places.set(id, {
        at: both((axis) => at[axis] + size[axis] * (0.14 + 0.24 * (shift[axis] ?? 0))),
        size: both((axis) => size[axis] * 0.72),
      });
    });
  }
  return places;
}

export class Glides {
  /** The time of the frame that is being drawn. */
  now = 0;
  private glides = new Map<number, Glide>();
  private scene?: Scene;
  /** By who drags them: the ids of some cards. The player's own are under "". */
  private readonly lifts = new Map<string, number[]>();

  follow(scene: Scene, isInstant: boolean): void {
    this.now = performance.now();
    const isStill = isInstant || this.scene?.sight.level !== scene.sight.level;
    const trails = trailsBetween(this.scene ?? scene, scene);
    const cards = new Map(scene.things.flatMap(({ id, card }) => (card ? [[id, card] as const] : [])));
    for (const [seat, [first = 0]] of this.lifts) {
      if (seat ? cards.get(first)?.held !== seat : !cards.has(first)) this.lifts.delete(seat);
    }
    const glide = (id: number, to: Rect): Glide => {
      const [old, from] = [this.glides.get(id), this.at(trails.get(id)?.id ?? id)];
      if (old && (this.isLifted(id) || distance(old.to.at, to.at) + distance(old.to.size, to.size) === 0))
        return old;
      const isNear =
        from && !isStill && (cards.has(id) || distance(from.at, to.at) <= LONGEST * scene.sight.unit);
      if (!isNear || cards.has(id)) return this.started(isNear ? from : to, to, isNear ? FLIGHT : 0);
      const early = old && this.now < old.start + old.millis ? 0 : FRAME;
      return { from, to, start: this.now - early, millis: STRIDE + early };
    };
    this.glides = new Map([...placesOf(scene)].map(([id, to]) => [id, glide(id, to)]));
    this.scene = scene;
  }

  private started = (from: Rect, to: Rect, millis: number): Glide => ({ from, to, start: this.now, millis });

  /** Has some cards lie so far from their places, and the seat's others go back. Another seat's glide there. */
  lift(cards: ThingView[], shift: Point, seat = ""): void {
    this.now = performance.now();
    const dropped = this.scene?.things.filter(({ id }) => this.lifts.get(seat)?.includes(id)) ?? [];
    for (const card of dropped) this.glides.set(card.id, this.started(this.rectOf(card), card.rect, FLIGHT));
    for (const card of cards) {
      const to = { ...card.rect, at: both((axis) => card.rect.at[axis] + shift[axis]) };
      this.glides.set(card.id, this.started(this.rectOf(card), to, seat ? STRIDE : 0));
    }
    this.lifts.set(
      seat,
      cards.map(({ id }) => id),
    );
  }

  /** Another seat has dragged the card that it holds so far from the middle of a stack. */
  point(seat: string, near: number, by: Point): void {
    const { things = [], cells = [] } = this.scene ?? {};
    const held = things.find(({ card }) => card?.held === seat);
    const place = cells.find(({ stack }) => stack?.id === near)?.rect;
    if (!held || !place) return;
    const runs = cells.some(({ stack }) => stack?.id === held.card?.stack && stack?.runs);
    const above = things.filter(
      ({ card, layer = 0 }) => runs && card?.stack === held.card?.stack && layer > (held.layer ?? 0),
    );
    this.lift(
      [held, ...above],
      both((axis) => middle(place)[axis] + by[axis] - middle(held.rect)[axis]),
      seat,
    );
  }

  private at(id: number): Rect | undefined {
    const glide = this.glides.get(id);
    // A frame's time may be a little before a glide's start.
    if (!glide?.millis || this.now >= glide.start + glide.millis) return glide?.to;
    const { from, to, start, millis } = glide;
    const time = Math.max(0, this.now - start) / millis;
    // Steps follow each other, and so do not slow down.
    const share = millis === FLIGHT ? 1 - (1 - time) ** 3 : time;
    const between = (part: keyof Rect) =>
      both((axis) => from[part][axis] + (to[part][axis] - from[part][axis]) * share);
    return { at: between("at"), size: between("size") };
  }

  rectOf = ({ id, rect }: ThingView) => this.at(id) ?? rect;

  isLifted = (id: number) => [...this.lifts.values()].some((ids) => ids.includes(id));

  /** Whether a card is over the others: dragged, or far along its way to another stack. */
  isAloft(id: number): boolean {
    const glide = this.glides.get(id);
    const isFlying =
      glide &&
      this.now < glide.start + glide.millis &&
      distance(glide.from.at, glide.to.at) > glide.to.size[1];
    return this.isLifted(id) || Boolean(isFlying);
  }

  get window(): Rect | undefined {
    return this.at(WINDOW);
  }

  get isMoving(): boolean {
    return [...this.glides.values()].some(({ start, millis }) => this.now < start + millis);
  }
}
