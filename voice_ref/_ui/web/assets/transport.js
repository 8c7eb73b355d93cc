// Two ways to reach the game. Each takes the greeting and two callbacks, and gives `send` and `close`.

const NOT_INVITED = 4003;

export function webSocket(hello, onMessage, onClose) {
  const socket = new WebSocket(`ws://${location.host}/live`);
  function send(request) {
    const isOpen = socket.readyState === WebSocket.OPEN;
    if (isOpen) socket.send(JSON.stringify(request));
    return isOpen;
  }
  socket.onopen = () => send(hello);
  socket.onmessage = (event) => {
    send({ do: "seen" });
    onMessage(JSON.parse(event.data));
  };
  socket.onclose = (event) => onClose(event.code === NOT_INVITED);
  return {
    send,
    close() {
      socket.onopen = socket.onmessage = socket.onclose = null;
      socket.close();
    },
  };
}

/** For a browser, or a network, that has no WebSockets. */
export function plainRequests(hello, onMessage, onClose) {
  const stop = new AbortController();
  let address;
  /** @type {Promise<unknown>} */
  let sent = Promise.resolve();

  async function post(to, request) {
    const response = await fetch(to, { method: "POST", body: JSON.stringify(request), signal: stop.signal });
    if (!response.ok) throw response;
    return response;
  }

  function fail(cause) {
    if (stop.signal.aborted) return;
    stop.abort();
    onClose(cause.status === 403);
  }

  async function listen() {
    address = `/line/${await (await post("/line", hello)).text()}`;
    for (;;) onMessage(await (await post(address, { do: "seen" })).json());
  }

  listen().catch(fail);
  return {
    send(request) {
      if (!address || stop.signal.aborted) return false;
      // One at a time, so that they arrive in order.
      sent = sent.then(() => post(address, request)).catch(fail);
      return true;
    },
    close: () => stop.abort(),
  };
}
