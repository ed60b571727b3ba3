// What an empty folder shows: the ways to start a game.

import { useEffect, useState } from "preact/hooks";
import { STUDIO } from "../net/place";
import { Brand } from "../ui/brand";
import { ask, complain, order, writeFile } from "./client";
import { chooseMap } from "./design/importing";
import { GRID } from "./design/model/containers";
import type { Template, Wizard } from "./generated";
import { WizardDialog } from "./wizard";

const SMALL: Record<string, [string, string]> = {
  starter: ["A board game", "Two players take turns to place stones. Twenty lines, each explained."],
  world: ["A world", "Players walk about together, pick things up and open doors."],
  cards: ["A card game", "A deck, secret hands, turns and bots."],
  shop: ["A shop", "A room for Clixmaker World, with a clerk and things on display."],
};

const BLANK = { Game: [{ Format: 1 }], MultiLevels: [{}] };
const FIELD = {
  ...BLANK,
  Levels: [{ ParentMultiLevel: 0, Name: "Level 1" }],
  Tables: [{ ParentLevel: 0, ...GRID, ColCount: 12, RowCount: 9 }],
  Cells: [{ ParentTable: 0, Row: 1, Col: 1 }],
  Players: [{ ParentCell: 0 }],
};
const FELT = {
  ...BLANK,
  Levels: [{ ParentMultiLevel: 0, Name: "Table", Width: 600, Height: 520, BackgroundColor: "#1f6a4c" }],
};

async function beginWith(title: string, world: object, manifest: string): Promise<void> {
  await writeFile("game.toml", new Blob([`title = "${title}"\n${manifest}\n`]));
  await writeFile("world.json", new Blob([`${JSON.stringify(world, null, 2)}\n`]));
}

const card = (title: string, description: string, onClick: () => unknown, language = "") => (
  <li key={title}>
    <button type="button" class="card" onClick={onClick}>
      <b>{title}</b>
      <span>{description}</span>
      {language && <small>{language}</small>}
    </button>
  </li>
);

export function Start({ folder }: { folder: string }) {
  const [templates, setTemplates] = useState<Template[]>([]);
  const [wizards, setWizards] = useState<Wizard[]>([]);
  const [asking, setAsking] = useState(-1);
  useEffect(() => {
    ask<Template[]>({ type: "templates" }).then(setTemplates, complain);
    ask<Wizard[]>({ type: "wizards" }).then(setWizards, complain);
  }, []);
  const copy = (template: string) => () => order({ type: "start", template });
  const wizard = wizards[asking];
  return (
    <main class="start">
      <Brand />
      <h1>What will you make?</h1>
      <p class="muted">
        {STUDIO ? "This is your project" : "Its files go in"} <code>{folder}</code>.
      </p>
      <h2>Answer a few questions</h2>
      <ul>{wizards.map(({ name, about }, number) => card(name, about, () => setAsking(number)))}</ul>
      <h2>Draw it, with no code</h2>
      <ul>
        {card("Empty level", "Paint ground and walls, and put down doors, keys and monsters.", () =>
          beginWith("My world", FIELD, "players = [1, 4]").catch(complain),
        )}
        {card("Empty table", "Lay out decks, secret hands, boards, dice and counters.", () =>
          beginWith("My table", FELT, 'players = [2, 2]\nkind = "board"').catch(complain),
        )}
        {card("Tiled map", "Import one, with its tilesets and pictures.", chooseMap)}
      </ul>
      <h2>Write it, starting small</h2>
      <ul>
        {Object.entries(SMALL).map(([name, [title, description]]) => card(title, description, copy(name)))}
      </ul>
      <h2>Or take a whole game apart</h2>
      <ul>
        {templates.map(
          ({ name, title, description, language }) =>
            name in SMALL || card(title, description, copy(name), language),
        )}
      </ul>
      {wizard && <WizardDialog wizard={wizard} number={asking} onClose={() => setAsking(-1)} />}
    </main>
  );
}
