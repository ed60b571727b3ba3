// Credits and prices, in words and in forms.

import "./money.css";
import { useRef } from "preact/hooks";
import { newId } from "../../net/http";
import { Field } from "../../ui/forms";
import type { Fee, Fees } from "../generated";
import { counted } from "../words";

export const credits = (count: number) => counted(count, "credit");

/** A credit is the currency's smallest unit. */
export function worth(count: number, currency: string): string {
  const format = new Intl.NumberFormat("en", { style: "currency", currency });
  return format.format(count / 10 ** (format.resolvedOptions().maximumFractionDigits ?? 0));
}

/** What each is paid for. */
export const FEES: Record<Fee, string> = {
  flat: "once",
  annual: "a year",
  quarterly: "a quarter",
  monthly: "a month",
  weekly: "a week",
  daily: "a day",
  game: "a match",
  session: "a session",
  second: "a second",
  move: "a move",
  event: "a click or keystroke",
};

export const pricesOf = (fees: Fees) =>
  (Object.keys(FEES) as Fee[]).flatMap((fee) => (fees[fee] ? `${credits(fees[fee])} ${FEES[fee]}` : []));

export function Prices({ fees }: { fees: Fees }) {
  return (
    <ul class="row prices" aria-label="Prices">
      {pricesOf(fees).map((price) => (
        <li key={price} class="badge gold">
          {price}
        </li>
      ))}
    </ul>
  );
}

export function Amount({
  label = "Credits",
  value,
  most,
}: {
  label?: string;
  value?: number;
  most?: number;
}) {
  return (
    <Field label={label} name="amount" type="number" value={value?.toString()} more={{ min: 1, max: most }} />
  );
}

/** Gives a request the same id until it has worked, so that trying again after a lost answer pays only once. */
export function useOnce(): (request: (id: string) => Promise<void>) => Promise<void> {
  const id = useRef(newId());
  return async (request) => {
    await request(id.current);
    id.current = newId();
  };
}
