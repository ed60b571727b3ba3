// The manual, beside the code.

import DOMPurify from "dompurify";
import { marked } from "marked";
import { useEffect, useRef, useState } from "preact/hooks";
import { STUDIO } from "../net/place";
import { complain, status } from "./client";
import { room } from "./panes";

const PAGES = {
  "ide.md": "This editor",
  "drawing.md": "Games with no code",
  "tutorial.md": "Tutorial: a board game",
  "tiler.md": "tiler",
  "builtins.md": "tiler's built-ins and sprites",
  "clixtalk.md": "Clixtalk",
  "clixtalk-builtins.md": "Clixtalk's built-ins",
  "worlds.md": "Worlds",
  "world-classes.md": "Classes and events",
  "card-tutorial.md": "Tutorial: a card game",
  "cards.md": "Cards",
  "action.md": "Action games",
  "world-files.md": "A world's files",
  "testing.md": "Testing",
  "publishing.md": "Publishing",
  "money.md": "Fees and trades",
  "limits.md": "Limits",
};

const slugOf = (heading: Element) =>
  heading.textContent
    ?.toLowerCase()
    .replace(/[^\w -]/g, "")
    .replaceAll(" ", "-");

const firstPage = () =>
  room.peek() !== "Code" ? "drawing.md" : status.peek()?.main?.endsWith(".tile") ? "tiler.md" : "worlds.md";

export function Manual() {
  const [address, setAddress] = useState(firstPage);
  const article = useRef<HTMLElement>(null);
  const [page = "", part] = address.split("#");
  useEffect(() => {
    const read = async () => {
      const text = (await (await fetch(`${STUDIO}/manual/${page}`)).text()).replaceAll(
        "](images/",
        `](${STUDIO}/manual/images/`,
      );
      article.current?.replaceChildren(
        DOMPurify.sanitize(await marked.parse(text), { RETURN_DOM_FRAGMENT: true }) ?? "",
      );
      const headings = [...(article.current?.querySelectorAll("h1, h2, h3") ?? [])];
      (headings.find((heading) => slugOf(heading) === part) ?? headings[0])?.scrollIntoView();
    };
    read().catch(complain);
  }, [page, part]);
  const follow = (event: MouseEvent) => {
    const link = (event.target as Element).closest("a")?.getAttribute("href");
    if (!link) return;
    event.preventDefault();
    if (/^([\w-]+\.md|#)/.test(link)) setAddress(link.startsWith("#") ? page + link : link);
  };
  return (
    <>
      <div class="tools">
        <select
          aria-label="Page"
          value={page}
          onChange={({ currentTarget }) => setAddress(currentTarget.value)}
        >
          {Object.entries({ [page]: page, ...PAGES }).map(([file, title]) => (
            <option key={file} value={file}>
              {title}
            </option>
          ))}
        </select>
      </div>
      {/* biome-ignore lint/a11y/useKeyWithClickEvents: Enter on a link is a click too. */}
      <article ref={article} class="scrolling manual" onClick={follow} />
    </>
  );
}
