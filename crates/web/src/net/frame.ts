// A match's page may be one seat of the IDE's preview, whose frame then says how it is to behave.

const settings = frameElement?.hasAttribute("data-token") ? (frameElement as HTMLElement).dataset : undefined;

export const frame = settings && {
  token: settings.token ?? "",
  /** Another frame has the sound. */
  isSilent: "silent" in settings,
  /** Runs each function in turn, after half the latency that the designer has chosen. */
  line(): (run: () => void) => void {
    let queue = Promise.resolve();
    return (run) => {
      const millis = Number(settings.latency) / 2;
      const due = millis ? new Promise((done) => setTimeout(done, millis)) : undefined;
      queue = queue
        .then(() => due)
        .then(run)
        .catch(reportError);
    };
  },
};

if (frame) {
  document.documentElement.classList.add("framed");
  // The keyboard stays with the editor until the designer clicks here.
  const { focus } = HTMLElement.prototype;
  HTMLElement.prototype.focus = function (options) {
    if (document.hasFocus()) focus.call(this, options);
  };
}
