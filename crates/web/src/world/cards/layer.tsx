// A button over each stack and each card, for pointers, the keyboard and screen readers. The canvas draws them.

import type { ThingView } from "../../protocol/generated";
import type { Parts } from "../parts";
import { box } from "../widgets";
import type { Place } from "./croupier";
import { cardWords } from "./suits";

const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };
const OPEN = '[data-stack]:not([aria-disabled="true"])';

/** In a squared-up pile, only the top one. */
const uncovered = ({ cards }: Place) =>
  cards.filter((card, index) => `${card.rect.at}` !== `${cards[index + 1]?.rect.at}`);

export function CardLayer({ pilot, croupier }: Parts) {
  const chosen = croupier.chosen.value;
  const targets = croupier.targetsOf(chosen?.card?.id);
  const button = (place: Place, card?: ThingView) => {
    const { stack } = place;
    const id = card?.id ?? stack.id;
    const isTop = card === place.cards.at(-1);
    const hasUse = croupier.targetsOf(id).length + pilot.actionsOf(id).length > 0;
    const isOpen = hasUse || (isTop && (targets.includes(stack.id) || pilot.actionsOf(stack.id).length > 0));
    const count = stack.count === 1 ? "1 card" : `${stack.count} cards`;
    return (
      <button
        key={card ? `${stack.id} ${isTop ? "top" : card.layer}` : stack.id}
        type="button"
        class="spot"
        style={box(card?.rect ?? place.rect)}
        data-stack={stack.name}
        data-card={card?.name}
        aria-label={
          card
            ? `${cardWords(card)}, in ${stack.name}${isTop ? `, ${count}` : ""}`
            : `${stack.name}, ${count}`
        }
        aria-pressed={id === croupier.chosenId.value}
        aria-disabled={!isOpen}
        tabIndex={isOpen ? 0 : -1}
        {...croupier.handlers(place, card)}
      />
    );
  };
  const onKeyDown = (event: KeyboardEvent & { currentTarget: HTMLElement }) => {
    const [step, all] = [
      STEPS[event.key],
      Array.from(event.currentTarget.querySelectorAll<HTMLElement>(OPEN)),
    ];
    if (!step || pilot.handle.value) return;
    event.preventDefault();
    all.at((all.findIndex((own) => own.matches(":focus")) + step) % all.length)?.focus();
  };
  const places = [...croupier.places.value.values()];
  if (places.length === 0) return null;
  return (
    // biome-ignore lint/a11y/useSemanticElements: a fieldset would take room.
    <div role="group" aria-label="Cards" onKeyDown={onKeyDown}>
      {places.map((place) => button(place))}
      {places.flatMap((place) => uncovered(place).map((card) => button(place, card)))}
    </div>
  );
}

/** The verbs of what was tapped, where they are easy to find. */
export function CardVerbs({ croupier }: Parts) {
  const chosen = croupier.chosen.value;
  const choices = chosen ? croupier.choicesOf(chosen.place, chosen.card) : [];
  if (choices.length === 0) return null;
  return (
    <div class="card-verbs row">
      {choices.map(({ label, run }) => (
        <button key={label} type="button" class="button" onClick={run}>
          {label}
        </button>
      ))}
    </div>
  );
}
