// The game's files: opening, adding, renaming and removing them.

import { useRef } from "preact/hooks";
import { Icon, IconButton } from "../ui/icon";
import { inquire } from "./asking";
import { buffers, close, isText, show, shown, unsaved } from "./buffers";
import { ask, complain, hashOf, removeFile, status, tell, writeFile } from "./client";
import { checked } from "./code/assist";
import { chooseMap } from "./design/importing";
import { Outline } from "./design/outline";
import { room } from "./panes";

const folderOf = (path: string) => path.slice(0, path.lastIndexOf("/") + 1);

/** Pictures and sounds go to `assets/`. Gives the paths of those that were added. */
export async function addFiles(files: Iterable<File>): Promise<string[]> {
  const added: string[] = [];
  for (const file of [...files]) {
    const path = `${/\.test$/i.test(file.name) ? "tests/" : isText(file.name) ? "" : "assets/"}${file.name}`;
    const old = hashOf(path);
    if (
      old &&
      (await inquire({
        title: `Replace ${path}?`,
        note: "The game has a file of that name.",
        action: "Replace it",
      })) === null
    )
      continue;
    try {
      await writeFile(path, file, old);
      added.push(path);
      tell(isText(path) ? `Added ${path}.` : `Added ${path}. A script names it as "${file.name}".`);
    } catch (error) {
      complain(error);
    }
  }
  return added;
}

async function create(): Promise<void> {
  const isTiler = status.value?.main?.endsWith(".tile");
  const note = isTiler
    ? "As game.toml, or tests/rules.test."
    : "As monsters.clix, which (import monsters) then loads.";
  const path = await inquire({ title: "Name of the new file", note, value: "", action: "Create" });
  if (!path) return;
  await writeFile(path, new Blob([]));
  await show(path);
}

async function rename(from: string): Promise<void> {
  const to = await inquire({ title: `New name of ${from}`, value: from, action: "Rename" });
  const buffer = buffers.value.get(from);
  await buffer?.save();
  if (!to || to === from || buffer?.isDirty.value) return;
  await ask({ type: "rename", from, to });
  close(from);
  await show(to);
}

async function remove(path: string): Promise<void> {
  const hash = hashOf(path);
  if (
    (await inquire({ title: `Delete ${path}?`, note: "This cannot be undone.", action: "Delete it" })) ===
    null
  )
    return;
  if (hash) await removeFile(path, hash);
  close(path);
  await show(status.value?.main ?? "");
}

const ROOMS = [
  ["Levels", "map"],
  ["Rules", "wand"],
  ["Code", "pencil"],
] as const;

/** Only a world has levels, and only a folder has files for them. */
function Rooms({ onOpen }: { onOpen(): void }) {
  if (!["main.clix", "world.json"].includes(status.value?.main ?? "")) return null;
  return (
    <div class="rooms">
      {ROOMS.map(([name, icon]) => (
        <button
          key={name}
          type="button"
          class="tool"
          aria-pressed={room.value === name}
          onClick={() => {
            room.value = name;
            onOpen();
          }}
        >
          <Icon name={icon} /> {name}
        </button>
      ))}
    </div>
  );
}

export function Files({ onOpen }: { onOpen(): void }) {
  return (
    <nav class="files" aria-label="Files">
      <Rooms onOpen={onOpen} />
      {room.value === "Levels" ? <Outline onImport={chooseMap} /> : <FileList onOpen={onOpen} />}
    </nav>
  );
}

function FileList({ onOpen }: { onOpen(): void }) {
  const picker = useRef<HTMLInputElement>(null);
  const { files = [], main } = status.value ?? {};
  const dirty = unsaved.value.map(({ path }) => path);
  const paths = [...new Set([main ?? [], files.map(({ path }) => path), dirty].flat())];
  const folders = [...new Set(paths.map(folderOf))].sort();
  const row = (path: string) => (
    <li key={path} aria-current={path === shown.value && room.value === "Code"}>
      <button
        type="button"
        class={`clipped ${checked.value.marks.some(({ place, severity }) => place.file === path && severity === "error") ? "bad" : ""}`}
        onClick={() => show(path).then(onOpen)}
      >
        {path.slice(folderOf(path).length)}
        {dirty.includes(path) && <span title="Not saved"> ●</span>}
      </button>
      {path === shown.value && path !== main && (
        <>
          <IconButton icon="pencil" label="Rename" onClick={() => rename(path).catch(complain)} />
          <IconButton icon="trash" label="Delete" onClick={() => remove(path).catch(complain)} />
        </>
      )}
    </li>
  );
  return (
    <>
      <div class="tools">
        <b>Files</b>
        <IconButton icon="plus" label="New file" onClick={() => create().catch(complain)} />
        <IconButton icon="upload" label="Add pictures or sounds" onClick={() => picker.current?.click()} />
        <input
          ref={picker}
          type="file"
          multiple
          hidden
          onChange={({ currentTarget }) => addFiles(currentTarget.files ?? [])}
        />
      </div>
      <div class="scrolling">
        {folders.map((folder) => {
          const list = <ul>{paths.filter((path) => folderOf(path) === folder).map(row)}</ul>;
          return folder ? (
            <details key={folder} open={folders.length < 5 || shown.value?.startsWith(folder)}>
              <summary class="clipped">{folder}</summary>
              {list}
            </details>
          ) : (
            list
          );
        })}
        <p class="muted">Drop pictures and sounds anywhere.</p>
      </div>
    </>
  );
}
