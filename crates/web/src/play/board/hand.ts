// A move in the making: the piece that is chosen, dragged or dropped, before the server has it.

import { batch, computed, signal } from "@preact/signals";
import type { Point } from "../../draw/camera";
import { withTiles } from "../../net/delta";
import type { BoardView, Labelled, View } from "../../protocol/generated";
import type { Match } from "../match";
import { listed, lookUp } from "../words";
import { choicesOf, onlySource, press } from "./choices";

/** The boards with the top piece of one tile put on top of another. */
function withDrop(view: View, from: string, to: string): BoardView[] {
  const [source, target] = [lookUp(view, from), lookUp(view, to)];
  const { piece, tile } = source;
  if (!piece || !tile || from === to) return view.boards;
  const left = { ...tile, pieces: tile.pieces?.slice(0, -1) };
  const { x, y } = target.place;
  const landed = { ...target.tile, x, y, pieces: [...(target.tile?.pieces ?? []), piece] };
  return view.boards.map((board) => {
    const changed = [...(board === source.board ? [left] : []), ...(board === target.board ? [landed] : [])];
    return changed.length ? withTiles(board, changed) : board;
  });
}

export class Hand {
  private readonly chosen = signal<string | null>(null);
  private readonly drop = signal<{ view: View; boards: BoardView[] } | null>(null);
  /** Options that one tile plays, for the player to tell apart. */
  readonly alike = signal<Labelled[] | null>(null);
  /** The tile that the move on its way ends on, lit so that a slow network does not look like a missed tap. */
  readonly sent = signal<string | null>(null);
  /** Where the pointer is, on the page, while it drags the selected piece. */
  readonly drag = signal<(Point & { size: number }) | null>(null);

  readonly choices = computed(() => choicesOf(this.match.sending.value ? null : this.match.ask.value));
  readonly selected = computed(() => {
    const [chosen, choices] = [this.chosen.value, this.choices.value];
    return chosen !== null && choices.moves.has(chosen) ? chosen : onlySource(choices);
  });
  /** A dropped piece stays where it fell until the server answers, and slides back if that is a refusal. */
  readonly dropped = computed(() => {
    const drop = this.drop.value;
    return drop && drop.view === this.match.shown.value ? drop.boards : null;
  });

  constructor(private readonly match: Match) {
    // By content, since another seat's move in a `together` block brings the same ask afresh.
    computed(() => JSON.stringify([match.seat.value, match.ask.value])).subscribe(() => this.release());
  }

  canPress = (tile: string) => press(this.choices.value, this.selected.value, tile).kind !== "refuse";

  press(tile: string): void {
    if (this.match.sending.value) return;
    const result = press(this.choices.value, this.selected.value, tile);
    batch(() => {
      this.match.refuse(result.kind === "refuse" ? this.whyNot(tile) : undefined);
      if (result.kind === "play") this.offer(tile, result.options);
      else this.chosen.value = result.kind === "select" ? result.tile : null;
    });
  }

  lift(tile: string): void {
    this.chosen.value = tile;
    this.match.refuse(undefined);
  }

  /** Ends a drag over a tile, or over nothing. */
  dropOn(tile: string | undefined): void {
    const [from, view] = [this.selected.value, this.match.shown.value];
    batch(() => {
      this.drag.value = null;
      if (from === null || !view || tile === from) return;
      const options = tile === undefined ? undefined : this.choices.value.moves.get(from)?.get(tile);
      if (tile !== undefined && options) {
        if (options.length === 1) this.drop.value = { view, boards: withDrop(view, from, tile) };
        this.offer(tile, options);
      } else {
        if (tile !== undefined) this.match.refuse(this.whyNot(tile));
        this.release();
      }
    });
  }

  release(): void {
    batch(() => {
      this.chosen.value = null;
      this.alike.value = null;
      this.drag.value = null;
    });
  }

  async play(move: string): Promise<void> {
    this.release();
    await this.match.play(move);
    this.drop.value = this.sent.value = null;
  }

  private offer(tile: string, options: Labelled[]): void {
    const [first, second] = options;
    if (second) {
      this.alike.value = options;
    } else if (first) {
      this.sent.value = tile;
      void this.play(first.move);
    }
  }

  private whyNot(tile: string): string {
    const { view, ask, seat, past, table } = this.match;
    const { tiles, moves } = this.choices.value;
    const [target, selected] = [lookUp(view.value, tile), this.selected.value];
    if (past.value) return "This is an earlier position. Go back to the game to move.";
    if (view.value?.result) return "The match is over.";
    if (seat.value === null) {
      return table.value?.seats.every(({ taken }) => taken) ? "You are watching." : "Take a seat first.";
    }
    if (!ask.value) {
      const others = view.value?.waiting.filter((name) => name !== seat.value) ?? [];
      if (table.value?.seats.some(({ name, bot }) => name === seat.value && bot))
        return "A bot is playing for you.";
      return others.length
        ? `It is not your turn: ${listed(others)} must move first.`
        : "It is not your turn yet.";
    }
    if (ask.value.legal === null) return "Type your answer.";
    if (tiles.size + moves.size === 0) return "Choose one of the buttons.";
    if (selected !== null) {
      return `The ${lookUp(view.value, selected).piece?.name ?? "piece"} cannot move to ${target.name}.`;
    }
    if (moves.size === 0) return `You cannot pick ${target.name}. Choose a highlighted tile.`;
    return target.piece ? `You cannot move the ${target.piece.name} now.` : "Choose a piece to move first.";
  }
}
