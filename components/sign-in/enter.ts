import { isRefusal } from "@/lib/platform/errors";
import { api, withParams } from "../platform/api/client";

/** Sends a proof of who someone is, and goes on: to `next`, or first to the second factor or to choosing a handle. */
export async function enter(path: string, next: string, body?: object): Promise<void> {
  try {
    const { account } = await api<{ account: object | null }>("POST", path, { body });
    location.replace(account ? next : withParams("/welcome", { next }));
  } catch (error) {
    if (!isRefusal(error) || error.detail !== "second_factor") throw error;
    location.replace(withParams("/sign-in/second-factor", { next }));
  }
}
