// Works out where each card that is new to a scene came from. A card's id changes whenever it is put down.

import type { Scene, ThingView } from "../../protocol/generated";

const countsOf = ({ cells }: Scene) =>
  new Map(cells.flatMap(({ stack }) => (stack ? [[stack.id, stack.count] as const] : [])));

/** By each such card's id, the card of the scene before that it seems to be. */
export function trailsBetween(before: Scene, after: Scene): Map<number, ThingView> {
  const [had, has] = [countsOf(before), countsOf(after)];
  const growth = ({ card }: ThingView) => (has.get(card?.stack ?? 0) ?? 0) - (had.get(card?.stack ?? 0) ?? 0);
  const only = (own: Scene, other: Scene) => {
    const ids = new Set(other.things.map(({ id }) => id));
    return own.things
      .filter(({ id, card }) => card?.stack && !ids.has(id))
      .sort((a, b) => (b.layer ?? 0) - (a.layer ?? 0));
  };
  const [gone, come, trails] = [only(before, after), only(after, before), new Map<number, ThingView>()];
  const pair = (fits: (old: ThingView, card: ThingView) => boolean) => {
    for (const card of come.filter(({ id }) => !trails.has(id))) {
      const index = gone.findIndex((old) => fits(old, card));
      for (const old of index < 0 ? [] : gone.splice(index, 1)) trails.set(card.id, old);
    }
  };
  const isSame = (old: ThingView, card: ThingView) => !card.card?.down && old.name === card.name;
  pair((old, card) => isSame(old, card) && old.card?.stack === card.card?.stack);
  pair(isSame);
  pair((old, card) => growth(old) < 0 && growth(card) > 0);
  return trails;
}
