// What a page fetches from the server.

import { useEffect, useRef, useState } from "preact/hooks";
import { call, RequestError, reasonOf } from "../net/http";

const RETRY = 3000;

export interface Loaded<Answer> {
  /** The last answer, which stays while the next is on its way. */
  data?: Answer;
  failure?: string;
  reload(): Promise<void>;
}

/** With `every`, it asks again after so many milliseconds, while the page is seen. */
export function useLoaded<Answer>(path: string | null, every?: number): Loaded<Answer> {
  const [state, setState] = useState<{ data?: Answer; failure?: string }>({});
  const latest = useRef({ number: 0, timer: 0 });
  const reload = async () => {
    clearTimeout(latest.current.timer);
    const number = ++latest.current.number;
    if (path === null) return;
    const [data, error] = await call<Answer>("GET", path).then(
      (answer) => [answer, undefined] as const,
      (error) => [undefined, error] as const,
    );
    if (number !== latest.current.number) return;
    setState((old) => (error ? { data: old.data, failure: reasonOf(error) } : { data }));
    const wait = error instanceof RequestError && (error.status === 0 || error.status > 428) ? RETRY : every;
    if (wait) latest.current.timer = window.setTimeout(() => document.hidden || reload(), wait);
  };
  useEffect(() => {
    const stop = new AbortController();
    void reload();
    // The back button shows the page as it was left, without loading it again.
    addEventListener("pageshow", ({ persisted }) => persisted && reload(), stop);
    document.addEventListener("visibilitychange", () => every && !document.hidden && reload(), stop);
    return () => {
      stop.abort();
      clearTimeout(latest.current.timer);
      latest.current.number++;
    };
  }, [path]);
  return { ...state, reload };
}
