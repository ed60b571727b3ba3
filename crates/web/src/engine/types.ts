// What `crates/wasm` offers. A string that is no name is JSON, and what is thrown is a sentence.

interface Owned {
  free(): void;
}

export interface Played extends Owned {
  seats(): string[];
  apply(input: string): string[];
  watch(seats: string): string;
  changes(): string;
  turn(): number;
  ask(seat: string): string;
  due(): number | undefined;
  history(seat?: string): string;
  viewAt(seat: string | undefined, turn: number): string;
  keep(): string;
  hash(): string;
}

export interface Rules extends Owned {
  open(setup: string): Played;
  resume(kept: string): Played;
  think(kept: string, seat: string, strength: string, seed: number): string | undefined;
}

export interface Mirror extends Owned {
  watch(seat: string | null): string;
  tick(): number;
  isBusy(): boolean;
  confirm(inputs: string): void;
  expect(input: string): boolean;
  withdraw(input: string): void;
  correct(): string;
  advance(tick: number): string;
  hash(): string;
}

export interface Engine {
  Rules: new (replay: string) => Rules;
  Mirror: new (replay: string) => Mirror;
}
