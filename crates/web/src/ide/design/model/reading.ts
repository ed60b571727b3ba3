// Makes a document of a world's three files, which the engine has checked.

import type { Structure } from "../../generated";
import { Doc, Rec } from "./records";
import { fieldsOf, structuralFields, tableNames } from "./schema";

type Raw = Record<string, unknown>;

/** Records of one number in several files are one record. */
function merged(texts: string[], doc: Doc): Map<string, Raw[]> {
  const tables = new Map(tableNames().map((name): [string, Raw[]] => [name, []]));
  texts.forEach((text, file) => {
    for (const [name, value] of Object.entries<Raw[]>(JSON.parse(text || "{}"))) {
      const rows = tables.get(name);
      if (rows) for (const [index, row] of value.entries()) rows[index] = { ...rows[index], ...row };
      else Object.assign(doc.extras[file] ?? {}, { [name]: value });
    }
  });
  return tables;
}

export function readDoc(texts: string[], { links, areas }: Structure): Doc {
  const [doc, names] = [new Doc(), tableNames()];
  const tables = merged(texts, doc);
  const recs = new Map([...tables].map(([name, rows]) => [name, rows.map(() => new Rec(doc, name))]));
  const find = (table = -1, index = -1) => recs.get(names[table] ?? "")?.[index];
  const places = new Map<Rec | undefined, { parent?: Rec; order: number }>();
  // Whatever is added later has a larger order.
  for (let at = 0; at < links.length; at += 4)
    places.set(find(links[at + 2], links[at + 3]), {
      parent: find(links[at], links[at + 1]),
      order: at - links.length,
    });
  for (const [cell, Col, Row] of areas) Object.assign(tables.get("Cells")?.[cell] ?? {}, { Col, Row });
  tables.delete("CellObjects");
  for (const [table, rows] of tables) {
    const [dropped, indexes] = [
      new Set(structuralFields(table)),
      fieldsOf(table).filter(({ target }) => target),
    ];
    recs.get(table)?.forEach((rec, index) => {
      const fields = Object.fromEntries(
        Object.entries(rows[index] ?? {}).filter(([name]) => !dropped.has(name)),
      );
      for (const { name, target } of indexes.filter(({ name }) => name in fields)) {
        const [value, resolve] = [
          fields[name],
          (own: unknown) => recs.get(target ?? "")?.[Number(own ?? -1)],
        ];
        fields[name] = Array.isArray(value) ? value.flatMap((own) => resolve(own) ?? []) : resolve(value);
      }
      doc.apply(rec, { fields, order: 0, ...places.get(rec) });
    });
  }
  simplify(doc);
  return doc;
}

/** Leaves out what follows from other fields, since an edit would make it wrong. */
function simplify(doc: Doc): void {
  const change = (rec: Rec, fields: Raw, parent = rec.parent) => {
    const all = Object.entries({ ...rec.fields, ...fields }).filter(([, value]) => value !== undefined);
    doc.apply(rec, { order: rec.state?.order ?? 0, parent, fields: Object.fromEntries(all) });
  };
  const sizeless = { Width: undefined, Height: undefined };
  for (const grid of doc.all("Tables").filter((table) => table.number("CellSize") > 0)) {
    const cells = grid.children("Cells");
    const count = (field: string, size: string, track: string) =>
      grid.number(field) ||
      Math.floor(grid.number(size) / grid.number("CellSize")) ||
      cells.reduce((most, cell) => Math.max(most, cell.number(track) + 1), 0);
    change(grid, {
      ColCount: count("ColCount", "Width", "Col"),
      RowCount: count("RowCount", "Height", "Row"),
      ...sizeless,
    });
    for (const cell of cells) if (cell.has("Width") || cell.has("Height")) change(cell, sizeless);
  }
  const [levels, templates] = [
    doc.all("Levels"),
    ["RowGrids", "BoardGrids"].flatMap((table) => doc.all(table).flatMap((own) => own.refs("DefStack"))),
  ];
  for (const level of levels)
    if (level.parent && !isStack(level.parent)) change(level, { PosX: undefined, PosY: undefined });
  for (const loose of ["BoardGrids", "RowGrids", "CardStacks"].flatMap((table) => doc.all(table)))
    if (!loose.parent && !templates.includes(loose)) change(loose, {}, levels[0]);
  // Saving compiles these again.
  const drawn = ["SimpleObjects", "CycleElements"]
    .flatMap((table) => doc.all(table))
    .filter((rec) => rec.ref("PolyGrpIdx"));
  const compiled = new Set(drawn.flatMap((rec) => rec.refs("BitmapIdx")));
  for (const rec of drawn) change(rec, { BitmapIdx: undefined });
  for (const rec of ["SimpleObjects", "CycleElements", "Cards"].flatMap((table) => doc.all(table)))
    for (const painted of rec.refs("BitmapIdx")) compiled.delete(painted);
  for (const bitmap of compiled) doc.apply(bitmap, undefined);
}

export const isStack = (multilevel: Rec) =>
  multilevel.has("IsStack")
    ? multilevel.number("IsStack") !== 0
    : multilevel.number("ColCount") + multilevel.number("RowCount") === 0;
