// Selecting many items of a list, to act on them at once. What is selected stays so while the reader turns pages.
import { useTranslations } from "next-intl";
import {
  useEffect,
  useRef,
  useState,
  type ChangeEvent,
  type FunctionComponent,
  type ReactNode,
} from "react";
import type { Outcomes } from "@/lib/moderation/act-on-many";
import type { Id } from "@/lib/platform/ids/id";
import { MAX_SELECTED_ITEMS } from "@/lib/platform/limits";
import { useList } from "../../list/context";
import { currentPicker } from "../../list/picker";
import { api, refusalFrom } from "../../platform/api/client";
import { Actions } from "../../platform/ui/action-button";
import { Button } from "../../platform/ui/button";
import { Sheet } from "../../platform/ui/dock";
import { Problem } from "../../platform/ui/form";
import { createStore, useEntry, useStore } from "../../platform/ui/store";
import { toast } from "../../platform/ui/toasts";
import { useShortcuts } from "../../platform/ui/use-shortcuts";

export interface ChosenProps<Value> {
  chosen: Value[];
  /** Sends a bulk request. The items that it changed leave the selection, and those that failed are shown. */
  send(request: { action: string; ids: Id[] } & Record<string, unknown>): Promise<Id[]>;
  /** Takes down the chosen items, and offers to undo that. */
  takeDown(reason: string): Promise<void>;
}

interface Selectable<Value> {
  noun: "posts" | "threads";
  labelOf(value: Value): string;
  Choices: FunctionComponent<ChosenProps<Value>>;
}

const selected = createStore<Record<Id, unknown>>({});
/** The items of the rows that are on the page. */
const shown = new Map<Id, unknown>();
let lastTicked: Id | undefined;

export function startSelecting<Value extends { id: Id }>(kind: Selectable<Value>): void {
  selected.set({});
  currentPicker.set({
    Tick: ({ id, value }) => <Tick {...{ id, value }} label={kind.labelOf(value as Value)} />,
    Bar: () => <Bar kind={kind} />,
  });
}

const stopSelecting = (): void => currentPicker.set(undefined);

const ticksOnPage = (): HTMLInputElement[] => [
  ...document.querySelectorAll<HTMLInputElement>(".tick input"),
];

function select(ids: Id[], isOn: boolean): void {
  const others = Object.entries(selected.get()).filter(([id]) => !ids.includes(id));
  const added = isOn ? ids.map((id) => [id, shown.get(id)] as const) : [];
  selected.set(Object.fromEntries([...others, ...added].slice(0, MAX_SELECTED_ITEMS)));
}

function Tick({ id, value, label }: { id: Id; value: unknown; label: string }): ReactNode {
  const isOn = useEntry(selected, id) !== undefined;
  useEffect(() => {
    shown.set(id, value);
    if (id in selected.get()) select([id], true);
    return () => void shown.delete(id);
  }, [id, value]);

  /** With Shift, it also changes the rows between this one and the one before. */
  function change({ nativeEvent }: ChangeEvent): void {
    const ids = ticksOnPage().map((tick) => tick.value);
    const [here, last] = [ids.indexOf(id), ids.indexOf(lastTicked ?? "")];
    const from = (nativeEvent as MouseEvent).shiftKey && last >= 0 ? last : here;
    select(ids.slice(Math.min(from, here), Math.max(from, here) + 1), !isOn);
    lastTicked = id;
  }
  return (
    <label className="tick">
      <input type="checkbox" value={id} aria-label={label} checked={isOn} onChange={change} />
    </label>
  );
}

function Bar<Value extends { id: Id }>({ kind }: { kind: Selectable<Value> }): ReactNode {
  const t = useTranslations("moderation.selection");
  const list = useList<Value>();
  const byId = useStore(selected) as Record<Id, Value>;
  const chosen = Object.values(byId);
  const [failed, setFailed] = useState<{ label: string; error: Error }[]>([]);
  const bar = useRef<HTMLDivElement>(null);
  const route = `/bulk/${kind.noun}`;
  useShortcuts({
    x: () =>
      document.activeElement
        ?.closest("article")
        ?.querySelector<HTMLElement>(".tick input")
        ?.click(),
    a: () => bar.current?.querySelector<HTMLElement>("button:enabled")?.focus(),
    Escape: stopSelecting,
  });

  const send: ChosenProps<Value>["send"] = async (body) => {
    const { done, failed } = await api<Outcomes>("PATCH", route, { body });
    setFailed(
      failed.map((it) => ({
        label: byId[it.id] ? kind.labelOf(byId[it.id] as Value) : it.id,
        error: refusalFrom(it, null),
      })),
    );
    select(done, false);
    if (failed.length === 0) stopSelecting();
    if (done.length > 0) toast(t(`changed.${kind.noun}`, { count: done.length }));
    return done;
  };

  async function takeDown(reason: string): Promise<void> {
    const ids = await send({ action: "take_down", ids: chosen.map(({ id }) => id), reason });
    for (const id of ids) list.replace(id, { state: "gone" });
    async function undo(): Promise<void> {
      const { done, failed } = await api<Outcomes>("PATCH", route, {
        body: { action: "restore", ids },
      });
      for (const value of chosen)
        if (done.includes(value.id)) list.replace(value.id, { state: "live", value });
      if (failed[0]) throw refusalFrom(failed[0], null);
    }
    if (ids.length > 0) toast(t(`takenDown.${kind.noun}`, { count: ids.length }), { undo });
  }

  const selectAll = (): void =>
    select(
      ticksOnPage().map((tick) => tick.value),
      true,
    );
  return (
    <Sheet label={t(kind.noun)} onClose={stopSelecting}>
      <div className="space-y-2">
        <Actions>
          <p role="status" className="grow text-sm font-semibold">
            {t(chosen.length < MAX_SELECTED_ITEMS ? "count" : "full", { count: chosen.length })}
          </p>
          <Button look="quiet" onClick={chosen.length > 0 ? () => selected.set({}) : selectAll}>
            {t(chosen.length > 0 ? "none" : "all")}
          </Button>
          <Button look="quiet" onClick={stopSelecting}>
            {t("done")}
          </Button>
        </Actions>
        {failed.length > 0 && (
          <div className="max-h-40 space-y-1 overflow-y-auto">
            <p className="text-sm">{t("failed", { count: failed.length })}</p>
            {failed.map(({ label, error }, at) => (
              <Problem key={at} about={label} error={error} />
            ))}
          </div>
        )}
        <div ref={bar}>
          <fieldset disabled={chosen.length === 0} className="min-w-0">
            <kind.Choices {...{ chosen, send, takeDown }} />
          </fieldset>
        </div>
        <p className="text-xs text-muted pointer-coarse:hidden">{t("keys")}</p>
      </div>
    </Sheet>
  );
}
