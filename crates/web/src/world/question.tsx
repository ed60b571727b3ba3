// A question that the game has asked the player, while the world goes on.

import type { Parts } from "./parts";

export function Question({ pilot }: Parts) {
  const ask = pilot.match.view.value?.ask;
  if (!ask || (ask.legal && !ask.buttons)) return null;
  const submit = (event: Event & { currentTarget: HTMLFormElement }) => {
    event.preventDefault();
    void pilot.send(`answer ${new FormData(event.currentTarget).get("answer")}`);
  };
  return (
    <form class="card doorway" aria-label="Question" onSubmit={submit}>
      <p role="alert">{ask.prompt}</p>
      <div class="row">
        {ask.buttons?.map(({ move, label }) => (
          <button key={move} type="button" class="button" onClick={() => pilot.send(move)}>
            {label}
          </button>
        ))}
        {!ask.legal && <input name="answer" aria-label={ask.prompt} autoComplete="off" />}
        {!ask.legal && (
          <button type="submit" class="button primary">
            Answer
          </button>
        )}
      </div>
    </form>
  );
}
