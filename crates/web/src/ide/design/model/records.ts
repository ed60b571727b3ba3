// A world's records as a tree. Every change is journalled, so that any run of edits can be undone.

import { signal } from "@preact/signals";
import { infoOf } from "./schema";

/** As the files have them, except that an index is the record itself. */
export type Fields = Readonly<Record<string, unknown>>;

export interface State {
  fields: Fields;
  parent?: Rec;
  /** Among its siblings. */
  order: number;
}

/** One edit: each record that it changed, as it was before and after. */
export type Step = [Rec, State | undefined, State | undefined][];

/** What these fields name has no place of its own, and goes once nothing names it. */
export const OWNED = ["ObjList", "DefStack", "PolyGrpIdx", "MatIdx", "BitmapIdx", "PolyLine"];

const placeKey = (column: unknown, row: unknown) => Number(row ?? 0) * 0x10000 + Number(column ?? 0);
const named = (fields: Fields = {}, names = OWNED) =>
  names.flatMap((name) => fields[name] ?? []).filter((value) => value instanceof Rec);

let count = 0;

export class Rec {
  readonly id = ++count;
  /** None while it is removed. */
  state?: State;
  readonly held = new Set<Rec>();
  /** A table's cells, by their column and row. */
  places?: Map<number, Rec>;

  constructor(
    readonly doc: Doc,
    readonly table: string,
  ) {}

  get fields(): Fields {
    return this.state?.fields ?? {};
  }

  get parent(): Rec | undefined {
    return this.state?.parent;
  }

  has(field: string): boolean {
    return (this.fields[field] ?? null) !== null;
  }

  number(field: string): number {
    return Number(this.fields[field] ?? infoOf(this.table, field)?.usual ?? 0);
  }

  text(field: string): string {
    return String(this.fields[field] ?? "");
  }

  list<Item>(field: string): Item[] {
    const value = this.fields[field];
    return Array.isArray(value) ? value : [];
  }

  refs(field: string): Rec[] {
    return named(this.fields, [field]).filter(({ state }) => state);
  }

  ref(field: string): Rec | undefined {
    return this.refs(field)[0];
  }

  children(...tables: string[]): Rec[] {
    const all = [...this.held].filter(({ table }) => tables.length === 0 || tables.includes(table));
    return all.sort((a, b) => (a.state?.order ?? 0) - (b.state?.order ?? 0));
  }

  /** Itself, and then each that holds it. */
  lineage(): Rec[] {
    return [this, ...(this.parent?.lineage() ?? [])];
  }

  /** The nearest of its lineage that is of a table. */
  above(table: string): Rec | undefined {
    return this.table === table ? this : this.parent?.above(table);
  }

  cellAt([column, row]: readonly [number, number]): Rec | undefined {
    return this.places?.get(placeKey(column, row));
  }

  /** A field that is `undefined` is taken away. */
  set(change: Fields): void {
    if (!this.state || Object.entries(change).every(([name, value]) => this.fields[name] === value)) return;
    this.doc.put(this, { ...this.state, fields: given({ ...this.fields, ...change }) });
  }

  /** Without an order, it comes last. */
  moveTo(parent: Rec | undefined, order = ++count): void {
    if (this.state) this.doc.put(this, { ...this.state, parent, order });
  }

  add(table: string, fields: Fields = {}): Rec {
    return this.doc.add(table, fields, this);
  }

  remove(): void {
    for (const child of [...this.held]) child.remove();
    if (this.state) this.doc.put(this, undefined);
  }
}

const given = (fields: Fields): Fields =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));

const isBlankCell = ({ table, parent, held, fields }: Rec) =>
  table === "Cells" &&
  held.size === 0 &&
  Boolean(parent?.fields.CellSize) &&
  Object.keys(fields).every((name) => name === "Row" || name === "Col");

export class Doc {
  /** Counts changes. Whatever shows records reads it. */
  readonly version = signal(0);
  /** What each of the three files has besides the tables that are known. */
  readonly extras: Record<string, unknown>[] = [{}, {}, {}];
  /** Told of each record that is changed, and of what held it. */
  onChange?: (rec: Rec, before: State | undefined) => void;
  private readonly tables = new Map<string, Set<Rec>>();
  private readonly done: Step[] = [];
  private undone: Step[] = [];
  /** Of the edit under way, how each record was before it. */
  private open = new Map<Rec, State | undefined>();

  /** In the order in which they were made. */
  all(table: string): Rec[] {
    return [...(this.tables.get(table) ?? [])].sort((a, b) => a.id - b.id);
  }

  get size(): number {
    return [...this.tables.values()].reduce((sum, { size }) => sum + size, 0);
  }

  /** The last edit that stands. Two states of a document are the same if this is. */
  get head(): Step | undefined {
    return this.done.at(-1);
  }

  get canRedo(): boolean {
    return this.undone.length > 0;
  }

  get isEditing(): boolean {
    return this.open.size > 0;
  }

  add(table: string, fields: Fields = {}, parent?: Rec): Rec {
    const rec = new Rec(this, table);
    this.put(rec, { fields: given(fields), parent, order: ++count });
    return rec;
  }

  put(rec: Rec, state: State | undefined): void {
    if (!this.open.has(rec)) this.open.set(rec, rec.state);
    this.apply(rec, state);
  }

  /** Outside the journal. */
  apply(rec: Rec, state: State | undefined): void {
    const before = rec.state;
    before?.parent?.held.delete(rec);
    const old = before && placeKey(before.fields.Col, before.fields.Row);
    if (old !== undefined && before?.parent?.places?.get(old) === rec) before.parent.places.delete(old);
    rec.state = state;
    state?.parent?.held.add(rec);
    if (rec.table === "Cells" && state?.parent?.table === "Tables") {
      state.parent.places ??= new Map();
      state.parent.places.set(placeKey(state.fields.Col, state.fields.Row), rec);
    }
    const members = this.tables.get(rec.table) ?? new Set();
    this.tables.set(rec.table, members);
    if (state) members.add(rec);
    else members.delete(rec);
    this.onChange?.(rec, before);
  }

  /** Takes back the edit under way, so that a drag can make it afresh. */
  rewind(): void {
    for (const [rec, before] of this.open) this.apply(rec, before);
    this.open = new Map();
  }

  /** Shows the edit under way. */
  touch(): void {
    this.version.value++;
  }

  /** Ends the edit under way, as one step of the history. */
  commit(): void {
    this.sweep();
    const step: Step = [...this.open].flatMap(([rec, before]) =>
      before === rec.state ? [] : [[rec, before, rec.state]],
    );
    this.open = new Map();
    if (step.length > 0) {
      this.done.push(step);
      this.undone = [];
    }
    this.touch();
  }

  /** One that fails changes nothing. */
  edit<Result>(change: () => Result): Result {
    try {
      return change();
    } catch (error) {
      this.rewind();
      throw error;
    } finally {
      this.commit();
    }
  }

  undo(): void {
    this.travel(this.done, this.undone, 1);
  }

  redo(): void {
    this.travel(this.undone, this.done, 2);
  }

  private travel(from: Step[], to: Step[], side: 1 | 2): void {
    this.rewind();
    const step = from.pop();
    for (const change of step ?? []) this.apply(change[0], change[side]);
    if (step) to.push(step);
    this.touch();
  }

  /** The records that name this one in a field. */
  users(rec: Rec, field: string): Rec[] {
    const tables = [...this.tables.keys()].filter((table) => infoOf(table, field));
    return tables.flatMap((table) => this.all(table)).filter((user) => user.refs(field).includes(rec));
  }

  /** Removes the cells that this edit left blank, and the art that it left unused. */
  private sweep(): void {
    for (const [rec, before] of [...this.open])
      for (const own of [rec, before?.parent]) if (own && isBlankCell(own)) own.remove();
    for (;;) {
      const released = [...this.open].flatMap(([rec, before]) =>
        rec.table === "Cells" ? [] : named(before?.fields).filter((own) => own.state && !own.parent),
      );
      if (released.length === 0) return;
      const users = [...this.tables].flatMap(([table, members]) => (table === "Cells" ? [] : [...members]));
      const used = new Set(users.flatMap(({ fields }) => named(fields)));
      const unused = released.filter((rec) => !used.has(rec));
      if (unused.length === 0) return;
      for (const rec of unused) rec.remove();
    }
  }
}
