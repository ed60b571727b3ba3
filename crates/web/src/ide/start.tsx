// What an empty folder shows: the games to start from.

import { useEffect, useState } from "preact/hooks";
import { Brand } from "../ui/brand";
import { ask, complain, order } from "./client";
import type { Template } from "./generated";

const SMALL: Record<string, [string, string]> = {
  starter: ["A board game", "Two players take turns to place stones. Twenty lines, each explained."],
  world: ["A world", "Players walk about together, pick things up and open doors."],
  cards: ["A card game", "A deck, secret hands, turns and bots."],
};

export function Start({ folder }: { folder: string }) {
  const [templates, setTemplates] = useState<Template[]>([]);
  useEffect(() => void ask<Template[]>({ type: "templates" }).then(setTemplates, complain), []);
  const card = (template: string, title: string, description: string, language = "") => (
    <li key={template}>
      <button type="button" class="card" onClick={() => order({ type: "start", template })}>
        <b>{title}</b>
        <span>{description}</span>
        {language && <small>{language}</small>}
      </button>
    </li>
  );
  return (
    <main class="start">
      <Brand />
      <h1>What will you make?</h1>
      <p class="muted">
        Each of these is a game that runs already. Its files go in <code>{folder}</code>.
      </p>
      <h2>Start small</h2>
      <ul class="small">
        {Object.entries(SMALL).map(([name, [title, description]]) => card(name, title, description))}
      </ul>
      <h2>Or take a whole game apart</h2>
      <ul>
        {templates.map(
          ({ name, title, description, language }) =>
            name in SMALL || card(name, title, description, language),
        )}
      </ul>
    </main>
  );
}
