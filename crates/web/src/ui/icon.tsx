// The interface's icons, as strokes in a 24×24 box.

const PATHS = {
  back: "M15 5l-7 7 7 7",
  backpack: "M6 10a4 4 0 0 1 4-4h4a4 4 0 0 1 4 4v10H6zM10 6V4h4v2M9 13h6v4H9z",
  bot: "M7 8h10a3 3 0 0 1 3 3v6a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3v-6a3 3 0 0 1 3-3zM12 8V4M9 13v2M15 13v2",
  centre: "M12 6a6 6 0 1 0 0 12a6 6 0 0 0 0-12M12 3v3M12 18v3M3 12h3M18 12h3M12 11.7v.6",
  check: "M5 13l4.5 4.5L19 7",
  close: "M6 6l12 12M18 6L6 18",
  copy: "M11 9h7a2 2 0 0 1 2 2v7a2 2 0 0 1-2 2h-7a2 2 0 0 1-2-2v-7a2 2 0 0 1 2-2zM5 15a2 2 0 0 1-1-2V6a2 2 0 0 1 2-2h7a2 2 0 0 1 2 1",
  crown: "M5 18L3.5 8l5 3.5L12 5l3.5 6.5 5-3.5L19 18z",
  download: "M12 4v11M7 10l5 5 5-5M5 20h14",
  eye: "M2 12c5-9 15-9 20 0c-5 9-15 9-20 0zM12 9.5a2.5 2.5 0 1 0 0 5a2.5 2.5 0 0 0 0-5",
  first: "M17 5l-7 7 7 7M6 5v14",
  flag: "M6 21V4M6 5c4-2 7 2 13 0v9c-6 2-9-2-13 0",
  flip: "M8 20V4M4 8l4-4 4 4M16 4v16M12 16l4 4 4-4",
  forward: "M9 5l7 7-7 7",
  help: "M12 3a9 9 0 1 0 0 18a9 9 0 0 0 0-18M9.5 9.5a2.5 2.5 0 1 1 3.5 2.3c-.7.4-1 .8-1 1.7M12 16.7v.3",
  invite: "M10 4a4 4 0 1 0 0 8a4 4 0 0 0 0-8M3 20c1-6 13-6 14 0M19 7v6M16 10h6",
  last: "M7 5l7 7-7 7M18 5v14",
  lock: "M6 11h12v9H6zM8.5 11V8a3.5 3.5 0 0 1 7 0v3",
  map: "M3 6l6-2 6 2 6-2v14l-6 2-6-2-6 2zM9 4v14M15 6v14",
  more: "M12 5v.6M12 11.7v.6M12 18.4v.6",
  muted: "M4 9v6h4l5 4V5L8 9zM16.5 9.5l5 5M21.5 9.5l-5 5",
  options:
    "M4 8h8M18 8h2M4 16h2M12 16h8M15 5.5a2.5 2.5 0 1 0 0 5a2.5 2.5 0 0 0 0-5M9 13.5a2.5 2.5 0 1 0 0 5a2.5 2.5 0 0 0 0-5",
  palette: "M12 3a9 9 0 0 0 0 18c3 0 0-4 3-5h3c2 0 3-2 3-4a9 9 0 0 0-9-9M8 12v.3M10 8v.3M15 8v.3",
  pause: "M8 5v14M16 5v14",
  pencil: "M4 20l1-4L16 5l3 3L8 19zM14 7l3 3",
  play: "M8 5l11 7-11 7z",
  plus: "M12 5v14M5 12h14",
  redo: "M15 4l5 5-5 5M20 9H10a5.5 5.5 0 0 0 0 11h3",
  restart: "M4 4v5h5M4.5 9A8 8 0 1 1 4 13",
  stepInto: "M12 3v11M7.5 10l4.5 4.5 4.5-4.5M12 20v.4",
  stepOut: "M12 15V4M7.5 8L12 3.5 16.5 8M12 20v.4",
  stepOver: "M4 14a8 8 0 0 1 15.5-1.5M20 7v6h-6M12 19v.4",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  upload: "M12 16V5M7 9l5-5 5 5M5 20h14",
  people:
    "M9 5a3.5 3.5 0 1 0 0 7a3.5 3.5 0 0 0 0-7M2.5 20c1-6 12-6 13 0M16 5.5a3.5 3.5 0 0 1 0 6M18 15c2 .7 3.2 2.4 3.5 5",
  search: "M10.5 4a6.5 6.5 0 1 0 0 13a6.5 6.5 0 0 0 0-13M15.5 15.5L21 21",
  bolt: "M13 3L5 13.5h6L10 21l9-11h-6z",
  code: "M8 7l-5 5 5 5M16 7l5 5-5 5",
  away: "M14 4h6v6M20 4l-9 9M10 6H5v13h13v-5",
  mirror: "M12 3v18M8 7l-5 10h5zM16 7l5 10h-5z",
  stamp: "M12 3l2.7 5.8 6.3.8-4.6 4.3 1.2 6.2-5.6-3-5.6 3 1.2-6.2L3 9.6l6.3-.8z",
  send: "M12 19V5M6 11l6-6 6 6",
  share: "M12 15V3M8 7l4-4 4 4M7 11H5v9h14v-9h-2",
  sound: "M4 9v6h4l5 4V5L8 9zM16.5 9a4.5 4.5 0 0 1 0 6M19 6a9 9 0 0 1 0 12",
  talk: "M6 5h12a3 3 0 0 1 3 3v6a3 3 0 0 1-3 3h-6l-5 4v-4H6a3 3 0 0 1-3-3V8a3 3 0 0 1 3-3z",
  pointer: "M6 3l13 9-6 1.5L10 20z",
  brush: "M20 4l-9 9M11 13c-3-1-5 1-5 3s-1 3-3 4c5 1 10-1 8-7",
  rectangle: "M4 6h16v12H4z",
  bucket: "M10 3l8 8-7 7-7-7 6-6M4 11h14M20 16v3",
  eraser: "M9 19l-5-5L14 4l7 7-8 8zM9 9l7 7M13 19h7",
  link: "M10 14l4-4M11 7l1-1a4 4 0 0 1 6 6l-1 1M13 17l-1 1a4 4 0 0 1-6-6l1-1",
  pan: "M12 3v18M3 12h18M9 6l3-3 3 3M9 18l3 3 3-3M6 9l-3 3 3 3M18 9l3 3-3 3",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  polygon: "M12 3l9 7-3 11H6L3 10z",
  line: "M3 18l6-11 6 9 6-11",
  circle: "M12 4a8 8 0 1 0 0 16a8 8 0 0 0 0-16",
  arc: "M3 17a9 9 0 0 1 18 0",
  points: "M3 16h5v5H3zM16 3h5v5h-5zM8 16l8-8",
  shear: "M9 5h12l-6 14H3z",
  wand: "M4 20L15 9M17 3v4M15 5h4M20 11v3M18.5 12.5h3M9 4v3M7.5 5.5h3",
  undo: "M9 4L4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-3",
  zoomIn: "M10.5 4a6.5 6.5 0 1 0 0 13a6.5 6.5 0 0 0 0-13M15.5 15.5L21 21M8 10.5h5M10.5 8v5",
  zoomOut: "M10.5 4a6.5 6.5 0 1 0 0 13a6.5 6.5 0 0 0 0-13M15.5 15.5L21 21M8 10.5h5",
};

export type Name = keyof typeof PATHS;

export function Icon({ name }: { name: Name }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

interface ButtonProps {
  icon: Name;
  label: string;
  onClick(): void;
  /** Unlike a disabled button, an idle one keeps the keyboard's focus. */
  idle?: boolean;
}

export function IconButton({ icon, label, onClick, idle }: ButtonProps) {
  return (
    <button
      type="button"
      class="bare"
      aria-label={label}
      aria-disabled={idle}
      title={label}
      onClick={idle ? undefined : onClick}
    >
      <Icon name={icon} />
    </button>
  );
}
