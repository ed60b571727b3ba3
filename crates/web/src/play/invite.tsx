// The match's link, to copy, share or scan.

import { useRef, useState } from "preact/hooks";
import { matchPath } from "../net/http";
import { BASE, isExported } from "../net/place";
import { Icon } from "../ui/icon";
import { useModule } from "../ui/lazy";
import type { Match } from "./match";

const loadCompany = async () => (isExported ? undefined : import("../site/people/company"));

export function Invite({ match }: { match: Match }) {
  const field = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState(false);
  const link = match.link.value;
  const company = useModule(!BASE && match.held.value.size > 0, loadCompany);
  if (!link) return null;

  const copy = () => {
    field.current?.select();
    // `navigator.clipboard` is missing from pages served over plain HTTP, as on a home network.
    setCopied(document.execCommand("copy"));
    setTimeout(() => setCopied(false), 2000);
  };
  // Closing the system's sheet rejects the promise, which is no fault.
  const share = () => navigator.share({ title: match.table.value?.title, url: link.url }).catch(() => {});

  return (
    <div class="invite">
      <img src={matchPath(match.id, "qr.svg")} alt="QR code of the link" width={116} height={116} />
      <div>
        <input
          ref={field}
          readOnly
          aria-label="Link to this match"
          value={link.url}
          onClick={() => field.current?.select()}
        />
        <div class="row">
          <button type="button" class="button" onClick={copy}>
            <Icon name={copied ? "check" : "copy"} />
            {copied ? "Copied" : "Copy link"}
          </button>
          {"share" in navigator && (
            <button type="button" class="button" aria-label="Share" title="Share" onClick={share}>
              <Icon name="share" />
            </button>
          )}
        </div>
      </div>
      {company && match.held.value.size > 0 && <company.Company match={match} />}
      {link.local && (
        <p class="muted">
          This link works only on this computer. To let phones on your network in, start with{" "}
          <code>--lan</code>.
        </p>
      )}
    </div>
  );
}
