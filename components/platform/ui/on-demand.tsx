import { useEffect, type ComponentType, type FunctionComponent, type ReactNode } from "react";
import { Refusal } from "@/lib/platform/errors";
import { createStore, useStore } from "./store";
import { toastError } from "./toasts";

/** For code that could not be fetched. */
export function toastUnreachable(): void {
  toastError(new Refusal("unavailable", "The site cannot be reached."));
}

/**
 * Makes a component whose code is fetched when it is first shown. `Waiting` is shown meanwhile. Unlike React's
 * `lazy`, it does not replace the page with an error if the reader is offline, and it tries again when they are back.
 */
export function onDemand<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
  Waiting?: (props: NoInfer<Props>) => ReactNode,
): FunctionComponent<Props> {
  const loaded = createStore<ComponentType<Props> | undefined>(undefined);

  return function OnDemand(props: Props): ReactNode {
    const Shown = useStore(loaded) ?? Waiting;
    useEffect(() => {
      const attempt = (): void => void (loaded.get() ?? load().then(loaded.set, toastUnreachable));
      attempt();
      addEventListener("online", attempt);
      return () => removeEventListener("online", attempt);
    }, []);
    return Shown && <Shown {...props} />;
  };
}
