/** Goes to a list by way of `navigate`, and waits until its socket is subscribed. */
export async function goLive(page, navigate) {
  const subscribed = page
    .waitForEvent("websocket")
    .then((socket) =>
      socket.waitForEvent("framereceived", ({ payload }) =>
        /"subscribed","path":"(?!\/me\/badges)/.test(payload),
      ),
    );
  await navigate();
  await subscribed;
}

export const openLive = (page, reader, path) => goLive(page, () => reader.open(path));
