// Every property of what is selected, with those that matter most first.

import { ArtInspector } from "../art/inspector";
import { bodyOf, madeBody } from "../looks";
import type { Area } from "../model/ground";
import { kindOf, nameOf } from "../model/names";
import type { Rec } from "../model/records";
import { fieldsOf, structuralFields } from "../model/schema";
import { cellOf, isGrid } from "../model/survey";
import { docNow, drawn, edit, level, select, selection } from "../state";
import { Actions, actionsOf, areaActions } from "./actions";
import { Behaviour, Holder } from "./choices";
import { Properties } from "./fields";
import { GameSettings } from "./game";
import { cellsIn, type Subject, subjectOf } from "./subject";

const MAIN: Record<string, string> = {
  MultiLevels: "IsStack ColCount RowCount",
  Levels: "Name BackgroundColor Width Height",
  Tables: "Name TableTyp ColCount RowCount CellSize Color PenColor",
  Cells: "Color Look IsSolid WallMask",
  NPCs: "Name ClassIdx Pace AttractList AvoidList Greeting ObjList",
  Players: "ClassIdx ObjList",
  SimpleObjects: "Name ClassIdx Look Color IsSolid IsFixed",
  Missiles: "Name ClassIdx Look Color IsRect VelX VelY Friction Bounce",
  CellBorders: "Name IsDoor IsOpen DestIdx KeyList Color",
  Widgets: "WidgetTyp Name Text StrList FontSize",
  CardStacks: "Name Label Seat Face HasDeck IsShuffled VerbList DestList",
  RowGrids: "Name Count Horizontal Offset",
  BoardGrids: "Name Count ColCount Offset",
  Cards: "Name ClassIdx Rank Suit Value Character Sides Look ForegroundColor",
  Classes: "Name Descr",
};

/** A cell's place is changed by merging and dragging. */
const PLACED = ["Row", "Col", "RowCount", "ColCount"];
/** The most of a record's parts that are listed. */
const MOST = 60;

function AllProperties({
  subject,
  main = MAIN[subject.table]?.split(" ") ?? [],
}: {
  subject: Subject;
  main?: string[];
}) {
  const { table, first } = subject;
  const isEven = table === "Cells" && (!first?.parent || isGrid(first.parent));
  const hidden = [
    ...main,
    ...structuralFields(table),
    ...(table === "Cells" ? PLACED : []),
    ...(isEven ? ["Width", "Height"] : []),
  ];
  const others = fieldsOf(table).flatMap(({ name }) => (hidden.includes(name) ? [] : name));
  return (
    <>
      <Properties subject={subject} names={main} />
      {others.length > 0 && (
        <details key={table}>
          <summary>More properties</summary>
          <Properties subject={subject} names={others} />
        </details>
      )}
    </>
  );
}

const bodiesOf = (recs: Rec[]): Subject => ({
  table: "SimpleObjects",
  first: recs[0] && bodyOf(recs[0]),
  set: (change) => edit(() => recs.map((rec) => madeBody(rec).set(change))),
});

const Links = ({ label, recs }: { label: string; recs: Rec[] }) => (
  <nav class="crumbs" aria-label={label}>
    {recs.slice(0, MOST).map((rec) => (
      <button key={rec.id} type="button" onClick={() => select(rec)}>
        {nameOf(rec)}
      </button>
    ))}
  </nav>
);

function Parts({ of }: { of?: Rec }) {
  const isListed = of && !["Levels", "Tables", "MultiLevels", "Classes", "Missiles"].includes(of.table);
  const parts = isListed ? [...of.children(), ...of.refs("ObjList")] : [];
  return parts.length === 0 ? null : (
    <>
      <h3>Holds</h3>
      <Links label="Holds" recs={parts} />
    </>
  );
}

function Cells({ area }: { area: Area }) {
  const [{ from, to, table }, subject] = [area, cellsIn(area)];
  const isOne = from.join() === to.join();
  return (
    <>
      <Links label="Lies in" recs={table.lineage().reverse()} />
      <h2>{isOne ? `Cell ${from.join(", ")}` : `${to[0] - from[0] + 1} × ${to[1] - from[1] + 1} cells`}</h2>
      <Actions actions={areaActions(area)} />
      <AllProperties
        subject={subject}
        main={[...(MAIN.Cells?.split(" ") ?? []), ...(isGrid(table) ? [] : ["Width", "Height"])]}
      />
      {isOne && <Parts of={cellOf({ table, at: from })} />}
    </>
  );
}

function Records({ recs, first }: { recs: Rec[]; first: Rec }) {
  const [subject, usual] = [subjectOf(...recs), first.ref("DefStack")];
  const isAlike = recs.every(({ table }) => table === first.table);
  return (
    <>
      <Links
        label="Lies in"
        recs={first
          .lineage()
          .slice(1)
          .filter(({ table }) => table !== "Cells")
          .reverse()}
      />
      <h2>{recs.length > 1 ? `${recs.length} things` : kindOf(first)}</h2>
      <Actions actions={actionsOf(recs)} />
      {recs.length === 1 && <Holder rec={first} />}
      {isAlike && first.table === "NPCs" && <Behaviour subject={subject} />}
      {isAlike && bodyOf(first) !== first && (
        <Properties subject={bodiesOf(recs)} names={["Look", "Color"]} />
      )}
      {isAlike && <AllProperties subject={subject} />}
      {usual && <h3>Each stack</h3>}
      {usual && <AllProperties subject={subjectOf(usual)} />}
      {recs.length === 1 && <Parts of={first} />}
    </>
  );
}

export function Inspector() {
  docNow();
  const { recs, area } = selection.value;
  const first = recs[0] ?? level.value;
  return (
    <div class="properties scrolling">
      {drawn.value ? (
        <ArtInspector rec={drawn.value} />
      ) : area ? (
        <Cells area={area} />
      ) : (
        first && <Records key={first.id} recs={recs.length > 0 ? recs : [first]} first={first} />
      )}
      {!drawn.value && !area && first === level.value && <GameSettings />}
    </div>
  );
}
