// The addresses of games and players, as pages and in the API.

const joined = (name: string) => name.split("/").map(encodeURIComponent).join("/");

export const gamePage = (name: string) => `/g/${joined(name)}`;
export const deskPage = (name: string) => `/make/${joined(name)}`;
export const userPage = (name: string) => `/u/${encodeURIComponent(name)}`;
export const userPath = (name: string, rest = "") => `/api/users/${encodeURIComponent(name)}${rest}`;

/** The operator's games have `-` for their designer. */
export const gamePath = (name: string, rest = "") =>
  `/api/games/${name.includes("/") ? "" : "-/"}${joined(name)}${rest}`;

export const signInPage = (next = location.pathname + location.search) =>
  `/signin?${new URLSearchParams({ next })}`;

export function query(fields: Record<string, string | number | boolean | undefined>): string {
  const given = Object.entries(fields).flatMap(([name, value]) =>
    value === undefined || value === "" ? [] : [[name, String(value)]],
  );
  return given.length > 0 ? `?${new URLSearchParams(given)}` : "";
}
