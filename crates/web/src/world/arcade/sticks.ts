// The sticks and buttons of the seats at this screen, from its keyboard, its gamepads and its glass.

import { computed, effect, signal } from "@preact/signals";
import { both, clamp, type Point } from "../geometry";
import { isIn, isTyping, nameOf, shortcutOf } from "../keyboard";
import { type Pad, watchPads } from "../pads";
import type { Pilot } from "../pilot";
import { mix, remix } from "../speaker";

/** By where the keys are: left, right, up, down, and then the buttons. */
export const KEY_SETS = [
  { name: "W A S D", codes: ["KeyA", "KeyD", "KeyW", "KeyS", "Space", "KeyE", "KeyQ", "KeyF"] },
  {
    name: "Arrows",
    codes: ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Enter", "ShiftRight", "Period", "Comma"],
  },
];
/** Steps from the middle of a stick to its rim. A finer change is not worth sending. */
const GRAIN = 20;

export const idle = (): Pad => ({ stick: [0, 0], buttons: [] });

export class Sticks {
  /** The seats that people play at this screen. */
  readonly seats = computed(() => {
    const { table, held } = this.pilot.match;
    const isBot = (seat: string) => table.value?.seats.some(({ name, bot }) => name === seat && bot);
    return [...held.value.keys()].filter((seat) => !isBot(seat));
  });
  readonly padCount = signal(0);
  /** By the place of their seat. */
  readonly thumbs = signal<Pad[]>([]);
  private pads: Pad[] = [];
  private readonly codes = new Set<string>();
  private readonly sent = new Map<string, string>();

  constructor(
    private readonly pilot: Pilot,
    readonly buttons: string[],
  ) {}

  /** One player has everything. Of several, the first have the keys and the last the gamepads. */
  devicesOf(place: number): { keys: typeof KEY_SETS; pads: number[] } {
    const [count, pads] = [this.seats.value.length, [...Array(this.padCount.value).keys()]];
    return {
      keys: KEY_SETS.filter((_, index) => count === 1 || index === place),
      pads: pads.filter((index) => count === 1 || index + Math.max(0, count - pads.length) === place),
    };
  }

  touch(place: number, change: Partial<Pad>): void {
    const thumbs = this.seats.value.map((_, index) => this.thumbs.value[index] ?? idle());
    this.thumbs.value = thumbs.map((own, index) => (index === place ? { ...own, ...change } : own));
  }

  private fromKeys(codes: string[]): Pad {
    const [left = 0, right = 0, up = 0, down = 0, ...buttons] = codes.map((code) =>
      Number(this.codes.has(code)),
    );
    return { stick: [right - left, down - up], buttons: buttons.map(Boolean) };
  }

  private send(): void {
    for (const [place, seat] of this.seats.value.entries()) {
      const { keys, pads } = this.devicesOf(place);
      const all = [
        ...keys.map(({ codes }) => this.fromKeys(codes)),
        ...pads.map((index) => this.pads[index] ?? idle()),
        this.thumbs.value[place] ?? idle(),
      ];
      const sum = (axis: 0 | 1) => all.reduce((total, { stick }) => total + stick[axis], 0);
      const stick: Point = both((axis) => Math.round(clamp(sum(axis), -1, 1) * GRAIN) / GRAIN);
      const held = this.buttons.filter((_, index) => all.some(({ buttons }) => buttons[index]));
      const state = [stick, held].join(";");
      if (state === this.sent.get(seat)) continue;
      this.sent.set(seat, state);
      const tick = this.pilot.foresight.control(seat, stick, held);
      this.pilot.match.connection.send({ type: "controls", seat, stick, held, tick });
    }
  }

  private onKeyDown = (event: KeyboardEvent): void => {
    const { pilot } = this;
    if (event.key === "Escape" && pilot.talking.value) pilot.talking.value = null;
    if (isTyping(event) || event.altKey || event.metaKey) return;
    const isControl = KEY_SETS.some(({ codes }) =>
      codes.slice(0, 4 + this.buttons.length).includes(event.code),
    );
    const isForButton = ["Enter", " "].includes(event.key) && isIn(event, "button, a");
    const shortcut = shortcutOf(event, pilot);
    if (isControl && !isForButton && !event.ctrlKey && pilot.you.value) {
      event.preventDefault();
      this.codes.add(event.code);
      this.send();
    } else if (shortcut) {
      event.preventDefault();
      shortcut();
    } else if (event.key === "m" && !pilot.you.value?.keys) remix({ hasMusic: !mix.value.hasMusic });
    if (pilot.you.value?.keys && nameOf(event) && !event.repeat)
      void pilot.send(`keystroke ${nameOf(event)}`);
  };

  /** Gives the way to stop. */
  listen(): () => void {
    const stop = new AbortController();
    const onKeyUp = ({ code }: KeyboardEvent) => this.codes.delete(code) && this.send();
    const letGo = () => {
      this.codes.clear();
      this.pads = [];
      this.thumbs.value = [];
    };
    addEventListener("keydown", this.onKeyDown, stop);
    addEventListener("keyup", onKeyUp, stop);
    addEventListener("blur", letGo, stop);
    document.addEventListener("visibilitychange", letGo, stop);
    watchPads(stop, (pads) => {
      this.pads = pads;
      this.padCount.value = pads.length;
      this.send();
    });
    // The server lets go of a seat's controls when its socket closes.
    const unsubscribe = this.pilot.match.welcomes.subscribe(() => {
      this.sent.clear();
      this.send();
    });
    const stopSending = effect(() => this.send());
    return () => {
      stop.abort();
      unsubscribe();
      stopSending();
    };
  }
}
