// The public games, with a search, tags and an order. The address keeps what is chosen.

import { useEffect, useState } from "preact/hooks";
import { call } from "../../net/http";
import { Act, Complaint } from "../../ui/forms";
import { Icon } from "../../ui/icon";
import { useLoaded } from "../../ui/loading";
import type { Found, GameEntry, TagCount } from "../generated";
import { query } from "../paths";
import { counted } from "../words";
import { GameCard } from "./card";

const TYPING = 200;

type Wanted = Partial<Record<"q" | "tag" | "order" | "designer", string>>;

export function GameList({ wanted, none }: { wanted: Wanted; none: string }) {
  const { data, failure } = useLoaded<Found>(`/api/catalogue${query(wanted)}`);
  const [later, setLater] = useState<{ after?: Found; games: GameEntry[] }>({ games: [] });
  const all = [...(data?.games ?? []), ...(later.after === data ? later.games : [])];
  const more = async () => {
    const { games } = await call<Found>("GET", `/api/catalogue${query({ ...wanted, skip: all.length })}`);
    setLater({ after: data, games: [...all.slice(data?.games.length), ...games] });
  };
  return (
    <>
      <Complaint text={failure} />
      <p role="status" class={data?.total === 0 ? "muted" : "spoken"}>
        {data && (data.total === 0 ? none : counted(data.total, "game"))}
      </p>
      <ul class="games">
        {/* A game may have moved from one page to the next meanwhile. */}
        {[...new Map(all.map((game) => [game.name, game])).values()].map((game) => (
          <GameCard key={game.name} game={game} />
        ))}
      </ul>
      {data && all.length < data.total && (
        <div class="row more">
          <Act onClick={more}>Show more</Act>
        </div>
      )}
    </>
  );
}

export function Catalogue() {
  const given = new URLSearchParams(location.search);
  const [wanted, setWanted] = useState<Wanted>({
    q: given.get("q") ?? "",
    tag: given.get("tag") ?? "",
    order: given.get("order") ?? "",
  });
  const [typed, setTyped] = useState(wanted.q);
  const tags = useLoaded<TagCount[]>("/api/tags").data?.map(({ tag }) => tag) ?? [];
  const change = (more: Wanted) => setWanted((old) => ({ ...old, ...more }));
  useEffect(() => history.replaceState(null, "", `/${query(wanted)}`), [wanted]);
  useEffect(() => {
    const timer = setTimeout(() => change({ q: typed }), TYPING);
    return () => clearTimeout(timer);
  }, [typed]);
  return (
    <section class="catalogue">
      <div class="finder">
        <h2>Games</h2>
        <label class="search">
          <Icon name="search" />
          <input
            type="search"
            aria-label="Search the games"
            placeholder="Search"
            value={typed}
            onInput={({ currentTarget }) => setTyped(currentTarget.value)}
          />
        </label>
        <select
          aria-label="Order"
          value={wanted.order}
          onChange={({ currentTarget }) => change({ order: currentTarget.value })}
        >
          <option value="">Popular</option>
          <option value="new">Newest</option>
          <option value="title">A to Z</option>
        </select>
      </div>
      <div class="tag-row">
        {[...new Set([...tags, wanted.tag || []].flat())].map((tag) => (
          <button
            key={tag}
            type="button"
            class="badge"
            aria-pressed={tag === wanted.tag}
            onClick={() => change({ tag: tag === wanted.tag ? "" : tag })}
          >
            {tag}
          </button>
        ))}
      </div>
      <GameList wanted={wanted} none="No game matches that." />
    </section>
  );
}
