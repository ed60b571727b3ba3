// Gets the bots' moves made, one at a time.

import type { Ask } from "../protocol/generated";
import type { Host } from "./host";
import type { Question } from "./thinker";

/** A bot takes at least so many milliseconds, so that its move is seen as a move. */
const PACE = 500;

const pause = (millis: number) => new Promise((done) => setTimeout(done, millis));

export class Bots {
  /** When the pauses of the last move will have been shown. */
  shownAt = 0;
  private worker?: Worker;
  private isBusy = false;
  /** Seats whose bots can neither move nor resign. */
  readonly stuck = new Set<string>();

  constructor(private readonly host: Host) {}

  async wake(): Promise<void> {
    const { played, seats, about } = this.host;
    if (this.isBusy || about.info.world) return;
    // With nothing to choose from, it is a timer that the game waits for.
    const isAsked = (ask: Ask | null) => ask && ask.legal?.length !== 0;
    const seat = seats.find(
      ({ bot, name }) => bot && !this.stuck.has(name) && isAsked(JSON.parse(played.ask(name))),
    );
    if (!seat?.bot) return;
    this.isBusy = true;
    const { name, bot: strength } = seat;
    const [turn, ask] = [played.turn(), played.ask(name)];
    const [choice] = await Promise.all([
      this.think({ about, kept: played.keep(), seat: name, strength }),
      pause(Math.max(0, this.shownAt - performance.now()) + PACE),
    ]);
    const isCurrent =
      this.host.played === played && seat.bot && played.turn() === turn && played.ask(name) === ask;
    if (isCurrent) this.play(name, [choice ?? [], JSON.parse(ask).legal ?? []].flat());
    this.isBusy = false;
    return this.wake();
  }

  /** The first move that the game allows. With none, the bot resigns. */
  private play(seat: string, moves: string[]): void {
    const inputs = [...moves.map((move) => ({ move: { seat, move } })), { resign: { seat } }];
    if (!inputs.some((input) => this.host.offer(input))) this.stuck.add(seat);
  }

  private think(question: Question): Promise<string | undefined> {
    this.worker ??= new Worker(new URL("./thinker.ts", import.meta.url), { type: "module" });
    const { worker } = this;
    return new Promise((resolve) => {
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = () => {
        this.worker = undefined;
        resolve(undefined);
      };
      worker.postMessage(question);
    });
  }
}
