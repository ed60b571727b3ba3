// Where this page is: on the site, in a frame of another site's page, in a project that is open in the site's IDE, or in an export.

/** There is then no server, and nobody else. */
export const isExported = import.meta.env.MODE === "export";

/** What the addresses of a project's own server begin with. */
export const STUDIO = /^\/studio\/\d+/.exec(location.pathname)?.[0] ?? "";

/** Everyone is a guest there, since the page around could trick them into a click. */
export const isEmbedded = location.pathname.startsWith("/embed/");

export const BASE = isEmbedded ? "/embed" : STUDIO;

/** The page's path, after that. */
export const PATH = location.pathname.slice(BASE.length);

/** A link to the site leaves the frame. */
export const outward = isEmbedded ? { target: "_blank", rel: "noopener" } : {};
