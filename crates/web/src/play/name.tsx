// The field in which guests name themselves.

import { account } from "../net/me";
import { displayName } from "../net/seats";
import type { Match } from "./match";

/** The server's limit, in characters. */
const LONGEST_NAME = 32;

export function NameField({ match }: { match: Match }) {
  if (account.value) return null;
  return (
    <input
      aria-label="Your name"
      placeholder="Add your name"
      autoComplete="nickname"
      maxLength={LONGEST_NAME}
      defaultValue={displayName.value}
      onChange={({ currentTarget }) => match.rename(currentTarget.value.trim())}
    />
  );
}
