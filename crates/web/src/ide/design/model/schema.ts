// The tables of a world's files, as the engine describes them.

import type { FieldInfo, LinkInfo, Schema } from "../../generated";

const tables = new Map<string, Map<string, FieldInfo>>();
export const links: LinkInfo[] = [];
export const sprites: string[] = [];

export function learnSchema(schema: Schema): void {
  for (const { name, fields } of schema.tables)
    tables.set(name, new Map(fields.map((field) => [field.name, field])));
  links.splice(0, links.length, ...schema.links);
  sprites.splice(0, sprites.length, ...schema.sprites);
}

export const tableNames = () => [...tables.keys()];
export const fieldsOf = (table: string) => [...(tables.get(table)?.values() ?? [])];
export const infoOf = (table: string, field: string) => tables.get(table)?.get(field);

/** What a cell can hold, in the order in which the engine piles them up. */
export const OBJECTS = ["Players", "NPCs", "SimpleObjects", "Widgets"];

const DERIVED: Record<string, string[]> = {
  Cells: ["IsLeaf", "PosX", "PosY"],
  SimpleObjects: ["IsLevel"],
  Players: ["ParentCell"],
  NPCs: ["ParentCell"],
  Widgets: ["ParentCell"],
  Matrices: ["ParentIdx", "IsMissile"],
  PolyGroups: ["ParentIdx", "IsMissile"],
  Polygons: ["IsDoor"],
};

/** The fields that only say what is in what. The editor keeps that as a tree, and writes them from it. */
export const structuralFields = (table: string): string[] => [
  ...(DERIVED[table] ?? []),
  ...links.flatMap(({ parent, list }) => (parent === table && list) || []),
  ...links.flatMap(({ child, back, next }) => (child === table ? [back, next ?? back] : [])),
];
