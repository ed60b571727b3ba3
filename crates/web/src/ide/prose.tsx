// A sentence of the compiler's, in which backquotes mark code.

export function Prose({ text }: { text: string }) {
  return <>{text.split("`").map((piece, index) => (index % 2 ? <code key={index}>{piece}</code> : piece))}</>;
}
