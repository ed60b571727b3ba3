// Makes a game's or a player's HTML safe: it keeps text, lists, tables, links and plain styles, and nothing that
// runs, loads or takes input.

import DOMPurify from "dompurify";

const TAGS = `a b big blockquote br center code del div em font h1 h2 h3 h4 h5 h6 hr i ins li mark ol p pre s small span
  strike strong sub sup table tbody td th thead tr u ul`;
const STYLES = /^(color|background-color|font-(size|style|weight)|text-align|text-decoration-line)$/;

DOMPurify.addHook("afterSanitizeAttributes", (element) => {
  if (!(element instanceof HTMLElement)) return;
  const { style } = element;
  const kept = Array.from(style)
    .filter((name) => STYLES.test(name))
    .map((name) => `${name}:${style.getPropertyValue(name)}`);
  element.removeAttribute("style");
  if (kept.length > 0) element.setAttribute("style", kept.join(";"));
  if (!element.hasAttribute("href")) return;
  element.setAttribute("target", "_blank");
  element.setAttribute("rel", "noopener noreferrer nofollow");
});

export const sanitised = (html: string): string =>
  DOMPurify.sanitize(html, {
    ALLOWED_TAGS: TAGS.split(/\s+/),
    ALLOWED_ATTR: ["align", "color", "colspan", "href", "rowspan", "style", "title"],
    ALLOWED_URI_REGEXP: /^https?:\/\//i,
    ADD_URI_SAFE_ATTR: ["align", "color", "colspan", "rowspan"],
    ALLOW_ARIA_ATTR: false,
    ALLOW_DATA_ATTR: false,
  });
