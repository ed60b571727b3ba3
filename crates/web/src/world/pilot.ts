// What the player has in hand and in mind, and the moves that follow from it.

import { computed, signal } from "@preact/signals";
import type { Match } from "../play/match";
import type { Action, ThingView } from "../protocol/generated";
import { Foresight, predicts } from "./foresight";
import type { Point } from "./geometry";
import { STRIDE } from "./glides";
import { Steps } from "./steps";

/** How long a key is held before it repeats. */
const FIRST_REPEAT = 200;
/** Steps that a held key may have on their way, so that letting go stops the walk. */
const AHEAD = 2;
/** A thing is not given up by the key that uses it. */
const PARTINGS = ["discard", "destroy", "give"];

const DEGREES: Record<string, number> = { right: 0, down: 90, left: 180, up: 270 };

export interface Choice {
  label: string;
  run(): void;
}

export class Pilot {
  /** The id of the thing that was last clicked. It shows its name, and if it is loose, the arrows move it. */
  readonly chosenId = signal<number | null>(null);
  /** A menu that is open at a point of the page, for a thing or else for the ground. */
  readonly menu = signal<{ at: Point; id?: number; title?: string; choices?: Choice[] } | null>(null);
  readonly dragged = signal<{ thing: ThingView; at: Point } | null>(null);
  /** The place that is selected in the backpack, or null while it is shut. */
  readonly backpack = signal<number | null>(null);
  /** The conversation that the player wants to type in: "" for those nearby, or else a seat. */
  readonly talking = signal<{ to: string } | null>(null);
  /** A throw or a shot that waits for its direction, clockwise from the right. */
  readonly aim = signal<{ move: string; degrees: number } | null>(null);

  readonly foresight: Foresight;
  private readonly steps = new Steps(() => this.match.view.value?.scene);
  readonly scene = computed(() => this.foresight.scene.value ?? this.steps.scene);
  readonly you = computed(() =>
    this.match.view.value?.result ? undefined : (this.scene.value?.you ?? undefined),
  );
  readonly handle = computed(() => this.thing(this.scene.value?.you?.id));
  readonly chosen = computed(() => this.thing(this.chosenId.value));
  readonly pushed = computed(() =>
    this.you.value && this.chosen.value?.loose ? this.chosen.value : undefined,
  );
  /** What was clicked if it is within reach, or else what the player faces, or else anything with a verb. */
  readonly external = computed(() => {
    const { near = [], external, actions = [] } = this.you.value ?? {};
    const useful = near.find((id) => actions.some(({ object }) => object === id));
    return this.thing(near.find((id) => id === this.chosenId.value) ?? external ?? useful);
  });

  private held: string[] = [];
  private repeat?: ReturnType<typeof setTimeout>;
  private unanswered = 0;

  constructor(readonly match: Match) {
    this.foresight = new Foresight(match);
  }

  thing = (id: number | null | undefined) => this.scene.value?.things.find((thing) => thing.id === id);

  async send(move: string): Promise<boolean> {
    this.unanswered++;
    const answer = this.match.send(move);
    void this.foresight.move(move, answer);
    if (predicts.value) void this.steps.expect(move, answer);
    const isDone = await answer;
    this.unanswered--;
    return isDone;
  }

  /** Steps at once, and goes on until the direction is let go. */
  press(direction: string): void {
    if (this.aim.value) {
      this.turnAim(DEGREES[direction] ?? 0);
      return;
    }
    this.held = [...this.held.filter((other) => other !== direction), direction];
    this.step(FIRST_REPEAT, Number.POSITIVE_INFINITY);
  }

  release(direction?: string): void {
    this.held = this.held.filter((other) => direction && other !== direction);
  }

  private step(wait: number, ahead: number): void {
    clearTimeout(this.repeat);
    const [direction, pushed] = [this.held.at(-1), this.pushed.value];
    if (!direction || !this.you.value) return;
    this.menu.value = null;
    if (this.unanswered < ahead && this.match.connection.state.value === "open") {
      void this.send(pushed ? `move @${pushed.id} ${direction}` : direction);
    }
    this.repeat = setTimeout(() => this.step(STRIDE, AHEAD), wait);
  }

  actionsOf = (id: number | undefined): Action[] =>
    this.you.value?.actions.filter(({ object }) => object === id) ?? [];

  /** With no thing, the verbs that need none. */
  choicesOf(thing: ThingView | undefined): Choice[] {
    const choices = this.actionsOf(thing?.id).map(({ label, move }) => ({
      label,
      run: () => this.act(move),
    }));
    const seat = this.you.value && thing?.seat;
    if (!seat) return choices;
    const own = seat === this.match.seat.value;
    const whisper = own ? this.choicesOf(undefined) : [{ label: "Whisper", run: () => this.talk(seat) }];
    return [...choices, { label: "Talk", run: () => this.talk("") }, ...whisper];
  }

  act(move: string): void {
    this.chosenId.value = null;
    const isAimed = this.you.value?.actions.some((action) => action.move === move && action.aimed);
    this.aim.value = isAimed ? { move, degrees: DEGREES[this.handle.value?.facing ?? ""] ?? 0 } : null;
    if (isAimed) this.backpack.value = null;
    else void this.send(move);
  }

  turnAim(degrees: number): void {
    this.aim.value &&= { ...this.aim.value, degrees };
  }

  shoot = (): void => {
    if (this.aim.value) this.act(`${this.aim.value.move} at ${Math.round(this.aim.value.degrees)}`);
  };

  doDefault(thing: ThingView | undefined): void {
    if (thing) this.choicesOf(thing)[0]?.run();
  }

  use({ id }: ThingView): void {
    this.act(this.actionsOf(id).find(({ verb }) => !PARTINGS.includes(verb))?.move ?? `use @${id}`);
  }

  talk(to: string): void {
    this.talking.value = { to };
  }

  toggleBackpack = (): void => {
    this.backpack.value = this.backpack.value === null ? 0 : null;
  };
}
