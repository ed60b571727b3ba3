// The inspector while an object is drawn: its paints, its shapes, its frame and its bounds.

import { type Action, Actions, editing, shift } from "../inspector/actions";
import { ColorWell, Line, Properties, Row } from "../inspector/fields";
import { type Subject, subjectOf } from "../inspector/subject";
import { nameOf } from "../model/names";
import type { Fields, Rec } from "../model/records";
import { infoOf } from "../model/schema";
import { docNow, edit } from "../state";
import { duplicate, group, remove, unshare } from "./commands";
import { radiusOf } from "./handles";
import { PENS, type Vertex, vertexFields, verticesOf } from "./shapes";
import { artTool, paints, vertex, Work } from "./work";

/** Those of the shapes that are chosen, and of the next. */
function Paints({ work: { chosen } }: { work: Work }) {
  const isChoosing = ["Select", "Vertices"].includes(artTool.value);
  const fields = (isChoosing && chosen[0]?.fields) || paints.value;
  const put = (change: Fields) => {
    paints.value = { ...paints.value, ...change };
    if (isChoosing) subjectOf(...chosen).set(change);
  };
  return (
    <>
      <Row label="Fill">
        {(id) => (
          <ColorWell
            id={id}
            label="Fill"
            value={String(fields.Color ?? "")}
            put={(Color) => put({ Color })}
          />
        )}
      </Row>
      <Row label="Pen">
        {(id) => (
          <ColorWell
            id={id}
            label="Pen"
            value={String(fields.PenColor ?? "")}
            put={(PenColor) => put({ PenColor })}
          />
        )}
      </Row>
      <Row label="Pen width">
        {(id) => (
          <Line
            id={id}
            type="number"
            value={String(fields.LineWidth ?? 1)}
            put={(text) => put({ LineWidth: Math.abs(Number(text)) })}
          />
        )}
      </Row>
    </>
  );
}

function Shapes({ work, first }: { work: Work; first: Rec }) {
  const [{ chosen }, vertices] = [work, verticesOf(first)];
  const index = artTool.value === "Vertices" ? (vertex.value ?? -1) : -1;
  const own = vertices[index];
  const actions: Action[] = [
    ...(chosen.length > 1 ? [["Group", () => group(work, true)] as Action] : []),
    ...(first.number("GroupId") ? [["Ungroup", () => group(work, false)] as Action] : []),
    editing("Send back", () => chosen.map((shape) => shift(shape, -1))),
    editing("Bring forward", () => chosen.toReversed().map((shape) => shift(shape, 1))),
    ["Duplicate", () => duplicate(work)],
    [own ? "Delete the vertex" : "Delete", () => remove(work)],
  ];
  const setPen = (pen: string) =>
    own && edit(() => first.set(vertexFields(vertices.with(index, { ...own, pen: pen as Vertex["pen"] }))));
  return (
    <>
      <h3>{chosen.length > 1 ? `${chosen.length} shapes` : "Shape"}</h3>
      <Actions actions={actions} />
      <Properties subject={subjectOf(...chosen)} names={["IsClosed"]} />
      {own && (
        <Row label={`Vertex ${index + 1}`}>
          {(id) => (
            <select id={id} value={own.pen} onChange={({ currentTarget }) => setPen(currentTarget.value)}>
              {Object.entries(PENS).map(([pen, name]) => (
                <option key={pen} value={pen} disabled={pen === "C" && index + 2 >= vertices.length}>
                  {name}
                </option>
              ))}
            </select>
          )}
        </Row>
      )}
    </>
  );
}

function Bounds({ work }: { work: Work }) {
  const { body } = work;
  const table = ["NPCs", "Players"].includes(body.table) ? "SimpleObjects" : body.table;
  const subject: Subject = {
    table,
    first: body,
    set: (change) => edit(() => work.made() && work.body.set(change)),
  };
  const setRound = (isRound: boolean) =>
    subject.set({
      Radius: isRound ? Math.min(...work.size) / 2 : undefined,
      ...(table === "Missiles" && { IsRect: isRound ? undefined : 1 }),
    });
  return (
    <>
      <h3>Bounds</h3>
      {infoOf(table, "Radius") && (
        <Row label="Round">
          {(id) => (
            <input
              id={id}
              type="checkbox"
              checked={radiusOf(work) > 0}
              onChange={({ currentTarget }) => setRound(currentTarget.checked)}
            />
          )}
        </Row>
      )}
      <Properties
        subject={subject}
        names={["Width", "Height", ...(radiusOf(work) > 0 ? ["Radius"] : []), "OrigX", "OrigY"]}
      />
    </>
  );
}

export function ArtInspector({ rec }: { rec: Rec }) {
  const [doc, work] = [docNow(), new Work(rec)];
  const { art, body, chosen } = work;
  const field = art.ref("PolyGrpIdx") ? "PolyGrpIdx" : "BitmapIdx";
  const sharers = art.refs(field).flatMap((shared) => doc?.users(shared, field) ?? []).length - 1;
  const frameActions = [
    editing("Earlier", () => shift(art, -1)),
    editing("Later", () => shift(art, 1)),
    editing("Delete the frame", () => art.remove()),
  ];
  return (
    <>
      <h2>Drawing of the {nameOf(rec)}</h2>
      {sharers > 0 && (
        <p class="muted">
          {sharers === 1 ? "Another thing has" : `${sharers} other things have`} the same drawing, which
          changes too.
        </p>
      )}
      <Actions
        actions={[
          ...(sharers > 0 ? [editing("Give it its own", () => unshare(art))] : []),
          ...(art.ref("MatIdx") ? [editing("Reset the matrix", () => art.set({ MatIdx: undefined }))] : []),
        ]}
      />
      <Properties subject={subjectOf(rec)} names={["Name"]} />
      <Paints work={work} />
      {chosen[0] && <Shapes work={work} first={chosen[0]} />}
      {art !== body && (
        <>
          <h3>Frame {body.children("CycleElements").indexOf(art) + 1}</h3>
          <Actions actions={frameActions} />
          <Properties subject={subjectOf(art)} names={["Period", "Look"]} />
        </>
      )}
      <Bounds work={work} />
    </>
  );
}
