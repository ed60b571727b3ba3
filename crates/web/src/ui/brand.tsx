// The logo and name, which lead to the front page.

import { isExported, outward } from "../net/place";
import logo from "./logo.svg";

export function Brand() {
  if (isExported)
    return <img class="brand" src={logo} alt="" title="Made with Clixmaker" width={26} height={26} />;
  return (
    <a class="brand" href="/" {...outward} aria-label="Clixmaker: all games">
      <img src={logo} alt="" width={26} height={26} />
      <span>Clixmaker</span>
    </a>
  );
}
