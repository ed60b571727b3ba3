// Where a designer sets a game's prices.

import { call } from "../../net/http";
import { Act, Field, type Fields, Form } from "../../ui/forms";
import { useLoaded } from "../../ui/loading";
import { Panel } from "../frame";
import type { Fee, NewFees, Tariff } from "../generated";
import { gamePath } from "../paths";
import { FEES } from "./credits";

const ALL = Object.keys(FEES) as Fee[];
const METERED: Fee[] = ["second", "move", "event"];

export function Pricing({ game }: { game: string }) {
  const { data, reload } = useLoaded<Tariff>(gamePath(game, "/fees"));
  if (!data) return null;
  const set = (body: NewFees) => call("PUT", gamePath(game, "/fees"), { body }).then(reload);
  const save = ({ text }: Fields) =>
    set({ fees: Object.fromEntries(ALL.map((fee) => [fee, Number(text(fee))])) });
  const tools = data.isSetOnSite && (
    <Act kind="quiet" onClick={() => set({})}>
      Use those of game.toml
    </Act>
  );
  return (
    <Panel title="Fees" tools={tools}>
      <p class="muted">
        In credits. All that you set apply together, and players agree to them before they join.
      </p>
      <Form action="Set the fees" done="Set." onSubmit={save}>
        <div class="pricing" key={JSON.stringify(data.fees)}>
          {ALL.map((fee) => (
            <Field
              key={fee}
              label={
                fee === "event" ? "A click or key" : FEES[fee].replace(/^./, (first) => first.toUpperCase())
              }
              name={fee}
              type="number"
              value={data.fees[fee]?.toString()}
              isOptional
              more={{ min: 0, step: METERED.includes(fee) ? 0.001 : 1, placeholder: "0" }}
            />
          ))}
        </div>
      </Form>
    </Panel>
  );
}
