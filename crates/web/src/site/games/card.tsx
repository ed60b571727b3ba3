// A game in a list: one click makes a match, and the choices wait behind a small button.

import "./card.css";
import { useState } from "preact/hooks";
import { type Choice, Options } from "../../play/options";
import type { GameInfo } from "../../protocol/generated";
import { Dialog } from "../../ui/dialog";
import { Complaint, useAttempt } from "../../ui/forms";
import { Icon, IconButton } from "../../ui/icon";
import type { GameEntry } from "../generated";
import { Prices } from "../money/credits";
import { gamePage } from "../paths";
import { Cover } from "./picture";
import { quickMatch, startMatch } from "./start";

export const playersOf = ({ players: { min, max } }: GameInfo) =>
  `${max > min ? `${min}–${max}` : min} ${max > 1 ? "players" : "player"}`;

/** With `hasQuick`, there is room to offer strangers too. */
export function PlayButtons({
  game: { name, title, info, url },
  hasQuick,
}: {
  game: GameEntry;
  hasQuick?: boolean;
}) {
  const [isChoosing, setChoosing] = useState(false);
  const { isBusy, failure, attempt } = useAttempt();
  const start = (choice: Choice) => {
    setChoosing(false);
    void attempt(() => startMatch(name, choice));
  };
  if (!info) {
    return (
      <div class="row plays">
        {url && (
          <a class="button primary" href={url} rel="noopener nofollow ugc">
            <span class="clipped">Play at {new URL(url).host}</span> <Icon name="away" />
          </a>
        )}
      </div>
    );
  }
  const { min, max } = info.players;
  return (
    <>
      <div class="row plays" aria-busy={isBusy}>
        <button type="button" class="button primary" aria-label={`Play ${title}`} onClick={() => start({})}>
          Play
        </button>
        {hasQuick && max > 1 && (
          <button type="button" class="button" onClick={() => attempt(() => quickMatch(name))}>
            <Icon name="bolt" /> Quick match
          </button>
        )}
        {max > 1 && info.bots && (
          <button
            type="button"
            class="button"
            aria-label={`Play a bot at ${title}`}
            onClick={() => start({ players: Math.max(2, min), bots: "medium" })}
          >
            <Icon name="bot" />
            <span class="wordy">Play a bot</span>
          </button>
        )}
        <IconButton icon="options" label={`Options for ${title}`} onClick={() => setChoosing(true)} />
      </div>
      <Complaint text={failure} />
      {isChoosing && (
        <Dialog title={title} onClose={() => setChoosing(false)}>
          <Options game={info} start={start} />
        </Dialog>
      )}
    </>
  );
}

export function GameCard({ game }: { game: GameEntry }) {
  return (
    <li class="card game">
      <Cover info={game.info} />
      <div class="about">
        <h3>
          <a href={gamePage(game.name)}>{game.title}</a>
        </h3>
        <span class="muted">
          {[game.info && playersOf(game.info), game.designer && `by ${game.designer}`]
            .filter(Boolean)
            .join(" · ")}
        </span>
        {game.fees && <Prices fees={game.fees} />}
        <p class="muted blurb">{game.description}</p>
      </div>
      <PlayButtons game={game} />
    </li>
  );
}
