// The logo and name, which lead to the front page.

import { outward } from "../net/place";
import logo from "./logo.svg";

export function Brand() {
  return (
    <a class="brand" href="/" {...outward} aria-label="Clixmaker: all games">
      <img src={logo} alt="" width={26} height={26} />
      <span>Clixmaker</span>
    </a>
  );
}
