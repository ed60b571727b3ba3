// A few plain questions, whose answers make a game.

import "./wizards.css";
import { Dialog } from "../ui/dialog";
import { order } from "./client";
import type { Wizard } from "./generated";

/** As the server has it. */
const LONGEST_TITLE = 60;

export function WizardDialog({
  wizard: { name, questions },
  number,
  onClose,
}: {
  wizard: Wizard;
  number: number;
  onClose(): void;
}) {
  const submit = (event: SubmitEvent & { currentTarget: HTMLFormElement }) => {
    const form = new FormData(event.currentTarget);
    event.preventDefault();
    void order({
      type: "conjure",
      wizard: number,
      title: String(form.get("title")),
      answers: questions.map((_, index) => Number(form.get(`answer ${index}`))),
    });
  };
  return (
    <Dialog title={name} onClose={onClose}>
      <form class="wizard" onSubmit={submit}>
        <label>
          <b>What is it called?</b>
          <input
            name="title"
            defaultValue={`My ${name.toLowerCase()}`}
            maxLength={LONGEST_TITLE}
            required
            autoComplete="off"
          />
        </label>
        {questions.map(({ prompt, answers }, index) => (
          <fieldset key={prompt}>
            <legend>{prompt}</legend>
            {answers.map(([label], answer) => (
              <label key={label}>
                <input type="radio" name={`answer ${index}`} value={answer} defaultChecked={answer === 0} />{" "}
                {label}
              </label>
            ))}
          </fieldset>
        ))}
        <button type="submit" class="button primary">
          Make the game
        </button>
      </form>
    </Dialog>
  );
}
