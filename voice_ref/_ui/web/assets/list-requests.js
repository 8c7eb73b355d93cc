// Sends a list, and asks about it. The replies come to this page alone.

import { recall, token } from "./line.js";

const LARGEST_LIST = 5e6;

/** Throws an error whose message is for the user. */
async function request(method, address, body) {
  const headers = { "X-Secret": recall("secret"), "X-Token": token() };
  const response = await fetch(address, { method, body, headers }).catch(() => {
    throw new Error("The list did not reach the game. Try again.");
  });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/** @param {Blob} contents */
export async function sendList(name, contents, purpose) {
  if (contents.size > LARGEST_LIST)
    throw new Error("A list that is sent this way can be 5 MB. Use --deck for a larger one.");
  const key = await (await request("POST", `/list?${new URLSearchParams({ name, purpose })}`, contents)).text();
  /** @param {Game.ListQuery} query */
  const ask = (what, query) => request("POST", `/list/${key}/${what}`, JSON.stringify(query));
  return {
    /** @type {(query: Game.ListQuery) => Promise<Game.ListPage>} */
    page: async (query) => (await ask("page", query)).json(),
    download: async (query) => (await ask("download", query)).blob(),
    use: (query) => ask("use", query),
    // If this is lost, later lists push it out.
    forget: () => request("DELETE", `/list/${key}`).catch(() => {}),
  };
}
/** @typedef {Awaited<ReturnType<typeof sendList>>} SentList */
