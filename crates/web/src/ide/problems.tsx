// The game's errors and warnings, each with its fix if it has one.

import { unsaved } from "./buffers";
import { status } from "./client";
import { applyFix, checked } from "./code/assist";
import { goTo } from "./code/places";
import { Prose } from "./prose";

export function Problems() {
  const { marks } = checked.value;
  const other =
    unsaved.value.length === 0 &&
    !marks.some(({ severity }) => severity === "error") &&
    status.value?.problem;
  return (
    <div class="scrolling">
      {other && <pre class="bad">{other}</pre>}
      {marks.length === 0 && !other && (
        <p class="muted">No errors. Change the code and save, and the match goes on with your change.</p>
      )}
      <ul class="marks">
        {marks.map((mark, index) => (
          <li key={index} class={mark.severity}>
            <button type="button" onClick={() => goTo(mark.place)}>
              <span class="muted">
                {mark.place.file}:{mark.place.range.start.line + 1}
              </span>{" "}
              <b>
                <Prose text={mark.message} />
              </b>{" "}
              <Prose text={mark.hint ?? ""} />
            </button>
            {mark.fix && (
              <button type="button" class="button primary" onClick={() => applyFix(mark)}>
                Fix it
              </button>
            )}
          </li>
        ))}
      </ul>
    </div>
  );
}
