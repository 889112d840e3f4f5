// The entry of a sale's page. It is served as one file with all that it imports, which saves a slow phone many round trips.

import "../lib/taps.js";
import "../lib/link-token.js";
// This comes before any module that waits for its words, so that the page's requests travel beside them.
import "./first-reads.js";
import { drawPage } from "../ui/frame.js";
import { render } from "../views/sale.js";

drawPage((main, path) => render(main, path.slice("/sales/".length)));
