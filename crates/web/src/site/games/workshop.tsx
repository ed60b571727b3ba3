// A designer's projects and published games, and the ways to begin another.

import { call } from "../../net/http";
import { Act, Field, type Fields, Form, Opener } from "../../ui/forms";
import { Icon } from "../../ui/icon";
import { useLoaded } from "../../ui/loading";
import { Awaited, Heading, Panel, Row, Rows } from "../frame";
import type { Elsewhere, OwnGame, Project, Published, Workshop } from "../generated";
import { deskPage, query } from "../paths";
import { ago, counted, sizeOf } from "../words";
import { NameField, PublicationFields, publicationOf } from "./publication";

const editor = (id: number) => `/studio/${id}/edit`;

export function NewProject({ remix, name }: { remix?: string; name?: string }) {
  const create = async ({ text }: Fields) => {
    const { id } = await call<Project>("POST", "/api/projects", { body: { name: text("name"), remix } });
    location.assign(editor(id));
  };
  return (
    <Form action="Open the editor" onSubmit={create}>
      {remix && <p>You get a copy of your own, to change as you like.</p>}
      <NameField name={name} />
    </Form>
  );
}

function Upload() {
  const upload = async (fields: Fields) => {
    const body = new Blob([new FormData(fields.form).get("zip") ?? ""], { type: "application/zip" });
    location.assign(
      deskPage(
        (await call<Published>("POST", `/api/versions${query(publicationOf(fields))}`, { body })).name,
      ),
    );
  };
  return (
    <Form action="Publish" onSubmit={upload}>
      <Field label="The game's folder, as a zip file" name="zip" type="file" more={{ accept: ".zip" }} />
      <PublicationFields />
    </Form>
  );
}

export function LinkForm({ game, onDone }: { game?: OwnGame; onDone(name: string): unknown }) {
  const register = async ({ text }: Fields) => {
    const name = game?.name.split("/")[1] ?? text("name");
    const body: Elsewhere = {
      name,
      url: text("url"),
      title: text("title"),
      description: text("description"),
      tags: game ? undefined : text("tags"),
    };
    await onDone((await call<Published>("POST", "/api/links", { body })).name);
  };
  return (
    <Form action={game ? "Save the link" : "List it"} done={game && "Saved."} onSubmit={register}>
      <Field label="Its address" name="url" type="url" value={game?.url ?? ""} />
      <Field label="Title" name="title" value={game?.title} />
      {!game && <NameField />}
      <Field label="Description" name="description" rows={3} value={game?.description} isOptional />
      {!game && <Field label="Tags" name="tags" isOptional />}
    </Form>
  );
}

export function State({ game: { removal, isWithdrawn, visibility } }: { game: OwnGame }) {
  if (removal || isWithdrawn) return <span class="badge bad">{removal ? "removed" : "unpublished"}</span>;
  return <span class={`badge ${visibility === "public" ? "good" : ""}`}>{visibility}</span>;
}

export function WorkshopPage() {
  const loaded = useLoaded<Workshop>("/api/me/workshop");
  const others = (
    <>
      <Opener title="Upload a game" label="Upload" kind="quiet">
        {() => <Upload />}
      </Opener>
      <Opener title="List a game that is hosted elsewhere" label="Link" kind="quiet">
        {() => <LinkForm onDone={(name) => location.assign(deskPage(name))} />}
      </Opener>
    </>
  );
  return (
    <Awaited loaded={loaded}>
      {({ projects, games, used, quota }) => (
        <>
          <Heading title="Make">
            <Opener title="A new game" label={[<Icon key="icon" name="plus" />, " New game"]} kind="primary">
              {() => <NewProject name={projects.length ? "" : "my-game"} />}
            </Opener>
          </Heading>
          <div class="columns">
            <Panel title="Projects">
              <Rows
                items={projects}
                none="Start a new game, or press Remix on the page of one that you like. The editor runs here, with nothing to install."
              >
                {({ id, name, updatedAt }) => (
                  <Row key={id} name={name} href={editor(id)} note={`Changed ${ago(updatedAt)}`}>
                    <a class="button quiet" href={editor(id)} aria-label={`Edit ${name}`}>
                      <Icon name="pencil" /> Edit
                    </a>
                    <a
                      class="button quiet"
                      href={`/api/projects/${id}/files.zip`}
                      download
                      aria-label={`Download ${name}`}
                    >
                      <Icon name="download" />
                    </a>
                    <Act
                      kind="quiet"
                      label={`Delete ${name}`}
                      sure={`The project ${name} will be gone for good. What you have published from it stays.`}
                      onClick={() => call("DELETE", `/api/projects/${id}`).then(loaded.reload)}
                    >
                      <Icon name="trash" />
                    </Act>
                  </Row>
                )}
              </Rows>
              <p class="muted">
                {used.projects} of {quota.projects} projects · {sizeOf(used.projectBytes)} of{" "}
                {sizeOf(quota.projectBytes)}
              </p>
            </Panel>
            <Panel title="Published" tools={others}>
              <Rows
                items={games}
                none="Press Publish in the editor, or run clix publish on your own computer."
              >
                {(game) => (
                  <Row
                    key={game.name}
                    name={game.title}
                    href={deskPage(game.name)}
                    note={`${game.url ? "Hosted elsewhere" : `Version ${game.version}`} · ${counted(game.popularity, "play")} this month`}
                  >
                    <State game={game} />
                    <a class="button quiet" href={deskPage(game.name)} aria-label={`Manage ${game.title}`}>
                      Manage
                    </a>
                  </Row>
                )}
              </Rows>
              <p class="muted">
                {used.games} of {quota.games} games · {sizeOf(used.publishedBytes)} of{" "}
                {sizeOf(quota.publishedBytes)}
              </p>
            </Panel>
          </div>
        </>
      )}
    </Awaited>
  );
}
