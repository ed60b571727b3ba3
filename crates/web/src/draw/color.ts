// Arithmetic on the colours of a view, which are all `#rrggbb` or `#rrggbbaa`.

const channels = (color: string) => [1, 3, 5].map((at) => Number.parseInt(color.slice(at, at + 2), 16));

function mix(color: string, towards: number, share: number): string {
  const mixed = channels(color).map((value) => Math.round(value + (towards - value) * share));
  return `#${mixed.map((value) => value.toString(16).padStart(2, "0")).join("")}${color.slice(7)}`;
}

export const shade = (color: string) => mix(color, 0, 0.35);
export const tint = (color: string) => mix(color, 255, 0.35);

/** From 0 for black to 1 for white, as the eye sees it. */
export function brightness(color: string): number {
  const [red = 0, green = 0, blue = 0] = channels(color);
  return (0.299 * red + 0.587 * green + 0.114 * blue) / 255;
}

export const isDark = (color: string) => brightness(color) < 0.55;

/** What to write in, on this colour. */
export const ink = (color: string) => (isDark(color) ? "#f8f5ec" : "#1c1f26");

/** The colour of one of a sprite's paints, for a look of this colour. */
export function paint(name: string, color: string): string {
  switch (name) {
    case "color":
      return color;
    case "shade":
      return shade(color);
    case "tint":
      return tint(color);
    case "ink":
      return ink(color);
    default:
      return name;
  }
}
