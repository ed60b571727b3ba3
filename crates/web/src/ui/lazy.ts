// Code that only some pages need, and that is fetched when one first does.

import { useEffect, useState } from "preact/hooks";

/** Undefined until it has come. */
export function useModule<Module>(isWanted: boolean, load: () => Promise<Module>): Module | undefined {
  const [module, setModule] = useState<Module>();
  useEffect(() => {
    if (isWanted) void load().then(setModule);
  }, [isWanted]);
  return module;
}
