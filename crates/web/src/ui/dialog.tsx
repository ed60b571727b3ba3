// A modal dialog, open for as long as it is rendered.

import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { IconButton } from "./icon";

interface Props {
  title: string;
  onClose(): void;
  children: ComponentChildren;
}

export function Dialog({ title, onClose, children }: Props) {
  const element = useRef<HTMLDialogElement>(null);
  const heading = useId();
  useLayoutEffect(() => {
    const [dialog, opener] = [element.current, document.activeElement];
    dialog?.showModal();
    return () => {
      dialog?.close();
      if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
    };
  }, []);

  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the click is on the backdrop, and Escape does the same.
    <dialog
      ref={element}
      aria-labelledby={heading}
      onClose={({ target }) => target === element.current && onClose()}
      onClick={({ target }) => target === element.current && onClose()}
    >
      <div class="sheet">
        <h2 id={heading}>{title}</h2>
        {children}
        <IconButton icon="close" label="Close" onClick={onClose} />
      </div>
    </dialog>
  );
}
