// Shows the page that the address names.

import { render } from "preact";

const page = document.getElementById("page");
if (page) render(<h1>Clixmaker</h1>, page);
