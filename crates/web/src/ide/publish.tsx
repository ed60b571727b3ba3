// Publishing from the IDE: on the site that it runs on, or from a computer to any site.

import { useState } from "preact/hooks";
import { call } from "../net/http";
import { recall, remember } from "../net/memory";
import { STUDIO } from "../net/place";
import { PublicationFields, publicationOf } from "../site/games/publication";
import type { ProjectPage, Published } from "../site/generated";
import { Complaint, Copyable, Field, type Fields, Form, Opener } from "../ui/forms";
import { Icon } from "../ui/icon";
import { useLoaded } from "../ui/loading";
import { isBehind, saveAll, unsaved } from "./buffers";
import { ask, status } from "./client";

const PROJECT = STUDIO.replace("/studio/", "/api/projects/");

async function publish(fields: Fields): Promise<string> {
  await saveAll();
  if (unsaved.value.length > 0 || isBehind.value)
    throw new Error("Some changes could not be saved, so nothing was published.");
  const body = publicationOf(fields);
  if (STUDIO) return (await call<Published>("POST", `${PROJECT}/versions`, { body })).url;
  const url = await ask<string>({
    type: "publish",
    upload: { ...body, to: fields.text("to"), token: fields.text("token") },
  });
  remember(`published:${status.value?.folder}`, { ...body, to: fields.text("to") });
  return url;
}

function Publication() {
  const { data, failure } = useLoaded<ProjectPage>(PROJECT || null);
  const [url, setUrl] = useState("");
  const folder = status.value?.folder ?? "";
  const last = recall<ReturnType<typeof publicationOf> & { to: string }>(`published:${folder}`);
  if (url) {
    return (
      <>
        <p role="status">It is published. New matches play this version.</p>
        <Copyable label="The game's address" text={url} />
        <a class="button primary" href={url} target="_blank" rel="noopener">
          See its page
        </a>
      </>
    );
  }
  if (STUDIO && !data) return <Complaint text={failure} />;
  const name =
    data?.project.name ?? last?.name ?? folder.split(/[\\/]/).at(-1)?.toLowerCase().replace(/\W+/g, "-");
  return (
    <Form action="Publish" onSubmit={async (fields) => setUrl(await publish(fields))}>
      {!STUDIO && (
        <>
          <Field
            label="Site"
            name="to"
            type="url"
            value={last?.to}
            more={{ placeholder: "https://games.example.org" }}
          />
          <Field
            label="API token"
            name="token"
            type="password"
            hint="Make one on that site, under Account."
          />
        </>
      )}
      <PublicationFields name={name} before={data ? data.game : last} />
    </Form>
  );
}

export function Publish() {
  const label = (
    <>
      <Icon name="upload" /> <span class="wordy">Publish</span>
    </>
  );
  return (
    <Opener title="Publish this game" label={label} kind="publish">
      {() => <Publication />}
    </Opener>
  );
}
