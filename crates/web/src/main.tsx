// Shows the page that the address names. The site and the IDE load apart, so that a link to a match opens quickly.

import "./ui/theme.css";
import "./ui/controls.css";
import { render } from "preact";
import { loadArt } from "./draw/art";
import { account, followMe } from "./net/me";
import { PATH } from "./net/place";
import { demand } from "./net/tolls";
import { Match } from "./play/match";
import { MatchPage } from "./play/page";
import { useModule } from "./ui/lazy";

const root = document.getElementById("page") ?? document.body;
const id = /^\/m\/([^/]+)\/?$/.exec(PATH)?.[1];

/** What may come to a visitor on any page. */
function Callers() {
  const module = useModule(account.value !== null, () => import("./site/people/callers"));
  const fees = useModule(demand.value !== null, () => import("./site/money/fees"));
  return (
    <>
      {module && <module.Callers />}
      {fees && demand.value && <fees.FeeDialog {...demand.value} />}
    </>
  );
}

void loadArt();
if (PATH === "/edit") void import("./ide/page").then(({ Ide }) => render(<Ide />, root));
else {
  followMe();
  if (id) render([<MatchPage key="page" match={new Match(id)} />, <Callers key="callers" />], root);
  else
    void import("./site/pages").then(({ Page }) =>
      render([<Page key="page" />, <Callers key="callers" />], root),
    );
}
