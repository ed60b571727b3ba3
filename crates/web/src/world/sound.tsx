// The buttons for a game's sound.

import "./sound.css";
import { useState } from "preact/hooks";
import { Dialog } from "../ui/dialog";
import { IconButton } from "../ui/icon";
import { mix, remix } from "./speaker";

export function SoundButton() {
  const [isOpen, setOpen] = useState(false);
  const { volume, isMuted, hasMusic } = mix.value;
  return (
    <>
      <IconButton icon={isMuted ? "muted" : "sound"} label="Sound" onClick={() => setOpen(true)} />
      {isOpen && (
        <Dialog title="Sound" onClose={() => setOpen(false)}>
          <div class="mixer">
            <label>
              <input type="checkbox" checked={isMuted} onChange={() => remix({ isMuted: !isMuted })} />
              Mute
            </label>
            <label>
              <input type="checkbox" checked={hasMusic} onChange={() => remix({ hasMusic: !hasMusic })} />
              Music
            </label>
            <label>
              Volume
              <input
                type="range"
                max={1}
                step={0.05}
                value={volume}
                onInput={({ currentTarget }) => remix({ volume: currentTarget.valueAsNumber })}
              />
            </label>
          </div>
        </Dialog>
      )}
    </>
  );
}
