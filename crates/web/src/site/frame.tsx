// What is round every page of the site, and the parts that they are made of.

import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { HandleCanvas } from "../draw/canvas";
import { account, me } from "../net/me";
import { PATH } from "../net/place";
import type { Face } from "../protocol/generated";
import { Brand } from "../ui/brand";
import { Complaint } from "../ui/forms";
import type { Loaded } from "../ui/loading";
import { signInPage, userPage } from "./paths";
import { counted } from "./words";

type Place = [href: string, words: string, count?: number];

function Links({ label, places, current }: { label: string; places: Place[]; current?: string }) {
  return (
    <nav class="places" aria-label={label}>
      {places.map(([href, words, count]) => (
        <a key={href} href={href} aria-current={href === current ? "page" : undefined}>
          {words}
          {count ? <span class="count">{count}</span> : null}
        </a>
      ))}
    </nav>
  );
}

const requests = () => account.value?.people.filter(({ isAsking, isAsked }) => isAsking && !isAsked).length;

export function Frame({ children }: { children: ComponentChildren }) {
  const own = account.value;
  const places: Place[] = [
    ["/", "Games"],
    ["/lobby", "Lobby"],
    ["/world", "World"],
    ["/make", "Make"],
  ];
  if (own)
    places.splice(2, 0, ["/me", "Matches", own.invitations.length], ["/me/buddies", "Buddies", requests()]);
  if (own?.isAdmin) places.push(["/admin", "Moderate"]);
  if (own?.isAdmin && own.money) places.push(["/admin/money", "Treasury"]);
  const current = /^\/(make|world)/.exec(PATH)?.[0] ?? (PATH.startsWith("/g/") ? "/" : PATH);
  const isSigning = /^\/(signin|signup|reset)/.test(PATH);
  return (
    <div class="site">
      <header class="masthead">
        <Brand />
        {!me.value?.home && <Links label="Site" places={places} current={current} />}
        {own?.money && (
          <a
            class={`badge balance ${own.money.arrears > 0 ? "bad" : "gold"}`}
            href="/me/wallet"
            title="Your wallet"
          >
            {counted(own.money.balance, "credit")}
            {own.money.arrears > 0 && " · in arrears"}
          </a>
        )}
        {own ? (
          <a class="who-am-i" href="/me/account" aria-label={`Your account, ${own.name}`}>
            <HandleCanvas face={own.handle} size={32} /> <b class="clipped">{own.name}</b>
          </a>
        ) : (
          !isSigning &&
          !me.value?.home && (
            <a class="button" href={signInPage()}>
              Sign in
            </a>
          )
        )}
      </header>
      <main>{children}</main>
    </div>
  );
}

export function useTitle(title?: string): void {
  useEffect(() => {
    document.title = [title, "Clixmaker"].filter(Boolean).join(" · ");
  }, [title]);
}

export function Heading({ title, children }: { title: string; children?: ComponentChildren }) {
  useTitle(title);
  return (
    <div class="page-heading">
      <h1>{title}</h1>
      {children && <div class="row">{children}</div>}
    </div>
  );
}

export function AccountHeading() {
  const places: Place[] = [
    ["/me/account", "Account"],
    ["/me/handles", "Handles"],
    [userPage(account.value?.name ?? ""), "Public page"],
  ];
  if (account.value?.money) places.splice(2, 0, ["/me/wallet", "Wallet"]);
  return (
    <Heading title={account.value?.name ?? ""}>
      <Links label="Your account" places={places} current={PATH} />
    </Heading>
  );
}

export function Panel({
  title,
  tools,
  children,
}: {
  title: string;
  tools?: ComponentChildren;
  children: ComponentChildren;
}) {
  return (
    <section class="card panel" aria-label={title}>
      <header>
        <h2>{title}</h2>
        {tools && <div class="row">{tools}</div>}
      </header>
      {children}
    </section>
  );
}

/** `none` is what it says with no items. */
export function Rows<Item>({
  items,
  none,
  children,
}: {
  items?: Item[];
  none: string;
  children(item: Item): ComponentChildren;
}) {
  if (!items?.length) return items ? <p class="muted">{none}</p> : null;
  return <ul class="rows">{items.map(children)}</ul>;
}

/** One of those: a name with a line under it, and then what can be done. */
export function Row({
  name,
  href,
  note,
  face,
  children,
}: {
  name: ComponentChildren;
  href?: string;
  note?: ComponentChildren;
  face?: Face;
  children?: ComponentChildren;
}) {
  return (
    <li>
      {face && <HandleCanvas face={face} size={36} />}
      <div class="named">
        <b>{href ? <a href={href}>{name}</a> : name}</b>
        {note && <span class="muted">{note}</span>}
      </div>
      {children && <div class="row">{children}</div>}
    </li>
  );
}

export function Missing({ text }: { text: string }) {
  return (
    <div class="missing">
      <h1>{text}</h1>
      <a class="button primary" href="/">
        Pick a game
      </a>
    </div>
  );
}

/** For a page that has nothing to show until it is loaded. */
export function Awaited<Answer>({
  loaded: { data, failure },
  children,
}: {
  loaded: Loaded<Answer>;
  children(data: Answer): ComponentChildren;
}) {
  if (data === undefined) return failure ? <Missing text={failure} /> : null;
  return (
    <>
      <Complaint text={failure} />
      {children(data)}
    </>
  );
}
