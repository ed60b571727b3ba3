// Which of the site's pages an address names.

import "./site.css";
import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { account, me } from "../net/me";
import { isEmbedded, PATH } from "../net/place";
import { useModule } from "../ui/lazy";
import { HandlesPage } from "./account/handles";
import { SettingsPage } from "./account/settings";
import { ResetPage, SignInPage, SignUpPage } from "./account/signing";
import { Frame, Missing } from "./frame";
import { DeskPage } from "./games/desk";
import { Home } from "./games/home";
import { GamePage, Kiosk } from "./games/page";
import { ReplayPage } from "./games/replay";
import { WorkshopPage } from "./games/workshop";
import { TreasuryPage } from "./money/treasury";
import { WalletPage } from "./money/wallet";
import { signInPage } from "./paths";
import { AdminPage } from "./people/admin";
import { BuddiesPage } from "./people/buddies";
import { LobbyPage } from "./people/lobby";
import { MatchesPage } from "./people/matches";
import { ProfilePage } from "./people/profile";

type Route = [RegExp, (part: string) => ComponentChildren];

const NOTHING = <Missing text="There is nothing at this address." />;

/** Its maps are large, so they load apart. */
function Globe({ rest }: { rest: string }) {
  const module = useModule(true, () => import("./globe/pages"));
  return module ? <module.GlobePage rest={rest} /> : null;
}

const OPEN: Route[] = [
  [/^\/$/, () => <Home />],
  [/^\/g\/(.+?)\/?$/, (name) => <GamePage name={name} />],
  [/^\/u\/(.+)$/, (name) => <ProfilePage name={name} />],
  [/^\/m\/(.+)\/replay$/, (id) => <ReplayPage id={id} />],
  [/^\/lobby$/, () => <LobbyPage />],
  [/^\/world\/?(.*)$/, (rest) => <Globe rest={rest} />],
  [/^\/signin$/, () => <SignInPage />],
  [/^\/signup$/, () => <SignUpPage />],
  [/^\/reset$/, () => <ResetPage />],
];

const FOR_MEMBERS: Route[] = [
  [/^\/me\/?$/, () => <MatchesPage />],
  [/^\/me\/buddies$/, () => <BuddiesPage />],
  [/^\/me\/handles$/, () => <HandlesPage />],
  [/^\/me\/account$/, () => <SettingsPage />],
  [/^\/make\/?$/, () => <WorkshopPage />],
  [/^\/make\/(.+)$/, (name) => <DeskPage name={name} />],
  [/^\/admin$/, () => <AdminPage />],
  [/^\/me\/wallet$/, () => (account.value?.money ? <WalletPage /> : NOTHING)],
  [/^\/admin\/money$/, () => <TreasuryPage />],
];

function among(routes: Route[]): ComponentChildren {
  const [pattern, page] = routes.find(([pattern]) => pattern.test(PATH)) ?? [];
  return page?.(decodeURIComponent(pattern?.exec(PATH)?.[1] ?? ""));
}

export function Page() {
  const wasMember = useRef(false);
  wasMember.current ||= account.value !== null;
  if (!me.value) return null;
  const alone = isEmbedded
    ? decodeURIComponent(PATH.slice("/g/".length))
    : !PATH.startsWith("/m/") && me.value.home;
  if (alone) return <Kiosk name={alone} />;
  const own = among(FOR_MEMBERS);
  if (own && !account.value) {
    // One who has just signed out is not asked to sign in again.
    location.replace(wasMember.current ? "/" : signInPage());
    return null;
  }
  return <Frame>{own ?? among(OPEN) ?? NOTHING}</Frame>;
}
