import { addLikes, makeProfile, makeThread, times, uniqueName } from "@/test/content";

/** Makes lists in a forum and under accounts of its own, and takes them all away again. */
export function createWriter(admin) {
  const forum = uniqueName("qa");
  const handles = [];

  function newHandle() {
    handles.push(uniqueName("qa"));
    return handles.at(-1);
  }

  return {
    newHandle,
    remove: admin.remove,
    like: (id, count = 1) => addLikes(admin, id, times(count, newHandle)),

    /** An opening post at `minute(0)`, and replies from `minute(1)` on. */
    async thread(replies) {
      const authors = { opener: newHandle(), replier: newHandle() };
      const thread = await makeThread(admin, replies, { forum, ...authors });
      return { ...thread, url: `/t/${thread.id}` };
    },

    /** Posts from `minute(1)` on. */
    async profile(posts) {
      const profile = await makeProfile(admin, posts, newHandle());
      return { ...profile, url: `/u/${profile.handle}` };
    },

    async cleanUp() {
      for (const path of [...handles.map((handle) => `/users/${handle}`), `/forums/${forum}`]) {
        const { status, body } = await admin.call("DELETE", path);
        if (status !== 204 && status !== 404) {
          throw new Error(`Could not delete ${path}: ${status} ${JSON.stringify(body)}`);
        }
      }
    },
  };
}
