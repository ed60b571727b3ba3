// Shows the page that the address names. The site and the IDE load apart, so that a link to a match opens quickly.

import "./ui/theme.css";
import "./ui/controls.css";
import { render } from "preact";
import { loadArt } from "./draw/art";
import { Match } from "./play/match";
import { MatchPage } from "./play/page";

const root = document.getElementById("page") ?? document.body;
const id = /^\/m\/([^/]+)/.exec(location.pathname)?.[1];

void loadArt();
if (id) render(<MatchPage match={new Match(id)} />, root);
else if (location.pathname === "/edit") void import("./ide/page").then(({ Ide }) => render(<Ide />, root));
else void import("./site/home").then(({ Home }) => render(<Home />, root));
