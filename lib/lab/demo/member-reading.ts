import type { Member } from "@/lib/accounts/viewer";
import { threadList } from "@/lib/content/posts/entries";
import { foldDogEar } from "@/lib/discovery/dog-ears/dog-ears";
import { setWatchingThread } from "@/lib/discovery/dog-ears/watch";
import { DOG_EARS, WATCHED_THREADS } from "./script/member";
import type { PostOf } from "./write-demo";

/** Leaves the demo member part of the way through some threads. */
export async function foldDogEars(member: Member, postOf: PostOf): Promise<void> {
  for (const [thread, post] of Object.entries(DOG_EARS)) {
    const { id } = postOf(post);
    await foldDogEar(member, threadList(postOf(thread).id).id, { item: id, furthest: id });
  }
  for (const thread of WATCHED_THREADS) await setWatchingThread(member, postOf(thread).id, true);
}
