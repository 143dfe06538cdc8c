// Calls to /api/admin. The token lasts as long as the tab, and is never a cookie or part of an address.

const TOKEN = "askgate console token";

export const session = {
  set: new URLSearchParams(location.search).get("set") ?? "",
  get token() {
    return sessionStorage.getItem(TOKEN) ?? "";
  },
  set token(value) {
    sessionStorage.setItem(TOKEN, value);
  },
};

async function request(method, path, query, body) {
  const isJson = body !== undefined && !(body instanceof Blob);
  const response = await fetch(`api/admin/${path}?${new URLSearchParams({ ...query, set: session.set })}`, {
    method,
    headers: { Authorization: `Bearer ${session.token}`, ...(isJson && { "Content-Type": "application/json" }) },
    body: isJson ? JSON.stringify(body) : body,
  }).catch(() => null);
  if (response?.ok) return response;
  if (response?.status === 401) dispatchEvent(new Event("signedout"));
  const content = await response?.json().catch(() => null);
  throw new Error(content?.error ?? (response ? `The server answered ${response.status}.` : "The server cannot be reached."));
}

// Each rejects with a message that is fit to show.
export const get = async (path, query) => (await request("GET", path, query)).json();
export const send = async (method, path, body, query) => (await request(method, path, query, body)).json();

export async function download(path, { name = path, query, method = "GET", body } = {}) {
  const url = URL.createObjectURL(await (await request(method, path, query, body)).blob());
  Object.assign(document.createElement("a"), { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}
