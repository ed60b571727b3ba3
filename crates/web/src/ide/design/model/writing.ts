// Writes a document as a world's three files, with a line for each record.

import { type Doc, Rec } from "./records";
import { links, OBJECTS, tableNames } from "./schema";

export interface Written {
  /** One that has nothing in it is empty. */
  texts: string[];
  /** Each table's records, by their numbers in the files. */
  tables: Map<string, Rec[]>;
}

type Raw = Record<string, unknown>;

const HOMES: Record<string, number> = { Matrices: 1, PolyGroups: 1, Polygons: 1, Bitmaps: 2 };

class Writer {
  readonly tables: Map<string, Rec[]>;
  private readonly numbers = new Map<Rec, number>();
  private readonly containers: Set<number>;

  constructor(private readonly doc: Doc) {
    this.tables = new Map(tableNames().map((table) => [table, doc.all(table)]));
    for (const recs of this.tables.values())
      for (const [index, rec] of recs.entries()) this.numbers.set(rec, index);
    this.containers = new Set(
      ["CardStacks", "RowGrids", "BoardGrids"].flatMap((table) =>
        doc.all(table).map((rec) => rec.number("ContainerId")),
      ),
    );
  }

  private number = (rec: Rec) => this.numbers.get(rec) ?? -1;

  private parentage({ table, parent }: Rec): Raw {
    if (!parent) return {};
    if (parent.table === "Cells" && OBJECTS.includes(table))
      return { [table === "SimpleObjects" ? "ParentIdx" : "ParentCell"]: this.number(parent) };
    const back = links.find((link) => link.parent === parent.table && link.child === table)?.back ?? "";
    return { [back]: this.number(parent), ...(table === "SimpleObjects" && { IsLevel: 1 }) };
  }

  /** A list is needed only where the numbers do not give the order. */
  private lists(rec: Rec, row: Raw): void {
    // The cells of a table say where they are.
    const own = links.filter(
      ({ parent, child }) => parent === rec.table && !(parent === "Tables" && child === "Cells"),
    );
    for (const { list, child } of own) {
      const children = list ? rec.children(child).map(this.number) : [];
      if (list && children.some((number, at) => number < (children[at - 1] ?? 0))) row[list] = children;
    }
  }

  private row(rec: Rec): Raw {
    const row = this.parentage(rec);
    for (const [name, value] of Object.entries(rec.fields)) {
      if (value instanceof Rec) row[name] = value.state && this.number(value);
      else
        row[name] = Array.isArray(value) && value[0] instanceof Rec ? rec.refs(name).map(this.number) : value;
    }
    if (rec.has("DestList"))
      row.DestList = rec.list<number>("DestList").filter((id) => this.containers.has(id));
    if (rec.has("DestIdx") && ![rec, ...rec.refs("DestIdx")].every((door) => door.number("IsDoor")))
      row.DestIdx = undefined;
    if (rec.held.size > 1) this.lists(rec, row);
    return row;
  }

  /** For the cells whose objects are piled otherwise than the engine would pile them, or are also carried. */
  private cellObjects(): Raw[] {
    const objects = OBJECTS.flatMap((table) => this.tables.get(table) ?? []);
    const carried = new Set(objects.flatMap((rec) => rec.refs("ObjList")));
    const cells = new Set(objects.flatMap(({ parent }) => (parent?.table === "Cells" ? parent : [])));
    const rank = (rec: Rec) => OBJECTS.indexOf(rec.table) * this.numbers.size + this.number(rec);
    return [...cells].flatMap((cell) => {
      const pile = cell.children(...OBJECTS);
      if (pile.every((rec, at) => !carried.has(rec) && rank(rec) >= rank(pile[at - 1] ?? rec))) return [];
      return pile.map((rec) => ({
        ParentCell: this.number(cell),
        ObjTyp: OBJECTS.indexOf(rec.table),
        CellObjIdx: this.number(rec),
      }));
    });
  }

  text(file: number): string {
    const parts = [...this.tables].flatMap(([table, recs]) => {
      if ((HOMES[table] ?? 0) !== file) return [];
      const rows = table === "CellObjects" ? this.cellObjects() : recs.map((rec) => this.row(rec));
      const lines = rows.map((row) => JSON.stringify(row)).join(",\n    ");
      return lines ? `  "${table}": [\n    ${lines}\n  ]` : [];
    });
    for (const [name, value] of Object.entries(this.doc.extras[file] ?? {}))
      parts.push(`  ${JSON.stringify(name)}: ${JSON.stringify(value)}`);
    return parts.length > 0 ? `{\n${parts.join(",\n")}\n}\n` : "";
  }
}

export function writeDoc(doc: Doc): Written {
  const writer = new Writer(doc);
  return { texts: [0, 1, 2].map((file) => writer.text(file)), tables: writer.tables };
}
