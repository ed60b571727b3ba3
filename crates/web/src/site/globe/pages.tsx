// Which of Clixmaker World's pages an address names.

import { Missing } from "../frame";
import { CityPage } from "./city";
import { CountryPage } from "./country";
import { OnePlace } from "./meeting";
import { WorldPage } from "./world";

export function GlobePage({ rest }: { rest: string }) {
  const [, kind, id = ""] = /^(city|place)\/(\d+)$/.exec(rest) ?? [];
  if (kind) return kind === "city" ? <CityPage id={id} /> : <OnePlace id={id} />;
  if (/^[a-z]{2}$/i.test(rest)) return <CountryPage code={rest.toUpperCase()} />;
  return rest ? <Missing text="There is no such place." /> : <WorldPage />;
}
