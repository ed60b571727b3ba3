// What shows over a text that has changed both here and on the disk.

import type { Buffer } from "./buffers";

export function Conflict({ buffer }: { buffer: Buffer }) {
  const found = buffer.conflict.value;
  if (!found) return null;
  const keep = () => {
    buffer.settle(found, false);
    void buffer.save();
  };
  return (
    <div class="complaint row" role="alert">
      {buffer.path} has been {found.hash ? "changed" : "deleted"} on the disk.
      <button type="button" class="button" onClick={keep}>
        Save mine over it
      </button>
      <button
        type="button"
        class="button"
        title="Undo brings yours back"
        onClick={() => buffer.settle(found, true)}
      >
        Take the disk's
      </button>
    </div>
  );
}
