// Times, sizes and counts in words.

export const DAY = 86_400_000;

const UNITS = [
  ["year", 365 * DAY],
  ["month", 30 * DAY],
  ["day", DAY],
  ["hour", 3_600_000],
  ["minute", 60_000],
] as const;

export function ago(time: number): string {
  const passed = Date.now() - time;
  const unit = UNITS.find(([, length]) => passed >= length);
  return unit ? new Intl.RelativeTimeFormat("en").format(-Math.floor(passed / unit[1]), unit[0]) : "just now";
}

export const dateOf = (time: number) =>
  new Date(time).toLocaleDateString("en", { dateStyle: "medium", timeZone: "UTC" });

export const sizeOf = (bytes: number) =>
  bytes < 2 ** 20 ? `${Math.ceil(bytes / 1024)} KB` : `${Number((bytes / 2 ** 20).toFixed(1))} MB`;

export const counted = (count: number, one: string, many = `${one}s`) =>
  `${count.toLocaleString("en")} ${count === 1 ? one : many}`;

export const listed = (names: string[]) => new Intl.ListFormat("en").format(names);
