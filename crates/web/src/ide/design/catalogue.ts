// The shelves of stock: what every game has, and what this one has in its pictures, its legend and its palette.

import { both } from "../../world/geometry";
import { isPicture } from "../asset";
import { status } from "../client";
import { setPosition } from "./model/clipboard";
import { addLevel, GRID, paletteOf } from "./model/containers";
import type { Doc, Fields, Rec } from "./model/records";
import { infoOf, OBJECTS } from "./model/schema";
import { CARDS, CELL, minus } from "./model/survey";
import * as make from "./stock";

type Stock = make.Stock;

export const pictureNames = () =>
  (status.value?.files ?? []).flatMap(
    ({ path }) => (isPicture(path) && /^assets\/(.+)/.exec(path)?.[1]) || [],
  );

const GROUNDS: Record<string, Fields> = {
  Rock: { IsSolid: 1 },
  Grass: { Color: "#a9cf7f" },
  Sand: { Color: "#ecd9a0" },
  Stone: { Color: "#b9bcc4" },
  Wood: { Color: "#c99b66" },
  Water: { Color: "#7db7e0", Look: "terrain/water", IsSolid: 1 },
  Bricks: { Color: "#9a6a55", Look: "terrain/wall", IsSolid: 1 },
  Mountain: { Color: "#cfc7b4", Look: "terrain/mountain", IsSolid: 1 },
  Bridge: { Color: "#7db7e0", Look: "terrain/bridge" },
  Stairs: { Look: "terrain/stairs" },
};

const FIXED = { IsFixed: 1 };
const SOLID = { IsFixed: 1, IsSolid: 1 };

const things = (): Stock[] => [
  make.DRAWN,
  make.thing("Coin", "item/coin", "#e0b341"),
  make.thing("Key", "item/key", "#d99a1f"),
  make.thing("Gem", "item/gem", "#35b0c9"),
  make.thing("Heart", "item/heart", "#d9475a"),
  make.thing("Potion", "item/potion", "#9a5fd0"),
  make.thing("Sword", "item/sword", "#8d94a3"),
  make.thing("Crown", "item/crown", "#e0b341"),
  make.thing("Chest", "item/chest", "#a9713a", SOLID),
  make.thing("Crate", "item/crate", "#b98a52", { IsSolid: 1 }),
  make.thing("Tree", "terrain/tree", "#4c9150", SOLID),
  make.thing("Torch", "terrain/torch", "#e8872b", FIXED),
  make.thing("Flag", "item/flag", "#d9475a", SOLID),
];

const characters = (): Stock[] => [
  make.START,
  make.character("Monster", "unit/monster", "#d9573f", "Chases players"),
  make.character("Ghost", "unit/ghost", "#9aa7c7", "Explores"),
  make.character("Guard", "unit/soldier", "#5d7188", "Patrols"),
  make.character("Rat", "unit/rat", "#8a7566", "Flees from players"),
  make.character("Sage", "unit/mage", "#7d5fc0", "Stands still"),
];

const missiles = (): Stock[] => [
  make.missile("Ball", { Radius: 10, VelX: 2, VelY: 1, Color: "#e8872b" }),
  make.missile("Block", { IsRect: 1, Width: 30, Height: 30, VelX: 1, Color: "#5d7188" }),
  make.missile("Animation", { Width: CELL, Height: CELL, Radius: CELL / 2 }, true),
];

const STACK = { BackgroundColor: "#ffffff10" };

function nextSeat(hand: Rec): void {
  const seats = hand.doc.all("CardStacks").map((stack) => stack.number("Seat"));
  const Seat = 1 + Math.max(...seats);
  hand.set({ Seat });
}

const alike = (fields: Fields) => (rec: Rec) => rec.set({ DefStack: rec.doc.add("CardStacks", fields) });

const cards = (): Stock[] => [
  make.loose("Deck", "copy", "CardStacks", {
    Name: "deck",
    Face: 2,
    HasDeck: 1,
    IsShuffled: 1,
    VerbList: ["deal", "shuffle", "gather"],
  }),
  make.loose(
    "Hand",
    "lock",
    "CardStacks",
    {
      ...STACK,
      Name: "hand",
      Width: 360,
      Height: 98,
      LeftOffset: 30,
      CanPick: 1,
      HasBorder: 0,
      VerbList: ["flip", "sort"],
    },
    nextSeat,
  ),
  make.loose("Pile", "rectangle", "CardStacks", { Name: "pile", Face: 1 }),
  make.loose("Row of stacks", "more", "RowGrids", { Name: "row", Count: 4, Offset: 80 }, alike({})),
  make.loose(
    "Board",
    "map",
    "BoardGrids",
    { Name: "board", Count: 4, ColCount: 4, Offset: 48 },
    alike({ ...STACK, Width: 48, Height: 48 }),
  ),
  make.loose(
    "Die",
    "points",
    "CardStacks",
    { Name: "die", Width: 48, Height: 48, HasBorder: 0, CanDrag: 0, CanDrop: 0 },
    (stack) => stack.add("Cards", { Sides: 6 }),
  ),
  make.loose(
    "Counters",
    "circle",
    "CardStacks",
    { Name: "counters", Width: 48, Height: 48, Infinite: 1 },
    (stack) => stack.add("Cards", { Value: 1, ForegroundColor: "#d9475a", Transparent: 1 }),
  ),
];

const cells = (columns: number, rows: number) => both((axis) => CELL * (axis ? rows : columns));

const places = (): Stock[] => [
  make.place("Grid", "map", cells(6, 6), GRID),
  make.place("Maze", "map", cells(6, 6), { ...GRID, TableTyp: 1 }),
  make.place("Room", "rectangle", cells(5, 4), { ...GRID, TableTyp: 2 }),
  make.place("Corridor", "pause", cells(4, 1), { ...GRID, TableTyp: 3 }),
  make.place("Table", "options", cells(6, 3), { Color: "#ffffff", PenColor: "#c9c2b2" }, [2, 3]),
  {
    name: "Background",
    takes: "area",
    icon: "palette",
    usual: cells(4, 4),
    put({ survey, level }, { at, size: [Width, Height] }) {
      const [ImageFile] = pictureNames();
      const rec = level.add("SimpleObjects", {
        Width,
        Height,
        ...(ImageFile ? { ImageFile } : { Look: "terrain/castle", Color: "#b9bcc4" }),
      });
      setPosition(survey, rec, minus(at, survey.rectOf(level).at));
      return rec;
    },
  },
  make.loose("Multilevel", "copy", "MultiLevels", {}, (multilevel) => addLevel(multilevel.doc, multilevel)),
];

function palette(doc: Doc): Stock[] {
  const inner = (rec: Rec): Rec[] =>
    [...OBJECTS, ...CARDS, "Missiles", "CellBorders"].includes(rec.table)
      ? [rec]
      : rec.children().flatMap(inner);
  return (paletteOf(doc)?.children() ?? []).flatMap(inner).map(make.copies);
}

function legend(level?: Rec): Stock[] {
  const lines = level?.children("Tables").flatMap((table) => table.list<string>("LineList")) ?? [];
  return [...new Set(lines.join(""))]
    .filter((own) => own !== " ")
    .sort()
    .map(make.symbol);
}

/** Each makes its stock only when it is opened. */
export function shelves(doc: Doc, level?: Rec): [string, () => Stock[]][] {
  const hasLines = level?.children("Tables").some((table) => table.has("LineList"));
  return [
    [
      "Ground",
      () => [
        ...Object.entries(GROUNDS).map(([name, fields]) => make.ground(name, fields)),
        ...(hasLines ? legend(level) : []),
        ...pictureNames().map((Look) => make.ground(Look.replace(/^.*\/|\.\w+$/g, ""), { Look })),
      ],
    ],
    [
      "Walls",
      () => [
        make.WALL,
        make.border("Door", "lock", { IsDoor: 1, Color: "#a9713a", LineWidth: 6 }),
        make.border("Opening", "more", { IsOpening: 1 }),
      ],
    ],
    ["Things", things],
    ["Characters", characters],
    ["Missiles", missiles],
    ["Cards", cards],
    ["Widgets", () => infoOf("Widgets", "WidgetTyp")?.choices.map((_, kind) => make.widget(kind)) ?? []],
    ["Places", places],
    ["Palette", () => palette(doc)],
  ];
}
