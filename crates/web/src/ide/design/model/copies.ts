// Copies of records with all that they hold, for the clipboard, the palette and imported maps.

import { type Doc, type Fields, OWNED, Rec } from "./records";

/** Copies in one document share these, so that redrawing one redraws them all. */
const SHARED = ["PolyGrpIdx", "MatIdx", "BitmapIdx"];

export function classNamed(doc: Doc, Name: string, parent?: Rec): Rec {
  return doc.all("Classes").find((own) => own.text("Name") === Name) ?? doc.add("Classes", { Name }, parent);
}

/** Records as they were when it was taken, whatever has become of them since. */
export class Snapshot {
  private readonly taken = new Map<Rec, { fields: Fields; children: Rec[] }>();

  constructor(readonly roots: Rec[]) {
    for (const root of roots) this.take(root);
  }

  private take(rec: Rec): void {
    if (this.taken.has(rec)) return;
    const children = rec.children();
    this.taken.set(rec, { fields: rec.fields, children });
    for (const own of [...children, ...OWNED.flatMap((field) => rec.refs(field))]) this.take(own);
  }

  fieldsOf = (rec: Rec): Fields => this.taken.get(rec)?.fields ?? {};

  /** `parentOf` gives the place of each root's copy, or none to leave it out. Gives those copies. */
  paste(doc: Doc, parentOf: (root: Rec) => Rec | undefined): Map<Rec, Rec> {
    const copies = new Map<Rec, Rec>();
    const copy = (rec: Rec, parent?: Rec): Rec => {
      const { fields = {}, children = [] } = this.taken.get(rec) ?? {};
      const made = doc.add(rec.table, fields, parent);
      copies.set(rec, made);
      for (const child of children) copy(child, made);
      return made;
    };
    const classOf = (rec: Rec): Rec => classNamed(doc, rec.text("Name"), rec.parent && classOf(rec.parent));
    const resolve = (rec: Rec, field: string): Rec | undefined => {
      const isHere = rec.doc === doc && rec.state !== undefined;
      if (copies.has(rec)) return copies.get(rec);
      if (rec.table === "Classes") return rec.state && classOf(rec);
      if (OWNED.includes(field) && !(isHere && SHARED.includes(field)))
        return this.taken.has(rec) ? copy(rec) : undefined;
      return isHere && field !== "DestIdx" ? rec : undefined;
    };
    const roots = this.roots.flatMap((root): [Rec, Rec][] => {
      const parent = parentOf(root);
      return parent ? [[root, copy(root, parent)]] : [];
    });
    const containers = new Set(
      ["CardStacks", "RowGrids", "BoardGrids"]
        .flatMap((table) => doc.all(table))
        .filter((rec) => rec.has("ContainerId")),
    );
    // This also visits the copies that it adds.
    for (const made of copies.values()) {
      for (const [field, value] of Object.entries(made.fields)) {
        if (value instanceof Rec) made.set({ [field]: resolve(value, field) });
        else if (Array.isArray(value) && value[0] instanceof Rec)
          made.set({ [field]: value.flatMap((own) => resolve(own, field) ?? []) });
      }
      const id = made.fields.ContainerId;
      if (id && [...containers].some((other) => other !== made && other.fields.ContainerId === id))
        made.set({ ContainerId: undefined });
    }
    return new Map(roots);
  }
}

export function copyInto(parent: Rec, rec: Rec): Rec | undefined {
  return new Snapshot([rec]).paste(parent.doc, () => parent).get(rec);
}
