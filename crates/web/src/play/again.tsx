// The ways to see a finished match again.

import { matchPath, pagePath } from "../net/http";
import { BASE, isExported } from "../net/place";
import { Icon } from "../ui/icon";

export function Replays({ id, hasFile }: { id: string; hasFile: boolean }) {
  if (isExported) return null;
  return (
    <>
      {!BASE && (
        <a class="link" href={`${pagePath(id)}/replay`}>
          <Icon name="play" />
          Watch it again
        </a>
      )}
      {hasFile && (
        <a class="link" href={matchPath(id, "replay")} download>
          <Icon name="download" />
          Save the replay
        </a>
      )}
    </>
  );
}
