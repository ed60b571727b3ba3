// Turns taps and drags of cards into moves. What may go where comes from the server.

import { computed, signal } from "@preact/signals";
import type { Rect, StackView, ThingView } from "../../protocol/generated";
import { both, clamp, distance, end, holds, middle, type Point } from "../geometry";
import type { Choice, Pilot } from "../pilot";
import type { Viewer } from "../viewer";
import type { Accent } from "./draw";

/** CSS pixels that a pointer may stray and still tap. */
const SLOP = 6;
const LONG_PRESS = 450;
const DOUBLE_TAP = 400;
/** Milliseconds between telling others where a card is. */
const POINTING = 80;
/** The share of a card that must lie on a stack to be dropped there, if the pointer is on another. */
const LEAST_COVER = 0.15;
/** With more places to go than this, they are not worth marking. */
const MOST_MARKED = 16;
/** What one tap does at once. */
const AT_ONCE = ["click", "roll"];

export interface Place {
  stack: StackView;
  rect: Rect;
  /** From the bottom. */
  cards: ThingView[];
}

interface Press {
  place: Place;
  card?: ThingView;
  from: Point;
  state: "down" | "dragging" | "spent";
}

const overlap = (a: Rect, b: Rect) =>
  both((axis) => Math.max(0, Math.min(end(a)[axis], end(b)[axis]) - Math.max(a.at[axis], b.at[axis]))).reduce(
    (x, y) => x * y,
  );

export class Croupier {
  /** The id of the card, or of the empty stack, that was tapped or is being dragged. */
  readonly chosenId = signal<number | null>(null);

  /** By the stack's id. */
  readonly places = computed(() => {
    const { cells = [], things = [] } = this.pilot.scene.value ?? {};
    const places = new Map<number | undefined, Place>(
      cells.flatMap(({ stack, rect }) => (stack && rect ? [[stack.id, { stack, rect, cards: [] }]] : [])),
    );
    for (const thing of things.toSorted((a, b) => (a.layer ?? 0) - (b.layer ?? 0)))
      places.get(thing.card?.stack)?.cards.push(thing);
    return places;
  });

  readonly chosen = computed(() => {
    const card = this.pilot.thing(this.chosenId.value);
    const place = this.places.value.get(card?.card?.stack ?? this.chosenId.value ?? undefined);
    return place && this.pilot.you.value && { card, place };
  });

  private press?: Press;
  private timer?: ReturnType<typeof setTimeout>;
  private tapped = { id: 0, time: 0 };
  private pointing?: ReturnType<typeof setInterval>;

  constructor(
    private readonly pilot: Pilot,
    private readonly viewer: Viewer,
  ) {}

  /** The ids of the stacks that a card may go to. */
  targetsOf = (id: number | null | undefined) =>
    this.pilot.you.value?.drops?.find(({ cards }) => cards.includes(id ?? 0))?.to ?? [];

  runOf = (card: ThingView, { stack, cards }: Place) =>
    stack.runs ? cards.slice(cards.findIndex(({ id }) => id === card.id)) : [card];

  /** Of a card or a stack. Where there are no rules, nearly all is allowed, and so nothing is marked. */
  accentOf = (id: number): Accent | undefined => {
    const { card, place } = this.chosen.peek() ?? {};
    if (card && place && this.runOf(card, place).some((own) => own.id === id)) return "chosen";
    const targets = this.targetsOf(card?.id);
    if (targets.length <= MOST_MARKED && targets.includes(id)) return "target";
    return !card && this.pilot.scene.peek()?.sight.turns && this.targetsOf(id).length > 0
      ? "movable"
      : undefined;
  };

  /** The verbs of a card and of its stack. */
  choicesOf(place: Place, card: ThingView | undefined): Choice[] {
    const actions = [...(card ? this.pilot.actionsOf(card.id) : []), ...this.pilot.actionsOf(place.stack.id)];
    return actions.map(({ label, move, verb }) => ({
      label: verb === "click" ? "Use" : label,
      run: () => this.act(move),
    }));
  }

  private act(move: string): Promise<boolean> {
    this.chosenId.value = null;
    return this.pilot.send(move);
  }

  tap(place: Place, card: ThingView | undefined): void {
    const [chosen, id] = [this.chosen.value, card?.id ?? place.stack.id];
    const isSecond = this.tapped.id === id && Date.now() - this.tapped.time < DOUBLE_TAP;
    this.tapped = { id, time: Date.now() };
    const actions = [...this.pilot.actionsOf(id), ...this.pilot.actionsOf(place.stack.id)];
    const [targets, atOnce] = [
      this.targetsOf(chosen?.card?.id),
      actions.find(({ verb }) => AT_ONCE.includes(verb)),
    ];
    const isElsewhere = chosen?.card && chosen.place.stack.id !== place.stack.id;
    // A move that is not allowed is sent too, for its reason, unless the tap can mean something else.
    if (isElsewhere && (targets.includes(place.stack.id) || (!atOnce && this.targetsOf(id).length === 0))) {
      void this.act(`@${chosen.card?.id}>@${place.stack.id}`);
    } else if (atOnce) void this.act(atOnce.move);
    else if (this.chosenId.value !== id) this.chosenId.value = id;
    else if (isSecond && actions[0]?.object === id) void this.act(actions[0].move);
    else if (isSecond && targets[0] && targets.length <= MOST_MARKED) void this.act(`@${id}>@${targets[0]}`);
    else this.chosenId.value = null;
  }

  /** For the element that lies over a card or a stack. */
  handlers(place: Place, card?: ThingView) {
    const openMenu = (at: Point) => {
      if (this.press) this.press.state = "spent";
      if (this.pilot.you.value)
        this.pilot.menu.value = { at, title: place.stack.name, choices: this.choicesOf(place, card) };
    };
    return {
      onPointerDown: (event: PointerEvent) => {
        if (event.button !== 0 || this.press?.state === "dragging") return;
        if (event.currentTarget instanceof Element) event.currentTarget.setPointerCapture(event.pointerId);
        const from: Point = [event.clientX, event.clientY];
        this.press = { place, card, from, state: "down" };
        const hasMenu = event.pointerType !== "mouse" && this.choicesOf(place, card).length > 0;
        if (hasMenu) this.timer = setTimeout(() => openMenu(from), LONG_PRESS);
      },
      onClick: ({ detail }: MouseEvent) => {
        // With no pointer, as from the keyboard.
        if (detail === 0) this.tap(place, card);
      },
      onContextMenu: (event: MouseEvent) => {
        event.preventDefault();
        if (this.press?.state !== "dragging") openMenu([event.clientX, event.clientY]);
      },
    };
  }

  /** The page hears the rest of a gesture, since its card may be gone by then. Gives the way to stop. */
  listen(): () => void {
    const stop = new AbortController();
    addEventListener(
      "pointermove",
      ({ clientX, clientY, isPrimary }) => isPrimary && this.move([clientX, clientY]),
      stop,
    );
    addEventListener(
      "pointerup",
      ({ clientX, clientY, isPrimary }) => isPrimary && this.release([clientX, clientY]),
      stop,
    );
    addEventListener("pointercancel", () => this.release(), stop);
    addEventListener("keydown", ({ key }) => key === "Escape" && this.cancel(), stop);
    return () => {
      stop.abort();
      this.cancel();
    };
  }

  private cancel(): void {
    this.chosenId.value = null;
    void this.release();
  }

  private shiftOf = ({ from }: Press, at: Point) =>
    both((axis) => (at[axis] - from[axis]) / this.viewer.camera.scale);

  private move(at: Point): void {
    const { press, pilot, viewer } = this;
    if (
      !press?.card ||
      press.state === "spent" ||
      (press.state === "down" && distance(press.from, at) < SLOP)
    )
      return;
    const { card, place } = press;
    if (press.state === "down") {
      clearTimeout(this.timer);
      const mayTry =
        pilot.you.value && (!card.card?.down || this.targetsOf(card.id).length > 0) && !card.card?.held;
      press.state = mayTry && !pilot.scene.value?.sight.clicking ? "dragging" : "spent";
      if (press.state === "spent") return;
      this.chosenId.value = card.id;
      this.pointing = setInterval(() => this.point(middle(viewer.glides.rectOf(card))), POINTING);
      void pilot.send(`grab @${card.id}`).then((isHeld) => {
        if (isHeld || this.press !== press) return;
        press.state = "spent";
        this.putBack();
      });
    }
    viewer.glides.lift(this.runOf(card, place), this.shiftOf(press, at));
    viewer.wake();
  }

  /** Others have the hands elsewhere, and are not to learn from which part of one a card comes. */
  private point(at: Point): void {
    const gap = ({ rect }: Place) =>
      distance(
        at,
        both((axis) => clamp(at[axis], rect.at[axis], end(rect)[axis])),
      );
    const { stack, rect } = [...this.places.value.values()].reduce((a, b) => (gap(b) < gap(a) ? b : a));
    this.pilot.match.point(stack.id, stack.owner ? [0, 24] : both((axis) => at[axis] - middle(rect)[axis]));
  }

  private putBack(): void {
    clearInterval(this.pointing);
    this.chosenId.value = null;
    this.viewer.glides.lift([], [0, 0]);
    this.viewer.wake();
  }

  /** With no point, the gesture is given up. */
  private async release(at?: Point): Promise<void> {
    const { press } = this;
    this.press = undefined;
    clearTimeout(this.timer);
    clearInterval(this.pointing);
    if (press?.state === "down" && at) this.tap(press.place, press.card);
    if (press?.state !== "dragging" || !press.card) return;
    const target = at && this.targetAt(press, press.card, at);
    const isMade = target && (await this.act(`@${press.card.id}>@${target.stack.id}`));
    if (!isMade) void this.pilot.match.sendQuietly("release");
    if (!this.press) this.putBack();
  }

  /** The stack that it may go to and covers most of, or else the one under the pointer. */
  private targetAt(press: Press, card: ThingView, at: Point): Place | undefined {
    const [shift, targets] = [this.shiftOf(press, at), this.targetsOf(card.id)];
    const rect = { ...card.rect, at: both((axis) => card.rect.at[axis] + shift[axis]) };
    const rectsOf = (place: Place) => [place.rect, ...place.cards.map((own) => own.rect)];
    const cover = (place: Place) => Math.max(...rectsOf(place).map((own) => overlap(own, rect)));
    const all = [...this.places.value.values()];
    const under = all.findLast((place) => rectsOf(place).some((own) => holds(own, this.viewer.under(at))));
    const open = all.filter(
      (place) => place.stack.id === press.place.stack.id || targets.includes(place.stack.id),
    );
    const near = open.filter((place) => cover(place) > (under ? LEAST_COVER * overlap(rect, rect) : 0));
    const best =
      open.find((place) => place === under) ?? near.sort((a, b) => cover(b) - cover(a))[0] ?? under;
    return best?.stack.id === press.place.stack.id ? undefined : best;
  }
}
