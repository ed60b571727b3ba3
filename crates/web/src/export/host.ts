// Does for one match what a server would: has its seats, plays its inputs, and keeps it in this browser.

import { signal } from "@preact/signals";
import type { Played, Rules } from "../engine/types";
import { reasonOf } from "../net/http";
import { keepTokens, recall, remember } from "../net/memory";
import type { Choice } from "../play/options";
import {
  type ChatLine,
  type ClientMessage,
  type Player,
  type SeatStatus,
  type Strength,
  type Table,
  VERSION,
  type View,
  type ViewDelta,
} from "../protocol/generated";
import type { About } from "./about";
import { Bots } from "./bots";
import { LocalSocket } from "./socket";
import { Time } from "./time";

/** A stored format: a later export of the same game reads it. */
interface Kept {
  /** A replay file, less its game. */
  match: string;
  seats: SeatStatus[];
  choice: Choice;
}

/** Milliseconds for which a world with no turns goes unkept, unless the page is left. */
const UNKEPT = 1000;

const isPerson = ({ taken, bot, lent }: SeatStatus) => taken && (!bot || lent);
/** Any text may name a seat, and a token goes in a header. */
const tokenOf = encodeURIComponent;

export class Host {
  readonly id: string;
  played!: Played;
  seats: SeatStatus[] = [];
  /** The browser has no room for the match. */
  readonly isUnkept = signal(false);
  private choice: Choice = {};
  private chat: ChatLine[] = [];
  private socket?: LocalSocket;
  private tokens: string[] = [];
  private keeping?: ReturnType<typeof setTimeout>;
  private readonly bots = new Bots(this);
  private readonly time = new Time((count) => this.offer({ tick: { count } }, false));

  constructor(
    readonly about: About,
    private readonly rules: Rules,
    /** Called for each match after the first. */
    private readonly onNew: () => void,
  ) {
    this.id = `export-${about.version}`;
    if (!this.resume(recall<Kept>(this.id))) this.open({});
    const keepNow = () => this.keeping && this.keep();
    addEventListener("pagehide", keepNow);
    document.addEventListener("visibilitychange", keepNow);
  }

  private resume(kept: Kept | undefined): boolean {
    if (!kept) return false;
    try {
      [this.played, this.seats, this.choice] = [this.rules.resume(kept.match), kept.seats, kept.choice];
    } catch (error) {
      console.warn(`The match that was kept cannot go on. ${reasonOf(error)}`);
      return false;
    }
    this.time.restart();
    for (const { name } of this.seats.filter(isPerson))
      this.offer({ controls: { seat: name, stick: [0, 0], held: [] } });
    keepTokens(
      this.id,
      this.seats.filter(isPerson).map(({ name }) => tokenOf(name)),
    );
    return true;
  }

  /** `earlier` has those who are to sit, in order. */
  private open(choice: Choice, earlier?: SeatStatus[]): void {
    const { players = null, options = {}, bots } = choice;
    const next = this.rules.open(
      JSON.stringify({ seed: Math.floor(Math.random() * 2 ** 53), players, options }),
    );
    this.socket?.close();
    this.played?.free();
    [this.played, this.choice, this.chat, this.socket] = [next, choice, [], undefined];
    this.seats = next.seats().map((name) => ({ name, taken: false }));
    this.bots.stuck.clear();
    this.time.restart();
    this.seats.forEach(({ name }, place) => {
      const usual: Partial<SeatStatus> = { taken: Boolean(bots), bot: place > 0 ? bots : undefined };
      const { taken, bot, lent, player } = earlier?.[place] ?? usual;
      if (bot && !lent) this.setBot(name, bot);
      else if (taken) this.sit(name, { name: player });
    });
    this.changed();
  }

  start(choice: Choice, earlier?: SeatStatus[]): void {
    this.open(choice, earlier);
    this.onNew();
  }

  connect(): LocalSocket {
    const socket = new LocalSocket((message) => {
      try {
        this.hear(message);
        if ("id" in message) socket.tell({ type: "done", id: message.id });
      } catch (error) {
        if ("id" in message) socket.tell({ type: "refused", id: message.id, reason: reasonOf(error) });
      }
    });
    this.socket = socket;
    return socket;
  }

  private hear(message: ClientMessage): void {
    switch (message.type) {
      case "hello":
        this.tokens = message.tokens;
        this.welcome();
        break;
      case "move":
      case "step":
        this.apply({ move: { seat: message.seat, move: message.move } });
        break;
      case "controls": {
        const stick = message.stick.map((part) => Math.round(100 * part));
        this.apply({ controls: { seat: message.seat, stick, held: message.held } });
        break;
      }
      case "undo":
      case "resign":
        this.apply({ [message.type]: { seat: message.seat } });
        break;
      case "rematch":
        // Where there are turns, another player goes first.
        this.start(
          this.choice,
          this.about.info.world ? this.seats : [...this.seats.slice(1), ...this.seats.slice(0, 1)],
        );
        break;
      case "chat": {
        const line = { number: this.chat.length, seat: message.seat, text: message.text };
        this.chat.push(line);
        this.socket?.tell({ type: "chat", line });
        break;
      }
      case "ping":
        this.socket?.tell({ type: "pong" });
        break;
    }
  }

  private get table(): Table {
    const { name, title, description, pictures } = this.about.info;
    return { game: name, title, description, pictures, seats: this.seats, spectators: 0 };
  }

  private welcome(): void {
    const people = this.seats.filter(isPerson).map(({ name }) => name);
    const held = this.tokens.map((token) => people.find((name) => tokenOf(name) === token) ?? null);
    const eyes = held.some(Boolean) ? held.filter(Boolean) : [null];
    const views = (JSON.parse(this.played.watch(JSON.stringify(eyes))) as View[]).map((view, place) => ({
      seat: eyes[place] ?? null,
      view,
    }));
    const { table, chat } = this;
    this.socket?.tell({
      type: "welcome",
      version: VERSION,
      table,
      held,
      views,
      chat,
      clocks: [],
      problems: null,
    });
    this.changed();
  }

  private change(name: string, change: Partial<SeatStatus>): void {
    Object.assign(this.seats.find((seat) => seat.name === name) ?? {}, change);
    this.socket?.tell({ type: "table", table: this.table });
    this.changed();
  }

  /** Also renames. Gives the token. */
  sit(seat: string, { name, shape }: Player): string {
    const join = { join: { seat, name: name ?? null, square: shape ? shape === "square" : null } };
    if (this.about.info.world) this.apply(join);
    else this.offer(join);
    this.change(seat, { taken: true, online: true, player: name });
    keepTokens(this.id, [tokenOf(seat)]);
    return tokenOf(seat);
  }

  leave(seat: string): void {
    const bot = this.seats.find(({ name }) => name === seat)?.bot;
    if (this.about.info.world && !bot) this.offer({ resign: { seat } });
    this.change(seat, { taken: Boolean(bot), online: false, lent: false, player: undefined });
    this.welcome();
  }

  setBot(seat: string, bot: Strength | undefined): void {
    const hasOwner = this.seats.some((own) => own.name === seat && isPerson(own));
    if (this.about.info.world) this.apply({ bot: { seat, plays: Boolean(bot) } });
    if (this.about.info.world && !bot && !hasOwner) this.offer({ resign: { seat } });
    this.change(seat, { bot, taken: hasOwner || Boolean(bot), lent: hasOwner && Boolean(bot) });
  }

  /** Gives whether the game allowed it. */
  offer(input: object, catchesUp = true): boolean {
    try {
      this.apply(input, catchesUp);
      return true;
    } catch {
      return false;
    }
  }

  private apply(input: object, catchesUp = true): void {
    if (catchesUp && (this.about.info.world ? this.seats.some(({ taken }) => taken) : this.played.due()))
      this.time.catchUp();
    else if (catchesUp) this.time.restart();
    for (const fault of this.played.apply(JSON.stringify(input))) console.warn(fault);
    const changes: { seat: string | null; delta: ViewDelta; hold: number }[] = JSON.parse(
      this.played.changes(),
    );
    for (const { seat, delta, hold } of changes)
      this.socket?.tell({ type: "delta", seat: seat ?? undefined, delta, hold });
    const holds = changes.filter(({ seat }) => seat === changes[0]?.seat).map(({ hold }) => hold);
    this.bots.shownAt = performance.now() + 1000 * holds.reduce((sum, hold) => sum + hold, 0);
    this.changed();
  }

  private changed(): void {
    this.time.expect(this.played.due());
    // A move of a game of turns is kept as soon as it has been shown.
    this.keeping ??= setTimeout(() => this.keep(), this.about.info.world ? UNKEPT : 0);
    void this.bots.wake();
  }

  private keep(): void {
    clearTimeout(this.keeping);
    this.keeping = undefined;
    const isUnkept = !remember(this.id, {
      match: this.played.keep(),
      seats: this.seats,
      choice: this.choice,
    } satisfies Kept);
    this.isUnkept.value = isUnkept;
  }
}
