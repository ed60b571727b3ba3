// What this browser remembers: the visitor's name and choices, and the seats that it holds in each match.

export interface Visit {
  id: string;
  tokens: string[];
  /** The seats that those tokens held when the match was last open. */
  seats: string[];
  /** Whether an account holds a seat there. The tokens then go when it signs out. */
  isMember?: boolean;
  /** When that was, in milliseconds since 1970. */
  at: number;
}

const PREFIX = "clix:";
const VISIT = "match:";

/** Stands in where a browser forbids storage or it is full, so that play goes on until the page closes. */
const unsaved = new Map<string, unknown>();

export function recall<Value>(key: string): Value | undefined {
  if (unsaved.has(key)) return unsaved.get(key) as Value;
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/** Gives whether it will outlast the page. */
export function remember(key: string, value: unknown): boolean {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
    unsaved.delete(key);
    return true;
  } catch {
    unsaved.set(key, value);
    return false;
  }
}

export const visitTo = (id: string): Visit => recall(VISIT + id) ?? { id, tokens: [], seats: [], at: 0 };

export function noteVisit(id: string, change: Partial<Visit>): void {
  remember(VISIT + id, { ...visitTo(id), ...change, at: Date.now() });
}

export function keepTokens(id: string, tokens: string[]): void {
  noteVisit(id, { tokens: [...new Set([...visitTo(id).tokens, ...tokens])] });
}

/** The matches in which this browser holds a seat, the latest first. */
export function visits(): Visit[] {
  try {
    const ids = Object.keys(localStorage).flatMap((key) => key.split(PREFIX + VISIT).slice(1));
    const seated = ids.map(visitTo).filter((visit) => visit.tokens.length > 0);
    return seated.sort((a, b) => b.at - a.at);
  } catch {
    return [];
  }
}

export function forgetMembersSeats(): void {
  for (const visit of visits().filter(({ isMember }) => isMember))
    remember(VISIT + visit.id, { ...visit, tokens: [], seats: [], isMember: false });
}
