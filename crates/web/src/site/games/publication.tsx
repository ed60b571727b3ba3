// What a designer says when publishing, wherever they do it from.

import { Check, Field, type Fields } from "../../ui/forms";
import type { Publication, Visibility } from "../generated";

const VISIBILITIES: [Visibility, string][] = [
  ["public", "Everyone, in the catalogue"],
  ["unlisted", "Anyone who has its address"],
  ["private", "Only me, and those I send a match"],
];

type Before = Pick<Publication, "visibility" | "isOpenSource" | "tags"> | null;

export function AudienceFields({ before }: { before?: Before }) {
  return (
    <>
      <Field label="Who can find it" name="visibility" choices={VISIBILITIES} value={before?.visibility} />
      <Field
        label="Tags"
        name="tags"
        value={before?.tags}
        isOptional
        hint="A few words that people may search for."
      />
      <Check
        label="Let others read its source and remix it"
        name="isOpenSource"
        value={before?.isOpenSource}
      />
    </>
  );
}

export const NameField = ({ name }: { name?: string }) => (
  <Field
    label="Name"
    name="name"
    value={name}
    hint="For its address: letters, digits and hyphens."
    more={{ pattern: "[A-Za-z0-9][\\w\\-]*", maxLength: 40 }}
  />
);

export function PublicationFields({ name, before }: { name?: string; before?: Before }) {
  return (
    <>
      <NameField name={name} />
      <AudienceFields before={before} />
      {before && <Field label="What is new" name="note" isOptional />}
    </>
  );
}

export const audienceOf = ({ text, has }: Fields) => ({
  visibility: text("visibility") as Visibility,
  tags: text("tags"),
  isOpenSource: has("isOpenSource"),
});

export const publicationOf = (fields: Fields) =>
  ({ name: fields.text("name"), note: fields.text("note"), ...audienceOf(fields) }) satisfies Publication;
