import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import type { Account } from "@/lib/accounts/account";
import type { Relation } from "@/lib/accounts/relations/read-relations";
import type { Id } from "@/lib/platform/ids/id";
import { batched } from "../../platform/api/batched";
import { api } from "../../platform/api/client";

export const ROUTES = { following: "follow", muting: "mute", blocking: "block" };
export type Tie = keyof typeof ROUTES;

/** A request to follow is ended as a follow is. */
export const hasTie = (relation: Relation, tie: Tie): boolean =>
  relation[tie] || (tie === "following" && relation.requested);

const askAbout = batched((ids) =>
  api<{ relations: Relation[] }>("GET", "/me/relations", { params: { ids: ids.join() } }),
);

const loadRelation = async (id: Id): Promise<Relation | undefined> =>
  (await askAbout(id)).relations.find((it) => it.id === id);

export interface RelationHandle {
  relation: Relation | undefined;
  toggle(tie: Tie): void;
  isSaving: boolean;
  error: Error | null;
}

export function useRelation(
  { id, handle }: Account,
  known?: Relation,
  onChanged?: (tie: Tie, before: Relation | undefined) => void,
): RelationHandle {
  const client = useQueryClient();
  const queryKey = ["relation", id];
  const { data: relation, error } = useQuery({
    queryKey,
    queryFn: () => loadRelation(id),
    initialData: known,
    staleTime: Infinity,
  });
  const saving = useMutation({
    async mutationFn(tie: Tie) {
      await api(
        relation && hasTie(relation, tie) ? "DELETE" : "PUT",
        `/users/${handle}/${ROUTES[tie]}`,
      );
      await client.invalidateQueries({ queryKey });
      onChanged?.(tie, relation);
    },
  });
  return {
    relation,
    toggle: saving.mutate,
    isSaving: saving.isPending,
    error: saving.error ?? error,
  };
}
