import { useMutation, type UseMutationResult } from "@tanstack/react-query";
import { useRef } from "react";

const DOUBLE_PRESS_MS = 500;

/**
 * A mutation that ignores `mutate` while it runs, and on the second press of a double press. `isPending` cannot
 * do this, because it changes only with the next render.
 */
export function useSubmit<Input = void, Answer = unknown>(
  mutationFn: (input: Input) => Promise<Answer>,
): UseMutationResult<Answer, Error, Input> {
  const last = useRef({ isRunning: false, at: 0 });
  const allowRepeat = (): void => void (last.current.at = 0);
  const mutation = useMutation({
    mutationFn,
    onError: allowRepeat,
    onSettled: () => void (last.current.isRunning = false),
  });

  function mutate(input: Input): void {
    if (last.current.isRunning || Date.now() - last.current.at < DOUBLE_PRESS_MS) return;
    last.current = { isRunning: true, at: Date.now() };
    // Someone who types in between means the next press.
    addEventListener("input", allowRepeat, { once: true });
    mutation.mutate(input);
  }
  return { ...mutation, mutate: mutate as typeof mutation.mutate };
}
