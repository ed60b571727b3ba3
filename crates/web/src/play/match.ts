// All that the page knows of its match, as signals, and all that the visitor can do to it.

import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { Connection, type Request } from "../net/connection";
import { frame } from "../net/frame";
import { call, isMissing, matchPath, RequestError, reasonOf, socketUrl } from "../net/http";
import { account, isSilenced, refreshMe } from "../net/me";
import { keepTokens, noteVisit, remember, visitTo } from "../net/memory";
import { isExported } from "../net/place";
import { displayName, goToMatch, resumeSeat, seatBot, takeHandedTokens, takeSeat } from "../net/seats";
import { askForFees, isForPayment, paying } from "../net/tolls";
import {
  type ChatLine,
  type Clock,
  type Link,
  type Problems,
  type SceneDelta,
  type SeatStatus,
  type ServerMessage,
  type Strength,
  type Table,
  VERSION,
  type View,
  type Welcome,
} from "../protocol/generated";
import { prefersStill } from "../ui/screen";
import { Feed } from "./feed";
import { Hotseat } from "./hotseat";

const CHAT_LINES = 200;

export class Match {
  readonly table = signal<Table | null>(null);
  readonly link = signal<Link | null>(null);
  private readonly said = signal<ChatLine[]>([]);
  readonly chat = computed(() =>
    this.said.value.filter(({ name, seat }) => !isSilenced(name ?? seat ?? "A spectator")),
  );
  readonly problems = signal<Problems | null>(null);
  /** When each running clock ends, by `Date.now()`, which unlike other clocks runs while a phone sleeps. */
  readonly deadlines = signal(new Map<string, number>());
  /** The token of each seat that this device holds. */
  readonly held = signal(new Map<string, string>());
  /** Seats being taken. The table may call one taken before its token is here, and safe from a reload. */
  readonly claims = signal<string[]>([]);
  /** Counts the times that everything was replaced, after which nothing fetched before can be trusted. */
  readonly welcomes = signal(0);
  /** Why the match cannot be shown at all. */
  readonly failure = signal<string | null>(null);
  /** Why the last thing that the visitor tried did not happen. */
  readonly refusal = signal<{ reason: string } | null>(null);
  /** What the server says is holding things up, for now. */
  readonly trouble = signal<string | null>(null);
  /** Why the game's fees keep the visitor from playing. */
  readonly bar = signal<string | null>(null);
  /** A move or a take-back is on its way. */
  readonly sending = signal(false);
  /** An earlier position, which the visitor is looking at in place of the present one. */
  readonly past = signal<{ turn: number; view: View } | null>(null);
  readonly hotseat = new Hotseat();
  readonly seat = this.hotseat.seat;
  readonly connection: Connection;
  /** Another seat has dragged the card that it holds. */
  onPoint = (_seat: string, _stack: number, _at: [number, number]): void => {};

  /** The scene on the screen is about to change so. */
  onShift = (_shift: SceneDelta): void => {};

  /** For a page that runs the game for itself. */
  onMirror = (_message: ServerMessage): void => {};

  private readonly feeds = signal(new Map<string | null, Feed>());
  private readonly feed = computed(() => this.feeds.value.get(this.seat.value));
  /** It only grows, so that a place in any welcome's `held` means the same token. */
  private tokens: string[] = [];

  readonly view = computed(() => this.feed.value?.view.value ?? null);
  readonly shown = computed(() => this.past.value?.view ?? this.view.value);
  readonly token = computed(() => this.held.value.get(this.seat.value ?? ""));
  /** What the visitor may answer now. */
  readonly ask = computed(() => {
    const hidden = this.past.value || this.hotseat.covered.value;
    return hidden || !this.isAsked(this.seat.value) ? null : (this.view.value?.ask ?? null);
  });

  constructor(readonly id: string) {
    takeHandedTokens(id);
    this.connection = new Connection(
      socketUrl(matchPath(id, "socket")),
      {
        hello: () => {
          this.tokens = [...new Set([...this.tokens, ...(frame ? [frame.token] : visitTo(id).tokens)])];
          return { type: "hello", version: VERSION, tokens: this.tokens };
        },
        receive: (message) => batch(() => this.receive(message)),
        // A browser does not say why a socket failed, and it may be that there is no such match.
        unanswered: () => this.fetchLink(),
      },
      frame && { out: frame.line(), in: frame.line() },
    );
    effect(() => {
      const held = [...this.feeds.value].flatMap(([seat, { view, behind }]) =>
        seat === null ? [] : { seat, view: view.value, behind: behind.value, asked: this.isAsked(seat) },
      );
      this.hotseat.follow(held);
    });
    // An account's seat follows it from device to device.
    const name = computed(() => account.value?.name);
    effect(() => {
      if (name.value && this.welcomes.value > 0) untracked(() => this.resume());
    });
    // One seat's past must not stay on the screen for the next.
    this.seat.subscribe(() => {
      this.past.value = null;
    });
    addEventListener("online", () => this.connection.check());
    document.addEventListener("visibilitychange", () => {
      batch(() => {
        for (const feed of this.feeds.value.values()) feed.catchUp();
      });
      if (!document.hidden) this.connection.check();
    });
  }

  refuse(reason: string | undefined): void {
    this.refusal.value = reason ? { reason } : null;
  }

  async play(move: string): Promise<boolean> {
    const view = this.view.value;
    // While several seats act at once, another's move ends a turn without making this one late.
    const turn = view?.waiting.length === 1 ? view.turn : undefined;
    return this.answer((seat) => ({ type: "move", seat, move, turn }));
  }

  /** A move in a world, where the next need not wait for it. */
  async send(move: string): Promise<boolean> {
    const seat = this.seat.value;
    return seat !== null && this.request({ type: "move", seat, move });
  }

  /** One whose refusal is of no interest, and which leaves the last one showing. */
  async sendQuietly(move: string): Promise<void> {
    if (this.seat.value) await this.connection.request({ type: "move", seat: this.seat.value, move });
  }

  /** Tells others where the card that this seat holds is. */
  point(stack: number, at: [number, number]): void {
    if (this.seat.value) this.connection.send({ type: "point", seat: this.seat.value, stack, at });
  }

  undo = () => this.answer((seat) => ({ type: "undo", seat }));

  resign = (seat: string) => this.request({ type: "resign", seat });

  say(text: string): Promise<boolean> {
    const seat = this.seat.value;
    return this.request({
      type: "chat",
      text,
      ...(seat ? { seat } : { name: displayName.value || undefined }),
    });
  }

  async rematch(): Promise<void> {
    const seat = this.seat.value;
    if (seat && !this.table.value?.rematch) await this.request({ type: "rematch", seat });
    const next = this.table.value?.rematch;
    if (!next) return;
    keepTokens(next, [...this.held.value.values()]);
    goToMatch(next);
  }

  /** A `guest` shares this device, and not the visitor's name. */
  sit = (seat: string, guest = false) => this.sitAtOneOf([seat], guest ? "" : displayName.value);

  /** In a crowd, others may have taken any of the seats that were listed as free. */
  async sitAnywhere(): Promise<void> {
    if (this.claims.value.length > 0) return;
    const free = this.table.value?.seats.filter(({ taken }) => !taken) ?? [];
    await this.sitAtOneOf(
      free.map(({ name }) => name),
      displayName.value,
    );
  }

  private async sitAtOneOf([seat, ...others]: string[], name: string): Promise<void> {
    if (!seat || this.claims.value.includes(seat)) return;
    this.claims.value = [...this.claims.value, seat];
    await this.attempt(() =>
      paying(this.table.value?.game ?? "", () => takeSeat(this.id, seat, name)).then(
        () => this.connection.greet(),
        (error) =>
          others.length > 0 && !isForPayment(error) ? this.sitAtOneOf(others, name) : Promise.reject(error),
      ),
    );
    this.claims.value = this.claims.value.filter((claim) => claim !== seat);
  }

  seeFees = async () => {
    if (await askForFees(this.table.value?.game ?? "", this.bar.value ?? "")) this.connection.greet();
  };

  leave = (seat: string) =>
    this.attempt(() => call("DELETE", matchPath(this.id, "seats", seat), { token: this.tokenFor(seat) }));

  addBot = (seat: string, strength: Strength) =>
    this.attempt(() => seatBot(this.id, seat, strength, this.tokenFor(seat)));

  removeBot = (seat: string) =>
    this.attempt(() =>
      call("DELETE", matchPath(this.id, "seats", seat, "bot"), { token: this.tokenFor(seat) }),
    );

  /** Names the visitor in every match to come, and in this one the seat that is on the screen. */
  async rename(name: string): Promise<void> {
    displayName.value = name;
    remember("name", name);
    const [seat, token] = [this.seat.value, this.token.value];
    const body = { name: name || undefined };
    if (seat) await this.attempt(() => call("PATCH", matchPath(this.id, "seats", seat), { body, token }));
  }

  setPublic = (isPublic: boolean) =>
    this.attempt(() =>
      call(isPublic ? "PUT" : "DELETE", matchPath(this.id, "listing"), { token: this.token.value }),
    );

  private async resume(): Promise<void> {
    const isOwn = ({ handle, player }: SeatStatus) => handle && player === account.value?.name;
    const own = this.table.value?.seats.find(isOwn);
    if (own && this.held.value.has(own.name)) return noteVisit(this.id, { isMember: true });
    // A crowd's table does not list everyone.
    if (this.claims.value.length > 0 || (!own && this.table.value?.crowd === undefined)) return;
    if (await resumeSeat(this.id).catch(() => refreshMe())) this.connection.greet();
    if (this.held.value.size > 0) noteVisit(this.id, { isMember: true });
  }

  async attempt(action: () => Promise<void>): Promise<void> {
    this.refuse(undefined);
    await action().catch((error) => this.refuse(reasonOf(error)));
  }

  private tokenFor = (seat: string) => this.held.value.get(seat) ?? this.token.value;

  private isAsked(seat: string | null): boolean {
    const feed = this.feeds.value.get(seat);
    const bot = this.table.value?.seats.find(({ name }) => name === seat)?.bot;
    return Boolean(feed?.view.value.ask && !feed.behind.value && !bot);
  }

  private async request(request: Request): Promise<boolean> {
    this.refuse(undefined);
    const refusal = await this.connection.request(request);
    if (refusal !== undefined) this.refuse(refusal);
    this.trouble.value = null;
    return refusal === undefined;
  }

  private async answer(request: (seat: string) => Request): Promise<boolean> {
    const seat = this.seat.value;
    if (!seat || this.sending.value) return false;
    this.sending.value = true;
    const done = await this.request(request(seat));
    this.sending.value = false;
    return done;
  }

  private async fetchLink(): Promise<void> {
    try {
      this.link.value = await call<Link>("GET", matchPath(this.id, "link"));
    } catch (error) {
      // Any other failure passes when the connection is back.
      if (error instanceof RequestError && error.status === 503) this.trouble.value = error.message;
      if (!isMissing(error)) return;
      this.connection.close();
      const isRemoved = reasonOf(error).includes("moderator");
      this.failure.value = isRemoved
        ? reasonOf(error)
        : "There is no match at this address. Check that the whole link was copied.";
    }
  }

  private receive(message: ServerMessage): void {
    switch (message.type) {
      case "welcome":
        this.welcome(message);
        break;
      case "delta": {
        const feed = this.feeds.value.get(message.seat ?? null);
        if (message.delta.shift && feed === this.feed.peek()) this.onShift(message.delta.shift);
        feed?.push(message.delta, message.hold ?? 0, !prefersStill.value);
        // Nobody is watching, and a hidden tab's timers hardly run.
        if (document.hidden) feed?.catchUp();
        break;
      }
      case "mirror":
      case "inputs":
      case "unmirrored":
      case "pong":
        this.onMirror(message);
        break;
      case "point":
        this.onPoint(message.seat, message.stack, message.at);
        break;
      case "table":
        this.table.value = message.table;
        break;
      case "clocks":
        this.setClocks(message.clocks);
        break;
      case "chat":
        this.said.value = [...this.said.value.slice(1 - CHAT_LINES), message.line];
        break;
      case "problems":
        this.problems.value = message.problems;
        break;
      case "refused":
        // It is being tried again.
        this.trouble.value = message.reason;
        break;
      case "barred":
        this.bar.value = message.reason;
        void this.seeFees();
        break;
      case "error":
        this.failure.value = message.reason;
        break;
    }
  }

  private welcome({ table, held, views, clocks, chat, problems }: Welcome): void {
    this.table.value = table;
    this.held.value = new Map(
      held.flatMap((seat, at) => (seat ? [[seat, this.tokens[at] ?? ""] as const] : [])),
    );
    this.feeds.value = new Map(views.map(({ seat, view }) => [seat, new Feed(view)]));
    this.said.value = chat;
    this.problems.value = problems;
    this.past.value = this.bar.value = null;
    if (!this.sending.value) this.trouble.value = null;
    this.welcomes.value++;
    this.setClocks(clocks);
    if (!this.link.value && !isExported) void this.fetchLink();
    if (held.length === 0 || frame) return;
    const spent = this.tokens.filter((_, at) => held[at] === null);
    const tokens = visitTo(this.id).tokens.filter((token) => !spent.includes(token));
    noteVisit(this.id, { tokens, seats: [...this.held.value.keys()] });
  }

  private setClocks(clocks: Clock[]): void {
    this.deadlines.value = new Map(clocks.map(({ seat, millis }) => [seat, Date.now() + millis]));
  }
}
