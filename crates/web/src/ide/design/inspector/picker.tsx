// Chooses a look from the sprites and the game's pictures, or as a short text.

import { useSignal } from "@preact/signals";
import { Dialog } from "../../../ui/dialog";
import { addFiles } from "../../files";
import { pictureNames } from "../catalogue";
import { chooseFiles } from "../importing";
import { colorOf, GROUND, lookNamed } from "../looks";
import { infoOf, sprites } from "../model/schema";
import { Swatch } from "../swatch";
import type { FieldProps } from "./fields";

/** Gives its name, as a look has it. */
export function uploadPicture(use: (name: string) => void): void {
  chooseFiles("image/*", false, async (files) => {
    const [path] = await addFiles(files);
    if (path) use(path.replace(/^assets\//, ""));
  });
}

export function LookPicker({ id, subject, info: { name } }: FieldProps) {
  const isOpen = useSignal(false);
  const [now, color] = [
    subject.first?.text(name) ?? "",
    colorOf((subject.table !== "Cells" && subject.first?.text("Color")) || GROUND),
  ];
  const choose = (look: string) => {
    // These would be drawn in its place.
    const others = ["PolyGrpIdx", "BitmapIdx", "ImageFile"].filter(
      (field) => look && infoOf(subject.table, field),
    );
    subject.set({
      ...Object.fromEntries(others.map((field) => [field, undefined])),
      [name]: look || undefined,
    });
    isOpen.value = false;
  };
  const toggle = () => {
    isOpen.value = !isOpen.value;
  };
  return (
    <>
      <button id={id} type="button" class="button look-button" onClick={toggle}>
        {now && <Swatch of={lookNamed(now, color)} size={22} />}
        <span class="clipped">{now || "None"}</span>
      </button>
      {isOpen.value && (
        <Dialog title="Choose a look" onClose={toggle}>
          <div class="looks">
            {[...pictureNames(), ...(name === "Look" ? sprites : [])].map((look) => (
              <button
                key={look}
                type="button"
                title={look}
                aria-label={look}
                aria-pressed={look === now}
                onClick={() => choose(look)}
              >
                <Swatch of={lookNamed(look, color)} size={36} />
              </button>
            ))}
          </div>
          <div class="row">
            {name === "Look" && (
              <input
                aria-label="A short text"
                placeholder="Or a short text"
                onChange={({ currentTarget }) => choose(currentTarget.value)}
              />
            )}
            <button type="button" class="button" onClick={() => uploadPicture(choose)}>
              Add a picture
            </button>
            <button type="button" class="button" onClick={() => choose("")}>
              None
            </button>
          </div>
        </Dialog>
      )}
    </>
  );
}
